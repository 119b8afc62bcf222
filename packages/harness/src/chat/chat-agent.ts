import { defineTool, type Tool } from "@devflow/core/tool";
import { renderList } from "@devflow/handoff";
import { detectCommands } from "@devflow/workspace";
import * as z from "zod";
import type { Config } from "../state/config.js";
import type { Report } from "../state/progress.js";
import type { Plugins } from "../tools/plugins.js";
import type { CreateRoleAgent, RoleAgent } from "../tools/role-agent.js";
import { EDITING } from "../tools/shared-prompts.js";
import type { Shells } from "../tools/shells.js";

export const CHAT_PROMPT: string = `You are a coding agent working with the user in their checkout. Be brief. ${EDITING}`;

interface ChatAgentOptions {
  dir: string;
  config: Config;
  plugins: Pick<Plugins, "ecosystems">;
  sandbox: boolean;
  shells: Shells;
  createAgent: CreateRoleAgent;
  onEvent: Report;
  wrapTool(tool: Tool): Tool;
  confirm(question: string): Promise<boolean>;
}

function unconfinedTool({ shells, confirm }: ChatAgentOptions): Tool {
  return defineTool({
    name: "request_command",
    description: "Ask the user to run one command outside the sandbox (network, git commit, push, installs).",
    effect: "command",
    schema: z.object({ command: z.string() }),
    async handler({ command }, { signal }) {
      if (!(await confirm(`Run once outside the sandbox?\n${command}\n`)))
        return { text: "The user did not approve.", isError: true };
      const { text, exitCode } = await shells.router({ unconfined: true }).run(command, { signal });
      return { text: `${text}\n[exit ${exitCode}]` };
    },
  });
}

/** The Solo agent in the user's own checkout. Its checks only run: nothing is put back, as the user may be typing. */
export async function createChatAgent(options: ChatAgentOptions): Promise<RoleAgent> {
  const { dir, config, sandbox, shells, createAgent, onEvent } = options;
  const { checks } = await detectCommands(dir, config, options.plugins.ecosystems);
  const router = shells.router();
  let lastCheck: string | undefined;
  return createAgent({
    role: "solo",
    stage: "chat",
    conversation: "chat",
    prompt: `${CHAT_PROMPT}${checks.length > 0 ? `\nThe project's checks: ${checks.join("; ")}` : ""}`,
    endsWith: "text",
    abilities: ["read", "explore", "edit", "shell"],
    extraTools: sandbox ? [unconfinedTool(options)] : [],
    onEvent,
    wrapTool: options.wrapTool,
    async runChecks(signal) {
      const lines: string[] = [];
      let passed = checks.length > 0;
      for (const command of checks) {
        const { text, exitCode } = await router.run(command, { signal });
        passed &&= exitCode === 0;
        lines.push(exitCode === 0 ? `${command}: passed` : `${command}: exit ${exitCode}\n${text}`);
      }
      lastCheck = lines.join("\n") || "The project has no checks.";
      return { passed, text: lastCheck };
    },
    carry: async (edited) => [
      renderList("Files you have edited", edited),
      lastCheck ? `Last check:\n${lastCheck}` : "",
    ],
  });
}
