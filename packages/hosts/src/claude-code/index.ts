import { claudeCode as adapter, BATCH_TOOL, claudeWindowFor } from "@devflow/hook-cli";
import { claudeLikeAdvice, claudeLikeChanges, settingsFile } from "../claude-like/install.js";
import { hostExecutor } from "../executor/executor.js";
import type { Host } from "../host.js";
import { onEvent, serverHook } from "../install/hooks.js";
import { driver } from "./executor.js";

const AGENT = ["agent_id", "agent_type", "prompt_id", "permission_mode"];
const CALL = [...AGENT, "tool_name", "tool_input", "tool_use_id"];
const BEFORE = ["Edit", "MultiEdit", "Write", "NotebookEdit", "Bash", "PowerShell", BATCH_TOOL];

export const claudeCode = {
  name: "claude-code",
  title: "Claude Code",
  program: "claude",
  folder: ".claude",
  hooksFile: settingsFile("claude-code"),
  changes: (context) =>
    claudeLikeChanges("claude-code", context, {
      toolHooks: [
        onEvent("PreToolUse", serverHook("claude-code", CALL), BEFORE),
        onEvent("PostToolUse", serverHook("claude-code", [...CALL, "tool_response"]), ["Bash"]),
        onEvent("PostToolUseFailure", serverHook("claude-code", [...CALL, "error"]), ["Bash"]),
        onEvent("PostToolBatch", serverHook("claude-code", [...AGENT, "tool_calls"])),
      ],
      windowFor: claudeWindowFor,
      // On Windows the hook cannot see whether a flag has moved the compaction point.
      canHoldCompaction: process.platform !== "win32",
      explorerModel: "haiku",
    }),
  server: async (root) => adapter.server?.(root),
  advice: (root) => [
    { name: "trust", status: "ok", detail: "Start Claude Code anew in this folder, and trust the folder if it asks." },
    ...claudeLikeAdvice("claude-code", root),
  ],
  executor: hostExecutor("claude-code", driver),
} satisfies Host;
