import path from "node:path";
import { codebuddy as adapter, BATCH_TOOL, EDIT_TOOLS, fieldsOf, isCodeBuddyCall } from "@devflow/hook-cli";
import { claudeLikeSetup, whyNotRead } from "../claude-like/install.js";
import { hostExecutor } from "../executor/executor.js";
import type { Host } from "../host.js";
import type { Change } from "../install/changes.js";
import { commandHook, onEvent } from "../install/hooks.js";
import { driver } from "./executor.js";

/** CodeBuddy compacts at this share of its window. */
const COMPACT_SHARE = 0.92;
/** A list of folders, parted by colons. A plugin from a marketplace would miss the first session. */
const PLUGIN_DIRS = "CODEBUDDY_PLUGIN_DIRS";
/** CodeBuddy waits 2.5 s for a session's start, its own work included, then sends the turn without guidance or handoff. */
const START_WAIT = "CODEBUDDY_SESSION_START_JOIN_TIMEOUT_MS";
const START_WAIT_MS = 15_000;

export const codebuddy = {
  ...claudeLikeSetup("codebuddy", adapter, {
    title: "CodeBuddy",
    program: "codebuddy",
    toolHooks: (context) => [
      onEvent("PreToolUse", commandHook(context, "codebuddy"), [...EDIT_TOOLS, BATCH_TOOL]),
      onEvent("PostToolUse", commandHook(context, "codebuddy"), ["Edit", "Bash"]),
    ],
    ownSettings({ runtime: { marketplace } }, usersOwn): Change[] {
      const places = [process.env, ...usersOwn.map(({ env }) => fieldsOf(env))];
      const unlessTaken = (name: string, value: string): Change[] =>
        places.some((env) => (env[name] ?? value) !== value) ? [] : [{ kind: "set", at: ["env", name], value }];
      const plugin = path.join(marketplace, "codebuddy");
      return [
        ...(plugin.includes(":") ? [] : unlessTaken(PLUGIN_DIRS, plugin)),
        ...unlessTaken(START_WAIT, String(START_WAIT_MS)),
      ];
    },
    windowFor: (tokens) => Math.round(tokens / COMPACT_SHARE / 1000) * 1000,
    explorerModel: "lite",
  }),
  executor: hostExecutor("codebuddy", driver),
  whyRefuse({ tool, meta, pluginEffect = "read" }): string | undefined {
    if (!isCodeBuddyCall(meta)) return undefined;
    // It may run an MCP tool unasked, even in plan mode.
    return pluginEffect === "read" ? whyNotRead("codebuddy", tool) : "CodeBuddy may not have asked the user";
  },
} satisfies Host;
