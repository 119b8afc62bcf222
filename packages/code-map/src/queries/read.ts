import { inputError } from "@devflow/core/errors";
import type { Outline, Region } from "../common/types.js";
import { missingPath } from "../files/scope.js";
import { definitionOf, type Snapshot } from "../files/snapshot.js";
import type { Source } from "../files/source.js";
import { symbolAt } from "../parse/facts.js";
import { normalizeSymbol, symbolsNamed } from "./symbols.js";
import { looksLikeDefinition, mentionsIn } from "./text-fallback.js";

/** `:10-40`, `:10-`, `:10`, a compiler's `:10:5`, or a link's `#L10-L40`. */
const RANGE = /^(.+?)(?::|#L)(\d+)(?::\d+)?(?:\s*([-,–])\s*L?(\d*))?$/s;
const MAX_TARGET_LENGTH = 4096;
const LINES_AROUND = 20;
const MAX_LINES_AROUND = 120;
const UNPARSED_SYMBOL_LINES = 60;
const MAX_NAMES_OFFERED = 40;

type Span = Pick<Region, "from" | "to" | "symbol" | "textOnly">;

async function openFile(snapshot: Snapshot, file: string): Promise<Source> {
  if (!snapshot.kindOf(file)) throw await missingPath(snapshot, file);
  return snapshot.open(file);
}

export async function outlineOf(snapshot: Snapshot, file: string): Promise<Outline> {
  const source = await openFile(snapshot, file);
  const parsed = await snapshot.parsed(source.file);
  const symbols: Outline["symbols"] = [];
  for (const symbol of parsed?.facts.symbols ?? []) {
    const depth = (symbols[symbol.parent ?? -1]?.depth ?? -1) + 1;
    if (parsed) symbols.push({ ...definitionOf({ in: parsed, symbol }), depth });
  }
  return { file: source.file, lines: source.lines.length, language: parsed?.language.name, symbols };
}

/** One region, or several for a name that the file defines more than once. */
export async function readTarget(snapshot: Snapshot, target: string): Promise<Region[]> {
  const { file, range, symbol } = parseTarget(snapshot, target.trim());
  const source = await openFile(snapshot, file);
  const { length } = source.lines;
  const spans = symbol
    ? await symbolSpans(snapshot, source, symbol)
    : [range ? await rangeSpan(snapshot, source, range) : { from: 1, to: length }];
  return spans.map(({ from, to, ...found }) => ({
    file: source.file,
    from,
    to: Math.min(to, length),
    text: source.lines.slice(from - 1, to).join("\n"),
    lines: length,
    ...found,
    wholeFile: !range && !symbol,
  }));
}

type Range = { from: number; to?: number };

function parseTarget(snapshot: Snapshot, target: string): { file: string; range?: Range; symbol?: string } {
  if (!target || target.length > MAX_TARGET_LENGTH || target.includes("\0"))
    throw inputError("bad-target", 'A target is "path", "path:10-40" or "path#Symbol".');
  // A file may have ":" or "#" in its name.
  if (snapshot.kindOf(target)) return { file: target };
  const [, file, from, dash, to] = RANGE.exec(target) ?? [];
  const marks = [...target.matchAll(/[#:]/g)].map(({ index }) => index);
  const mark = marks.find((index) => snapshot.isFile(target.slice(0, index)));
  if (file && (mark === undefined || snapshot.isFile(file))) {
    return {
      file,
      range: { from: Math.max(1, Number(from)), to: dash ? Number(to || Number.POSITIVE_INFINITY) : undefined },
    };
  }
  const at = mark ?? target.indexOf("#");
  return at > 0 ? { file: target.slice(0, at), symbol: target.slice(at + 1) } : { file: target };
}

/** A lone line number, as from a stack trace, means the symbol around it, or else the lines near it. */
async function rangeSpan(snapshot: Snapshot, { file, lines }: Source, { from, to }: Range): Promise<Span> {
  if (from > lines.length) throw inputError("bad-range", `${file} has only ${lines.length} lines.`);
  if (to !== undefined && to < from)
    throw inputError("bad-range", `${file}:${from}-${to} ends before it starts. Write first-last.`);
  if (to !== undefined) return { from, to };
  const parsed = await snapshot.parsed(file);
  const symbol = parsed && symbolAt(parsed.facts, from);
  if (symbol && symbol.to - symbol.from < MAX_LINES_AROUND)
    return { from: symbol.from, to: symbol.to, symbol: symbol.qualified };
  return { from: Math.max(1, from - LINES_AROUND), to: from + LINES_AROUND };
}

async function symbolSpans(snapshot: Snapshot, source: Source, name: string): Promise<Span[]> {
  const { file } = source;
  const parsed = await snapshot.parsed(file);
  if (!parsed) return [unparsedSpan(source, name)];
  const { facts } = parsed;
  // A test's title is taken as it stands.
  const symbols = [name, normalizeSymbol(name)]
    .map((spelling) => symbolsNamed(facts, spelling))
    .find(({ length }) => length > 0);
  if (!symbols) {
    const names = [...new Set(facts.symbols.map(({ qualified }) => qualified))];
    const last = normalizeSymbol(name).split(".").at(-1)?.toLowerCase() ?? "";
    const close = names.filter((other) => other.toLowerCase().includes(last));
    const offered =
      close.length > 0
        ? close
        : facts.symbols.filter(({ parent }) => parent === undefined).map((symbol) => symbol.name);
    throw inputError(
      "no-symbol",
      `${file} does not define ${name}. It has: ${offered.slice(0, MAX_NAMES_OFFERED).join(", ") || "no symbols"}.`,
    );
  }
  const spans: Span[] = [];
  for (const { from, to, qualified } of symbols) {
    const previous = spans.at(-1);
    if (previous && from <= previous.to + 1) previous.to = Math.max(previous.to, to);
    else spans.push({ from, to, symbol: qualified });
  }
  return spans;
}

function unparsedSpan(source: Source, symbol: string): Span {
  const name = normalizeSymbol(symbol).split(".").at(-1) ?? symbol;
  const mentions = mentionsIn(source, name);
  const line = (mentions.find((hit) => looksLikeDefinition(hit, name)) ?? mentions[0])?.line;
  if (!line) throw inputError("no-symbol", `${source.file} does not hold ${name}.`);
  return {
    from: line,
    to: line + UNPARSED_SYMBOL_LINES - 1,
    symbol: name,
    textOnly: true,
  };
}
