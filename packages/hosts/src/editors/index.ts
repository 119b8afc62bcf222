// Editors that get the server and the guidance. Neither has been run with them.
import path from "node:path";
import { readSettingsFile } from "@devflow/batch-edit/host-rules";
import { fieldsOf, type ServerCommand } from "@devflow/hook-cli";
import type { Host } from "../host.js";
import { serverCommand } from "../install/hooks.js";
import { markdownFile, STANDING_GUIDANCE } from "../install/prompts.js";

interface Editor extends Pick<Host, "name" | "title" | "program" | "folder"> {
  servers: { file: string; key: string };
  /** With the front matter that makes it apply to every request. */
  guidance: { file: string; fields: object };
}

function editorHost({ servers: { file, key }, guidance, ...names }: Editor): Host {
  const detail = "Written from its documentation, and not run. Its rules on files do not bind DevFlow's tools.";
  return {
    ...names,
    gets: ["reading", "batches"],
    hookless: true,
    byNameOnly: true,
    hooksFile: file,
    sharedFiles: [file],
    changes: (context) => ({
      [file]: [{ kind: "set", at: [key, "devflow"], value: { type: "stdio", ...serverCommand(context) } }],
      [guidance.file]: markdownFile(guidance.fields, STANDING_GUIDANCE),
    }),
    server: async (root) =>
      fieldsOf(readSettingsFile(path.join(root, file))?.[key]).devflow as ServerCommand | undefined,
    advice: () => [{ name: "support", status: "warn", detail }],
  };
}

export const cursor: Host = editorHost({
  name: "cursor",
  title: "Cursor",
  program: "cursor",
  folder: ".cursor",
  servers: { file: ".cursor/mcp.json", key: "mcpServers" },
  guidance: { file: ".cursor/rules/devflow.mdc", fields: { alwaysApply: true } },
});

export const copilot: Host = editorHost({
  name: "copilot",
  title: "Copilot in VS Code",
  program: "code",
  folder: ".vscode",
  servers: { file: ".vscode/mcp.json", key: "servers" },
  guidance: { file: ".github/instructions/devflow.instructions.md", fields: { applyTo: "**" } },
});
