import { estimateTokens } from "@devflow/core/tokens";
import type { Outline } from "../common/types.js";

type Entry = Outline["symbols"][number];

const span = ({ from, to }: Entry): string => (from === to ? `${from}` : `${from}-${to}`);
const shortName = ({ symbol, kind, depth }: Entry): string =>
  kind === "test" ? JSON.stringify(symbol) : depth > 0 ? symbol.slice(Math.max(0, symbol.lastIndexOf("."))) : symbol;

function withSignatures(symbols: Entry[]): string {
  return symbols
    .map((entry) => `${" ".repeat(entry.depth)}${span(entry)} ${entry.text.replace(/\s*(=>\s*)?[{;]$/, "")}`)
    .join("\n");
}

const namesOnly = (symbols: Entry[]): string => symbols.map((entry) => `${shortName(entry)} ${span(entry)}`).join(", ");

/** The richest form that fits: signatures, then names and ranges, then fewer of them. */
export function renderSymbols({ symbols }: Outline, budget: number, signatures = true): string {
  const main = symbols.filter(({ kind }) => kind !== "field");
  const forms = [
    ...(signatures ? [() => withSignatures(symbols), () => withSignatures(main)] : []),
    () => namesOnly(main),
  ];
  for (const form of forms) if (estimateTokens(form()) <= budget) return form();
  // The longest symbols say most about where things are, and a container is longer than what it holds.
  let left = budget;
  const fits = (entry: Entry): boolean => {
    left -= estimateTokens(`${namesOnly([entry])}, `);
    return left >= 0;
  };
  const rank = (entry: Entry): number => (entry.to - entry.from + 1) * (entry.depth === 0 ? 2 : 1);
  const kept = new Set(main.toSorted((a, b) => rank(b) - rank(a)).filter(fits));
  return `${namesOnly(main.filter((entry) => kept.has(entry)))} [and ${main.length - kept.size} shorter symbols]`;
}

export function renderOutline(outline: Outline, budget: number): string {
  const { file, lines, language, symbols } = outline;
  const heading = `${file} (${lines} lines)`;
  if (!language) return `${heading}: not parsed, so it has no outline. Search or read it.`;
  return symbols.length > 0 ? `${heading}\n${renderSymbols(outline, budget)}` : `${heading}: no symbols.`;
}
