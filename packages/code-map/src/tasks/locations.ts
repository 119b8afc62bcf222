import type { Location } from "../common/types.js";
import type { Snapshot } from "../files/snapshot.js";
import { symbolAt } from "../parse/facts.js";
import type { CodeMap } from "../queries/code-map.js";
import { normalizeSymbol, symbolsNamed } from "../queries/symbols.js";
import { mentionsIn } from "../queries/text-fallback.js";
import { Reader } from "../tools/reader.js";
import type { SeenLines } from "../tools/seen.js";

/**
 * Checks locations against the files as they are now. A symbol gets the line that now defines it, and a bare line becomes
 * the symbol around it, so that it can follow later edits. What is gone is dropped.
 */
export async function relocate<T extends Location>(map: CodeMap, locations: T[]): Promise<T[]> {
  const snapshot = map.snapshot();
  const kept = new Map<string, T>();
  for (const location of locations) {
    const now = await relocateOne(snapshot, location);
    if (now) kept.set(JSON.stringify({ ...location, ...now }), { ...location, ...now });
  }
  return [...kept.values()];
}

async function relocateOne(snapshot: Snapshot, { file: given, line, symbol }: Location): Promise<Location | undefined> {
  const source = snapshot.source(given);
  if (!source) return undefined;
  const { file } = source;
  if (!symbol && !line) return { file };
  const parsed = await snapshot.parsed(file);
  if (!symbol) {
    const around = parsed && symbolAt(parsed.facts, line ?? 0);
    return around
      ? { file, line: around.line, symbol: around.qualified }
      : { file, line: (line ?? 0) <= source.lines.length ? line : undefined };
  }
  const name = normalizeSymbol(symbol);
  const distance = (other: { line: number }): number => Math.abs(other.line - (line ?? 1));
  const nearest = <T extends { line: number }>(places: T[]): T | undefined =>
    places.toSorted((a, b) => distance(a) - distance(b))[0];
  const defined = parsed && nearest([...symbolsNamed(parsed.facts, symbol), ...symbolsNamed(parsed.facts, name)]);
  if (defined) return { file, line: defined.line, symbol: defined.qualified };
  // Something that is no parsed symbol, such as a route or a key, is followed as text.
  const word = parsed && /^[\w$.]+$/.test(name) ? undefined : symbol;
  const mentions = word ? mentionsIn(source, word) : [];
  const mention = nearest(mentions.filter(({ defines }) => defines)) ?? nearest(mentions);
  return mention && { file, line: mention.line, symbol };
}

/** The text of the targets, as the read tool gives it, within a budget. What does not fit is left with its address. */
export async function readRegions(
  map: CodeMap,
  targets: (string | Location)[],
  budget: number,
  { seen }: { seen?: SeenLines } = {},
): Promise<string> {
  if (targets.length === 0) return "";
  const reader = new Reader(map, { maxTokens: budget, seen });
  return (await reader.read(targets.map((target) => (typeof target === "string" ? target : targetOf(target))))).text;
}

function targetOf({ file, line, symbol }: Location): string {
  if (symbol && (!line || /^[\w$.#:]+$/.test(symbol))) return `${file}#${symbol}`;
  return line ? `${file}:${line}` : file;
}
