// The user edits while the model works. A whole-file write from the model's memory would drop what they saved.
import { readFileSync, statSync } from "node:fs";
import { confine, wordsOfCommand } from "@devflow/core/paths";
import type { Tool, ToolResult } from "@devflow/core/tool";

interface Call {
  targets?: unknown;
  command?: unknown;
  file_path?: unknown;
  replacements?: { file_path?: unknown }[];
}

const LARGEST_TRACKED = 4 * 1024 * 1024;

const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim());

/** The words of a tool's call that may be paths. */
export function namesIn(input: unknown): string[] {
  const { targets, command, file_path, replacements } = (input ?? {}) as Call;
  const words = typeof command === "string" ? wordsOfCommand(command) : [];
  const read = Array.isArray(targets) ? targets.map((target) => String(target).replace(/(:[\d,-]+|#.*)$/, "")) : [];
  const edited = Array.isArray(replacements) ? replacements.map((entry) => entry?.file_path) : [];
  return [...words, ...read, ...edited, file_path].filter((name) => typeof name === "string");
}

/**
 * Makes `write_file` refuse a file that the model has not seen as it now is. A file that has not changed since `since`,
 * the start of the chat, is as the model saw it, by whatever tool that was. `mayBeSaved` narrows that to some files.
 */
export function guardSaves(
  dir: string,
  since: number,
  mayBeSaved = (_file: string): boolean => true,
): (tool: Tool) => Tool {
  /** Each file's text when the model was last up to date with it. */
  const known = new Map<string, string>();
  /** The lines that it has been shown since, of a file that it is behind with. */
  const shown = new Map<string, Set<string>>();

  function look(name: string): { file: string; text: string | undefined; isKnown: boolean } | undefined {
    try {
      const file = confine(dir, name);
      const info = statSync(file, { throwIfNoEntry: false });
      if (!info) return { file, text: undefined, isKnown: true };
      if (!info.isFile()) return undefined;
      const text = info.size > LARGEST_TRACKED ? undefined : readFileSync(file, "utf8");
      return { file, text, isKnown: known.has(file) ? known.get(file) === text : info.ctimeMs < since };
    } catch {
      // Not a path, or one that the tool will refuse itself.
      return undefined;
    }
  }

  /** Reading another part of a file does not show the user's lines, and a command that names it may show none. */
  function catchesUp(file: string, text: string, tool: Tool, result: string): boolean {
    const lines = shown.get(file) ?? new Set();
    const old = new Set(tool.effect === "read" ? linesOf(known.get(file) ?? "") : []);
    const missing = linesOf(text).filter((line) => !old.has(line) && !lines.has(line));
    for (const line of linesOf(result)) lines.add(line).add(line.replace(/^\d+[|:\t]\s*/, ""));
    shown.set(file, lines);
    return missing.every((line) => line === "" || lines.has(line));
  }

  return (tool) => ({
    ...tool,
    async handler(input, context): Promise<ToolResult> {
      const files = [...new Set(namesIn(input))].flatMap((name) => look(name) ?? []);
      if (tool.name === "write_file" && files[0]?.isKnown === false && mayBeSaved(files[0].file)) {
        const text = `Not written: ${(input as Call).file_path} has changed since you saw it, perhaps by the user. Read it again and keep their change, or use replace_batch.`;
        return { text, isError: true };
      }
      const result = await tool.handler(input, context);
      for (const { file, text, isKnown } of result.isError ? [] : files) {
        // Checks that follow an edit take time, in which the user may have saved again.
        const isOwnEdit = tool.effect === "write" && !(input as { check?: boolean }).check;
        const now = isOwnEdit ? look(file)?.text : text;
        if (now === undefined || !(isKnown || (tool.effect !== "write" && catchesUp(file, now, tool, result.text))))
          continue;
        known.set(file, now);
        shown.delete(file);
      }
      return result;
    },
  });
}
