import { claudeCode as adapter, BATCH_TOOL, claudeWindowFor } from "@devflow/hook-cli";
import { claudeLikeSetup } from "../claude-like/install.js";
import { hostExecutor } from "../executor/executor.js";
import type { Host } from "../host.js";
import { onEvent, serverHook } from "../install/hooks.js";
import { driver } from "./executor.js";
import { pluginAdvice, pluginSettings } from "./plugin.js";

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
    ownSettings: pluginSettings,
    ownAdvice: pluginAdvice,
    windowFor: claudeWindowFor,
    // On Windows the hook cannot see whether a flag has moved the compaction point.
    canHoldCompaction: process.platform !== "win32",
    explorerModel: "haiku",
  }),
  followsWorktrees: true,
  executor: hostExecutor("claude-code", driver),
} satisfies Host;
