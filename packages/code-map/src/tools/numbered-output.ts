import { wordsOfCommand } from "@devflow/core/paths";
import type { CodeMap } from "../queries/code-map.js";
import type { SeenLines } from "./seen.js";

/** As grep -n, rg -n, cat -n and nl print a line, after the file's path if there are several. */
const NUMBERED = /^(?:([^\s:]+?)[:-]|\s*)(\d+)[:\t-](.*)$/gm;
/** As compilers and test runners quote code under a path. */
const QUOTED = /^[ \t>]*()(\d+) ?[|│] ?(.*)$/gm;
const PATH_AND_LINE = /(?<![\w./-])[\w./-]+(?=:\d)/g;
const MAX_NAMED_FILES = 20;

/** Records the lines that a command printed under their true numbers, so that an edit can name them. */
export function noteNumberedOutput(map: CodeMap, seen: SeenLines, command: string, output: string): void {
  const forms: [RegExp, string[]][] = [
    [NUMBERED, wordsOfCommand(command)],
    [QUOTED, output.match(PATH_AND_LINE) ?? []],
  ];
  for (const [pattern, words] of forms) {
    const rows = [...output.matchAll(pattern)];
    if (rows.length === 0) continue;
    const snapshot = map.snapshot();
    const named = [...new Set(words)].filter((word) => snapshot.isFile(word)).slice(0, MAX_NAMED_FILES);
    for (const [, file, number, text] of rows) {
      const matching = (file ? [file] : named)
        .flatMap((name) => (snapshot.isFile(name) && snapshot.source(name)) || [])
        .filter(({ lines }) => lines[Number(number) - 1] === text);
      for (const source of matching) seen.add(source, Number(number), true);
    }
  }
}
