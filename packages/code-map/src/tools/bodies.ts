import { isTestPath } from "@devflow/core/test-files";
import type { Hit, Region } from "../common/types.js";
import type { Snapshot } from "../files/snapshot.js";
import { type SymbolFact, symbolAt } from "../parse/facts.js";
import { regionOf } from "../queries/read.js";

/** Of a longer symbol, only the lines near a hit are shown, unless the hit is its definition. */
const MAX_BODY_LINES = 60;
const MAX_DEFINITION_LINES = 150;
const LINES_AROUND = 8;
const MAX_HITS = 300;

export interface Body {
  region: Region;
  hits: Hit[];
}

/** The code around each hit, most useful first: definitions, then other source, then tests and documents. */
export async function bodiesOf(snapshot: Snapshot, hits: Hit[]): Promise<Body[]> {
  const spans: { file: string; from: number; to: number; symbol?: string; hits: Hit[]; defines: boolean }[] = [];
  for (const hit of hits.length <= MAX_HITS ? hits : []) {
    const { file, line } = hit;
    const symbols = await snapshot.symbols(file);
    const symbol = symbols && unitAround(symbols, line);
    // Outside every symbol there are only imports and the like, for which the line is enough.
    if ((symbols?.length && !symbol) || !snapshot.source(file)) continue;
    const defines = symbol?.line === line;
    const isWhole = symbol && symbol.to - symbol.from < (defines ? MAX_DEFINITION_LINES : MAX_BODY_LINES);
    const from = isWhole ? symbol.from : Math.max(symbol?.from ?? 1, line - LINES_AROUND);
    const to = isWhole ? symbol.to : Math.min(symbol?.to ?? Number.POSITIVE_INFINITY, line + LINES_AROUND);
    const name = symbol && (isWhole ? symbol.qualified : `in ${symbol.qualified} ${symbol.from}-${symbol.to}`);
    const known = spans.find((span) => span.file === file && span.from <= to && from <= span.to);
    if (!known) spans.push({ file, from, to, symbol: name, hits: [hit], defines });
    else {
      if (from <= known.from && to >= known.to) known.symbol = name;
      Object.assign(known, { from: Math.min(from, known.from), to: Math.max(to, known.to) });
      known.hits.push(hit);
    }
  }
  const rank = ({ file, defines }: (typeof spans)[number]): number =>
    (snapshot.isCode(file) ? (isTestPath(file) ? 2 : 0) : 4) + (defines ? 0 : 1);
  return spans
    .sort((a, b) => rank(a) - rank(b))
    .map(({ file, from, to, symbol, hits: own }) => ({
      region: regionOf(snapshot.open(file), { from, to, symbol }),
      hits: own,
    }));
}

/** A field or a one-line callback means little without what holds it. */
function unitAround(symbols: SymbolFact[], line: number): SymbolFact | undefined {
  const symbol = symbolAt({ symbols }, line);
  const isFragment = symbol && symbol.kind !== "test" && (symbol.kind === "field" || symbol.from === symbol.to);
  return (isFragment && symbols[symbol.parent ?? -1]) || symbol;
}
