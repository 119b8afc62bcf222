import { codebuddy as adapter, BATCH_TOOL, EDIT_TOOLS, isCodeBuddyCall } from "@devflow/hook-cli";
import { claudeLikeSetup } from "../claude-like/install.js";
import { hostExecutor } from "../executor/executor.js";
import type { Host } from "../host.js";
import { commandHook, onEvent } from "../install/hooks.js";
import { driver } from "./executor.js";

/** CodeBuddy compacts at this share of its window. */
const COMPACT_SHARE = 0.92;

export const codebuddy = {
  ...claudeLikeSetup("codebuddy", adapter, {
    title: "CodeBuddy",
    program: "codebuddy",
    toolHooks: (context) => [
      onEvent("PreToolUse", commandHook(context, "codebuddy"), [...EDIT_TOOLS, BATCH_TOOL]),
      onEvent("PostToolUse", commandHook(context, "codebuddy"), ["Edit", "Bash"]),
    ],
    windowFor: (tokens) => Math.round(tokens / COMPACT_SHARE / 1000) * 1000,
    explorerModel: "lite",
  }),
  executor: hostExecutor("codebuddy", driver),
  // It may run an MCP tool unasked, even in plan mode.
  whyRefuse: ({ meta, pluginEffect = "read" }) =>
    pluginEffect !== "read" && isCodeBuddyCall(meta) ? "CodeBuddy may not have asked the user" : undefined,
} satisfies Host;
