import { claudeCode as adapter, BATCH_TOOL, claudeWindowFor } from "@devflow/hook-cli";
import { claudeLikeSetup, whyNotRead } from "../claude-like/install.js";
import { hostExecutor } from "../executor/executor.js";
import type { Host } from "../host.js";
import { onEvent, serverHook } from "../install/hooks.js";
import { advice } from "./advice.js";
import { driver } from "./executor.js";
import { pluginSettings } from "./plugin.js";
import { skillSettings } from "./skills.js";

const AGENT = ["agent_id", "agent_type", "prompt_id", "permission_mode"];
const CALL = [...AGENT, "tool_name", "tool_input", "tool_use_id"];
/** The hook tells the server whose call it is, so that each agent's line numbers are checked against what it has read. */
const OWN_TOOLS = [BATCH_TOOL, "mcp__devflow__read", "mcp__devflow__search"];
const BEFORE = ["Edit", "MultiEdit", "Write", "NotebookEdit", "Bash", "PowerShell", ...OWN_TOOLS];

export const claudeCode = {
  ...claudeLikeSetup("claude-code", adapter, {
    title: "Claude Code",
    program: "claude",
    toolHooks: () => [
      onEvent("PreToolUse", serverHook("claude-code", CALL), BEFORE),
      onEvent("PostToolUse", serverHook("claude-code", [...CALL, "tool_response"]), ["Bash"]),
      onEvent("PostToolUseFailure", serverHook("claude-code", [...CALL, "error"]), ["Bash", BATCH_TOOL]),
      onEvent("PostToolBatch", serverHook("claude-code", [...AGENT, "tool_calls"])),
    ],
    ownSettings: ({ runtime, root }, usersOwn) => [
      ...pluginSettings(runtime, usersOwn),
      ...skillSettings(root, usersOwn),
    ],
    ownAdvice: advice,
    windowFor: claudeWindowFor,
    // On Windows the hook cannot see whether a flag has moved the compaction point.
    canHoldCompaction: process.platform !== "win32",
    explorerModel: "haiku",
  }),
  followsWorktrees: true,
  leftovers: "Claude Code lists the plugin until you run `claude plugin marketplace remove devflow-installed`.",
  executor: hostExecutor("claude-code", driver),
  whyRefuse: ({ tool, meta }) => ("claudecode/toolUseId" in meta ? whyNotRead("claude-code", tool) : undefined),
} satisfies Host;
