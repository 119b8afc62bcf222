import { geminiServer, geminiUserSettings } from "@devflow/hook-cli";
import type { Host } from "../host.js";
import type { FileChanges } from "../install/changes.js";
import { commandHook, onEvent, serverCommand } from "../install/hooks.js";

const SETTINGS = ".gemini/settings.json";

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  program: "gemini",
  folder: ".gemini",
  hooksFile: SETTINGS,
  sharedFiles: [SETTINGS],
  userHooksFile: geminiUserSettings,
  changes(context): FileChanges {
    const { timeout: seconds, ...command } = commandHook(context, "gemini");
    const hook = { ...command, timeout: seconds * 1000 };
    return {
      [context.scope === "user" ? geminiUserSettings() : SETTINGS]: [
        // Without `trust`, which would let a batch past Gemini's approval.
        { kind: "set", at: ["mcpServers", "devflow"], value: serverCommand(context) },
        onEvent("SessionStart", hook),
        onEvent("BeforeTool", hook, ["replace", "mcp_devflow_replace_batch"]),
        onEvent("AfterTool", hook, ["replace"]),
      ],
    };
  },
  server: geminiServer,
  advice: () => [
    { name: "trust", status: "ok", detail: "Trust the folder. Gemini asks before it uses DevFlow's tools." },
  ],
};
