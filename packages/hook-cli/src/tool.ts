import { defineTool, type Tool } from "@devflow/core/tool";
import * as z from "zod";
import type { Callers } from "./callers.js";
import type { HookCliOptions } from "./cli.js";
import { handleHook } from "./handle.js";
import { BUILT_IN_HOSTS } from "./hosts/built-in.js";
import { BATCH_TOOL } from "./hosts/protocol.js";
import { notePreview, type Preview } from "./preview.js";

interface HookToolOptions extends HookCliOptions {
  callers?: Callers;
  preview?: Preview;
}

/** The hook as an MCP tool, for hosts that can call one in place of a process. Serve it unlisted. */
export function hookTool({ hosts = [], callers, preview, ...options }: HookToolOptions = {}): Tool {
  return defineTool({
    name: "hook",
    description: "Answers a host's hook call. The input is the payload, with the host's name.",
    // It changes none of the user's files, and must answer in a read-only sandbox too.
    effect: "read",
    schema: z.looseObject({ host: z.string() }),
    async handler(payload) {
      callers?.note(payload);
      const host = [...hosts, ...BUILT_IN_HOSTS].find(({ name }) => name === payload.host);
      const reply = host ? await handleHook(host, payload, { ...options, inServer: true }) : "";
      const isBatch = payload.hook_event_name === "PreToolUse" && payload.tool_name === BATCH_TOOL;
      if (preview && isBatch) await notePreview(payload, preview).catch(() => {});
      return { text: reply };
    },
  });
}
