import type { AgentEvent } from "@devflow/agent";
import { defineTool, type Tool } from "@devflow/core/tool";
import { renderList } from "@devflow/handoff";
import { detectCommands } from "@devflow/workspace";
import * as z from "zod";
import { createRoleAgent, type RoleAgent } from "../harness/role-agent.js";
import { createShellRouter } from "../harness/toolbox.js";
import type { Workbench } from "../harness/workbench.js";
import { CHAT_PROMPT } from "../roles/prompts.js";

interface ChatHooks {
  onEvent(event: AgentEvent): void;
  confirm(question: string): Promise<boolean>;
}

function unconfinedTool(bench: Workbench, { confirm }: ChatHooks): Tool {
  return defineTool({
    name: "request_command",
    description: "Ask the user to run one command outside the sandbox (network, git commit, push, installs).",
    effect: "command",
    schema: z.object({ command: z.string() }),
    async handler({ command }, { signal }) {
      if (!(await confirm(`Run once outside the sandbox?\n${command}\n`)))
        return { text: "The user did not approve.", isError: true };
      const { text, exitCode } = await createShellRouter(bench, { unconfined: true }).run(command, { signal });
      return { text: `${text}\n[exit ${exitCode}]` };
    },
  });
}

/** The Solo agent in the user's own checkout. Its checks only run: nothing is put back, as the user may be typing. */
export async function createChatAgent(bench: Workbench, hooks: ChatHooks): Promise<RoleAgent> {
  const { checks } = await detectCommands(bench.dir, bench.config);
  const router = createShellRouter(bench);
  let lastCheck: string | undefined;
  return createRoleAgent(bench, {
    role: "solo",
    stage: "chat",
    conversation: "chat",
    prompt: `${CHAT_PROMPT}${checks.length > 0 ? `\nThe project's checks: ${checks.join("; ")}` : ""}`,
    endsWith: "text",
    abilities: ["read", "explore", "edit", "shell"],
    extraTools: bench.given.sandbox ? [unconfinedTool(bench, hooks)] : [],
    onEvent: hooks.onEvent,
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
