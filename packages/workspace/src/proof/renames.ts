// A test that only follows a new name or place fails on the old code too, and shows nothing new.
import { codeOf } from "./assertions.js";
import type { ChangedFile, Hunk } from "./change.js";
import { squeezed, type TestEdits } from "./test-edits.js";
import { isStatement } from "./test-source.js";

/** From the old name to the new one. */
export type Renames = Map<string, string>;

const WORD = /[\p{L}\p{N}_$]+/gu;

export const wordsIn = (source: string): Set<string> => new Set(source.match(WORD));

export const renamed = (text: string, renames: Renames): string =>
  text.replaceAll(WORD, (word) => renames.get(word) ?? word);

/** The words that differ between a removed and an added line which are otherwise the same. */
function swapsIn({ removed, added }: Hunk): [string, string][] {
  const shapeOf = (line: string): string => squeezed(line.replaceAll(WORD, "w"));
  const unpaired = added.map(codeOf);
  return removed.map(codeOf).flatMap((line) => {
    const at = unpaired.findIndex((other) => shapeOf(other) === shapeOf(line));
    const words = at < 0 ? [] : (unpaired.splice(0, at + 1)[at]?.match(WORD) ?? []);
    return (line.match(WORD) ?? []).flatMap((word, index): [string, string][] =>
      words[index] && words[index] !== word ? [[word, words[index]]] : [],
    );
  });
}

/** Names that the sources replace throughout by new ones, and that the tests follow. */
export function renamesIn(sources: ChangedFile[], { files }: TestEdits): Renames {
  const wordsOf = (texts: string[]): Set<string> => wordsIn(texts.map(codeOf).join("\n"));
  const swaps = files.flatMap(({ testHunks }) => testHunks.flatMap(swapsIn));
  if (swaps.length === 0) return new Map();
  const [before, after] = [wordsOf(sources.map((file) => file.before)), wordsOf(sources.map((file) => file.after))];
  const isName = (word: string): boolean => !/^(\d|(true|false|null|undefined|nil|none)$)/i.test(word);
  const isReplaced = ([old, name]: [string, string]): boolean =>
    before.has(old) && !after.has(old) && after.has(name) && !before.has(name);
  return new Map(swaps.filter((swap) => swap.every(isName) && isReplaced(swap)));
}

/** Whether the tests gained no line but imports, as when code or tests are moved. */
export function onlyFollow({ files }: TestEdits, renames: Renames): boolean {
  const hunks = files.flatMap(({ testHunks }) => testHunks);
  const old = new Set(hunks.flatMap(({ removed }) => removed.map((line) => squeezed(renamed(line, renames)))));
  return (
    files.every(({ testHunks }) => testHunks.length > 0) &&
    hunks.every(({ added }) => added.every((line) => !isStatement(line) || old.has(squeezed(line))))
  );
}
