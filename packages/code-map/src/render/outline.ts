import { estimateTokens } from "@devflow/core/tokens";
import type { Outline } from "../common/types.js";
import { label } from "./hits.js";

type Entry = Outline["symbols"][number];

const span = ({ from, to }: Entry): string => (from === to ? `${from}` : `${from}-${to}`);
const shortName = ({ symbol, kind, depth }: Entry): string =>
  kind === "test" || kind === "heading"
    ? JSON.stringify(label(symbol))
    : depth > 0
      ? symbol.slice(Math.max(0, symbol.lastIndexOf(".")))
      : symbol;

function withSignatures(symbols: Entry[]): string {
  return symbols
    .map((entry) => `${" ".repeat(entry.depth)}${span(entry)} ${entry.text.replace(/\s*(=>\s*)?[{;]$/, "")}`)
    .join("\n");
}

const namesOnly = (symbols: Entry[]): string => symbols.map((entry) => `${shortName(entry)} ${span(entry)}`).join(", ");

/** A member can be read by its name, so its range is the first thing to spare. */
const brief = (entry: Entry): string => (entry.kind === "method" ? shortName(entry) : namesOnly([entry]));

/** The richest form that fits: signatures, then names and ranges, then fewer of them. */
export function renderSymbols({ symbols }: Outline, budget: number, signatures = true): string {
  const main = symbols.filter(({ kind }) => kind !== "field");
  const forms = [
    ...(signatures ? [() => withSignatures(symbols), () => withSignatures(main)] : []),
    () => namesOnly(main),
    () => main.map(brief).join(", "),
  ];
  for (const form of forms) if (estimateTokens(form()) <= budget) return form();
  // The longest symbols say most about where things are, and a container is longer than what it holds.
  let left = budget;
  const fits = (entry: Entry): boolean => {
    left -= estimateTokens(`${brief(entry)}, `);
    return left >= 0;
  };
  // Among headings the outer and the first ones do, as in a changelog.
  const rank = ({ kind, from, to, depth }: Entry): number =>
    kind === "heading" ? -depth : (to - from + 1) * (depth === 0 ? 2 : 1);
  const kept = new Set(main.toSorted((a, b) => rank(b) - rank(a)).filter(fits));
  return `${main
    .filter((entry) => kept.has(entry))
    .map(brief)
    .join(", ")} [and ${main.length - kept.size} more]`;
}

export function renderOutline(outline: Outline, budget: number): string {
  const { file, lines, language, symbols } = outline;
  const heading = `${file} (${lines} lines)`;
  if (!language) return `${heading}: not parsed, so it has no outline. Search or read it.`;
  return symbols.length > 0 ? `${heading}\n${renderSymbols(outline, budget)}` : `${heading}: no symbols.`;
}
