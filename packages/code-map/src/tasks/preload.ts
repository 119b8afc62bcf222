import { estimateTokens } from "@devflow/core/tokens";
import type { Location } from "../common/types.js";
import type { Snapshot } from "../files/snapshot.js";
import { type SymbolFact, symbolAt } from "../parse/facts.js";
import type { CodeMap } from "../queries/code-map.js";
import { regionOf } from "../queries/read.js";
import { LONG_SYMBOL_LINES } from "../render/hits.js";
import { RegionWriter } from "../tools/region-writer.js";
import type { SeenLines } from "../tools/seen.js";
import { mapRequirement } from "./requirement.js";

const MAX_BODY_LINES = 50;
const HEADING_TOKENS = 20;

interface Place {
  file: string;
  line?: number;
  symbol?: SymbolFact;
  text: string;
}

/**
 * Where the names in a requirement are defined, and the bodies of those that are small and can mean only one symbol.
 * A file is only listed, since which part of it matters is unknown. Empty if nothing is named.
 */
export async function preloadNamed(
  map: CodeMap,
  requirement: string,
  { seen, maxTokens = 700 }: { seen?: SeenLines; maxTokens?: number } = {},
): Promise<string> {
  const snapshot = map.snapshot();
  const locations = await mapRequirement(map, requirement, maxTokens / 4);
  const places = await Promise.all(locations.map((location) => describe(snapshot, location)));
  const writer = new RegionWriter(snapshot, seen, seen !== undefined);
  const words = new Set(requirement.match(/[\w$]+/g));
  let left = maxTokens - estimateTokens(places.map(({ text }) => text).join("\n")) - HEADING_TOKENS;
  const [listed, bodies]: [string[], string[]] = [[], []];
  for (const { text, file, line, symbol } of places) {
    const isMeant =
      symbol &&
      ((words.has(symbol.name) && places.filter((other) => other.symbol?.name === symbol.name).length === 1) ||
        requirement.includes(`${file.slice(file.lastIndexOf("/") + 1)}:${line}`));
    const region =
      isMeant && symbol.to - symbol.from < MAX_BODY_LINES
        ? regionOf(snapshot.open(file), { from: symbol.from, to: symbol.to, symbol: symbol.qualified })
        : undefined;
    const cost = region ? estimateTokens(writer.draft(region)) : 0;
    if (region && cost <= left) {
      left -= cost;
      bodies.push(writer.write(region, { maxTokens: cost }).text);
    } else if (text) listed.push(text);
  }
  return listed.length + bodies.length > 0
    ? ["Named in the requirement:", ...new Set(listed), ...bodies].join("\n")
    : "";
}

async function describe(snapshot: Snapshot, { file, line, symbol: name }: Location): Promise<Place> {
  const source = snapshot.source(file);
  if (!source) return { file, text: "" };
  if (!line) return { file, text: `${file} (${source.lines.length} lines)` };
  const symbols = (await snapshot.symbols(file)) ?? [];
  const defined = symbols.find((other) => other.line === line && other.qualified === name);
  const symbol = defined ?? symbolAt({ symbols }, line);
  if (symbol && symbol.to - symbol.from >= LONG_SYMBOL_LINES)
    return { file, line, symbol, text: `${file}:${line} ${defined ? "" : "in "}${symbol.qualified} (long)` };
  const around = symbol ? ` in ${symbol.qualified} ${symbol.from}-${symbol.to}` : "";
  return {
    file,
    line,
    symbol,
    text: defined ? `${file}:${defined.from}-${defined.to} ${name}` : `${file}:${line}${around}`,
  };
}
