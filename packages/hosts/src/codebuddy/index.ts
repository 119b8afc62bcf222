import { codebuddy as adapter, BATCH_TOOL, EDIT_TOOLS, isCodeBuddyCall } from "@devflow/hook-cli";
import { claudeLikeAdvice, claudeLikeChanges, settingsFile } from "../claude-like/install.js";
import { hostExecutor } from "../executor/executor.js";
import type { Host } from "../host.js";
import { commandHook, onEvent } from "../install/hooks.js";
import { driver } from "./executor.js";

/** CodeBuddy compacts at this share of its window. */
const COMPACT_SHARE = 0.92;

export const codebuddy = {
  name: "codebuddy",
  title: "CodeBuddy",
  program: "codebuddy",
  folder: ".codebuddy",
  hooksFile: settingsFile("codebuddy"),
  changes: (context) =>
    claudeLikeChanges("codebuddy", context, {
      toolHooks: [
        onEvent("PreToolUse", commandHook(context.runtime, "codebuddy"), [...EDIT_TOOLS, BATCH_TOOL]),
        onEvent("PostToolUse", commandHook(context.runtime, "codebuddy"), ["Edit", "Bash"]),
      ],
      windowFor: (tokens) => Math.round(tokens / COMPACT_SHARE / 1000) * 1000,
      explorerModel: "lite",
    }),
  server: async (root) => adapter.server?.(root),
  advice: (root) => [
    { name: "trust", status: "ok", detail: "Start CodeBuddy anew in this folder, and trust the folder if it asks." },
    ...claudeLikeAdvice("codebuddy", root),
  ],
  executor: hostExecutor("codebuddy", driver),
  // It may run an MCP tool unasked, even in plan mode.
  whyRefuse: ({ meta, pluginEffect = "read" }) =>
    pluginEffect !== "read" && isCodeBuddyCall(meta) ? "CodeBuddy may not have asked the user" : undefined,
} satisfies Host;
