import type { Declared, ParsedFile } from "../files/snapshot.js";
import { unitAt } from "../parse/facts.js";
import { referencesTo } from "../queries/callers.js";
import type { CodeMap } from "../queries/code-map.js";
import { callSections, renderSections } from "../render/answers.js";

const MAX_SYMBOLS = 100;
const MAX_BY_NAME = 5;

export interface Change {
  file: string;
  /** Lines of the file as it is now, both ends included. */
  ranges: [from: number, to: number][];
}

/** The calls of changed public symbols that the change left as they were; "" if there are none. */
export async function callersOfChanged(map: CodeMap, changes: Change[], budget: number): Promise<string> {
  const snapshot = map.snapshot();
  const changed: Declared[] = [];
  const rangesByFile = new Map<string, Change["ranges"]>();
  for (const { file, ranges } of changes) {
    const parsed = await snapshot.parsed(file);
    if (!parsed) continue;
    rangesByFile.set(parsed.file, [...(rangesByFile.get(parsed.file) ?? []), ...ranges]);
    changed.push(...changedSymbols(parsed, ranges));
  }
  const calls = (await referencesTo(snapshot, changed.slice(0, MAX_SYMBOLS)))
    .filter(
      ({ call, hit }) => call && !rangesByFile.get(hit.file)?.some(([from, to]) => hit.line >= from && hit.line <= to),
    )
    .map(({ hit }) => hit);
  // Past a few, matches by name alone are a common word, and tell a reviewer nothing.
  const isCommonName = calls.filter(({ byName }) => byName).length > MAX_BY_NAME;
  const shown = calls.filter(({ byName }) => !(byName && isCommonName));
  const rest = changed.length - MAX_SYMBOLS;
  return renderSections(callSections(shown), budget, rest > 0 ? [`${rest} more changed symbols were not traced.`] : []);
}

function changedSymbols(file: ParsedFile, ranges: Change["ranges"]): Declared[] {
  const symbols = new Set<Declared["symbol"]>();
  for (const [from, to] of ranges) {
    for (let line = Math.max(1, from); line <= Math.min(Math.max(from, to), file.source.lines.length); line++) {
      const symbol = unitAt(file.facts, line);
      if (symbol?.public) symbols.add(symbol);
    }
  }
  return [...symbols].map((symbol) => ({ in: file, symbol }));
}
