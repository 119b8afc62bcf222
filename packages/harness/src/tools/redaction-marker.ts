// A model sees a marker where a secret stands. Written back, the marker would replace the real value.
import { readFile, stat } from "node:fs/promises";
import { confine, wordsOfCommand } from "@devflow/core/paths";
import type { Tool, ToolResult } from "@devflow/core/tool";
import { REDACTED } from "@devflow/workspace/secrets";

interface Call {
  command?: string;
  file_path?: string;
  content?: string;
  replacements?: { file_path?: string; old_str?: string; new_str?: string }[];
}

const WRITES = /(?<![2&])>|\b(tee|sed|perl|patch|apply|python3?|node)\b/;
const EXPLANATION = `Not done: this adds "${REDACTED}", which stands for a secret that you were not shown.`;
const NO_MATCH = `"${REDACTED}" does not match the secret that it stands for. Name that line by its number.`;

const markersIn = (text = ""): number => text.split(REDACTED).length - 1;

/** Makes the built-in tools refuse such a write. If the word itself is meant, the same call passes the second time. */
export function refusingMarker(dir: string, redact: (text: string) => string): (tool: Tool) => Tool {
  const warned = new Set<string>();
  const read = async (name: string): Promise<string> => {
    const file = confine(dir, name);
    return (await stat(file)).isFile() ? readFile(file, "utf8") : "";
  };
  const textOf = (name: string): Promise<string> => read(name).catch(() => "");

  /** The files that would gain a marker; "" for those that a command does not name. */
  async function markedFiles({ command, file_path = "", content, replacements = [] }: Call): Promise<string[]> {
    if (command) return markersIn(command) > 0 && WRITES.test(command) ? ["", ...wordsOfCommand(command)] : [];
    if (markersIn(content) > 0) return markersIn(content) > markersIn(await textOf(file_path)) ? [file_path] : [];
    let file = "";
    return replacements.flatMap(({ file_path: named, old_str, new_str }) => {
      file = named || file;
      return markersIn(new_str) > markersIn(old_str) ? file : [];
    });
  }

  return (tool) => {
    if (!["write_file", "replace_batch", "shell", "request_command"].includes(tool.name)) return tool;
    return {
      ...tool,
      async handler(input, context): Promise<ToolResult> {
        const files = await markedFiles(input as Call);
        if (files.length === 0) {
          const result = await tool.handler(input, context);
          const isQuoted = (input as Call).replacements?.some(({ old_str }) => markersIn(old_str) > 0);
          return result.isError && isQuoted ? { ...result, text: `${result.text}\n${NO_MATCH}` } : result;
        }
        const holdsSecret = (await Promise.all([...new Set(files)].map(textOf))).some((text) => redact(text) !== text);
        const call = JSON.stringify(input);
        if (!holdsSecret && warned.has(call)) return tool.handler(input, context);
        warned.add(call);
        const advice = holdsSecret
          ? "The file holds the real value: edit around it with replace_batch."
          : "Read the value from the environment instead. If you mean the word itself, send this call again.";
        return { text: `${EXPLANATION} ${advice}`, isError: true };
      },
    };
  };
}
