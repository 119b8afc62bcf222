import path from "node:path";
import { parseSettings, readSettingsFile } from "@devflow/batch-edit/host-rules";
import { fieldsOf, geminiServer, geminiUserSettings } from "@devflow/hook-cli";
import type { Host } from "../host.js";
import type { Change, FileChanges } from "../install/changes.js";
import { commandHook, onEvent, serverCommand } from "../install/hooks.js";
import { type Finding, type SetupContext, untrimmed } from "../install/setup.js";

const SETTINGS = ".gemini/settings.json";

/** Its tool and instructions are about as long as all that DevFlow adds, and each update is paid for as output. */
function withoutNarration({ scope, userContent }: SetupContext, file: string): Change[] {
  const usersOwn = [file, geminiUserSettings()].map((each) =>
    parseSettings(userContent(each)?.replace(/^\uFEFF/, "") ?? "", each),
  );
  const isChosen = usersOwn.some((settings) => "topicUpdateNarration" in fieldsOf(settings?.general));
  return isChosen || scope === "project"
    ? []
    : [{ kind: "set", at: ["general", "topicUpdateNarration"], value: false }];
}

function narrationAdvice(root: string): Finding[] {
  const valueIn = (file: string): unknown =>
    fieldsOf(readSettingsFile(path.resolve(root, file))?.general).topicUpdateNarration;
  const deciding = valueIn(SETTINGS) === undefined ? geminiUserSettings() : SETTINGS;
  return valueIn(deciding) === false ? [] : [untrimmed("general.topicUpdateNarration to false", deciding)];
}

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  program: "gemini",
  folder: ".gemini",
  gets: ["batches"],
  hooksFile: SETTINGS,
  sharedFiles: [SETTINGS],
  userHooksFile: geminiUserSettings,
  changes(context): FileChanges {
    const { timeout: seconds, ...command } = commandHook(context, "gemini");
    const hook = { ...command, timeout: seconds * 1000 };
    const file = context.scope === "user" ? geminiUserSettings() : SETTINGS;
    // Gemini would ask before each read and search, which it does not for its own.
    const server = { ...serverCommand(context), excludeTools: ["read", "search"] };
    return {
      [file]: [
        // Without `trust`, which would let a batch past Gemini's approval.
        { kind: "set", at: ["mcpServers", "devflow"], value: server },
        onEvent("SessionStart", hook),
        onEvent("BeforeTool", hook, ["replace", "mcp_devflow_replace_batch"]),
        onEvent("AfterTool", hook, ["replace"]),
        ...withoutNarration(context, file),
      ],
    };
  },
  server: geminiServer,
  advice: (root) => [
    { name: "trust", status: "ok", detail: "Trust the folder. Gemini asks before it uses replace_batch." },
    ...narrationAdvice(root),
  ],
};
