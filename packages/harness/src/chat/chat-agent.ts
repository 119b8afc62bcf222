import type { Inbox } from "@devflow/agent";
import type { SeenLines } from "@devflow/code-map";
import { defineTool, type Tool } from "@devflow/core/tool";
import { renderList } from "@devflow/handoff";
import { detectCommands } from "@devflow/workspace";
import * as z from "zod";
import type { Config } from "../state/config.js";
import type { Confirm } from "../state/consent.js";
import type { CommandResult, Report } from "../state/progress.js";
import type { Plugins } from "../tools/plugins.js";
import type { CreateRoleAgent, RoleAgent } from "../tools/role-agent.js";
import { EDITING } from "../tools/shared-prompts.js";
import type { Shells } from "../tools/shells.js";
import type { Web } from "../tools/web.js";
import { MODE_NEWS } from "./plan-mode.js";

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
  confirm: Confirm;
  /** Names the journal. */
  conversation: string;
  inbox: Inbox;
  web: Web;
  seen: SeenLines;
  isReadOnly(): boolean;
  afterRound(): Promise<string | undefined>;
  /** What a command would destroy that no checkpoint holds, as a line for the user. */
  warningFor(command: string): string;
}

function unconfinedTool(
  { shells, confirm, warningFor }: ChatAgentOptions,
  onResult: (result: CommandResult) => void,
): Tool {
  return defineTool({
    name: "request_command",
    description: "Ask the user to run one command outside the sandbox (network, git commit, push, installs).",
    effect: "command",
    schema: z.object({ command: z.string() }),
    async handler({ command }, { signal, meta }) {
      const question = `Run once outside the sandbox?\n${command}\n${warningFor(command)}`;
      if (!(await confirm(question, { kind: "unconfined", id: meta?.id as string, subject: command, signal })))
        return { text: "Not run: the user did not approve.", isError: true };
      const { text, exitCode } = await shells.router({ unconfined: true, onResult }).run(command, { signal });
      return { text: `${text}\n[exit ${exitCode}]` };
    },
  });
}

/** The Solo agent in the user's own checkout. Its checks only run: nothing is put back, as the user may be typing. */
export async function createChatAgent(options: ChatAgentOptions): Promise<RoleAgent> {
  const { dir, config, sandbox, shells, createAgent, onEvent, conversation, inbox, web, seen, isReadOnly, afterRound } =
    options;
  const { checks } = await detectCommands(dir, config, options.plugins.ecosystems);
  let callId = "";
  const onResult = (result: CommandResult): void => onEvent({ type: "command-result", id: callId, ...result });
  const router = shells.router({ onResult });
  let lastCheck: string | undefined;
  return createAgent({
    role: "solo",
    stage: "chat",
    ...{ conversation, inbox, web, seen, isReadOnly, afterRound },
    prompt: `${CHAT_PROMPT}${checks.length > 0 ? `\nThe project's checks: ${checks.join("; ")}` : ""}`,
    endsWith: "text",
    abilities: ["read", "explore", "edit", "shell"],
    extraTools: sandbox ? [unconfinedTool(options, onResult)] : [],
    onEvent(event): void {
      if (event.type === "tool-call") callId = event.id;
      onEvent(event);
    },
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
      isReadOnly() ? MODE_NEWS.plan : "",
      renderList("Files you have edited", edited),
      lastCheck ? `Last check:\n${lastCheck}` : "",
    ],
  });
}
