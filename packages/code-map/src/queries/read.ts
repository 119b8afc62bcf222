import { inputError } from "@devflow/core/errors";
import { isTestPath } from "@devflow/core/test-files";
import { groupBy } from "../common/group-by.js";
import type { Outline, Region } from "../common/types.js";
import { missingPath } from "../files/scope.js";
import { type Declared, definitionOf, type Snapshot } from "../files/snapshot.js";
import type { Source } from "../files/source.js";
import { type SymbolFact, symbolAt } from "../parse/facts.js";
import { filesToTrace } from "./limits.js";
import { findDeclared, missingSymbol, normalizeSymbol, parseSymbolQuery, symbolsLike } from "./symbols.js";
import { guessedEnd, mentionsIn, unparsedMentions } from "./text-fallback.js";

/** `:10-40`, `:10-`, `:10`, a compiler's `:10:5`, or a link's `#L10-L40`. */
const RANGE = /^(.+?)(?::|#L)(\d+)(?::\d+)?(?:\s*([-,–])\s*L?(\d*))?$/s;
const MAX_TARGET_LENGTH = 4096;
const LINES_AROUND = 20;
const MAX_LINES_AROUND = 120;
const MAX_NAMESAKES = 3;
const MAX_PLACES_OFFERED = 15;
const BARE_SYMBOL = /^[\p{L}_$][\p{L}\p{N}_$]*((\.|::)[\p{L}_$][\p{L}\p{N}_$]*)*(\(\))?$/u;

type Span = Pick<Region, "from" | "to" | "symbol" | "textOnly">;

async function openFile(snapshot: Snapshot, file: string): Promise<Source> {
  if (!snapshot.kindOf(file)) throw await missingPath(snapshot, file);
  return snapshot.open(file);
}

export async function outlineOf(snapshot: Snapshot, file: string): Promise<Outline> {
  const source = await openFile(snapshot, file);
  const facts = await snapshot.symbols(source.file);
  const symbols: Outline["symbols"] = [];
  for (const symbol of facts ?? []) {
    const depth = (symbols[symbol.parent ?? -1]?.depth ?? -1) + 1;
    symbols.push({ ...definitionOf({ in: { file: source.file, source }, symbol }), depth });
  }
  const language = facts && (snapshot.languageOf(source.file)?.name ?? "Markdown");
  return { file: source.file, lines: source.lines.length, language, symbols };
}

export function regionOf({ file, lines }: Source, { from, to, ...found }: Span, wholeFile = false): Region {
  const text = lines.slice(from - 1, to).join("\n");
  return { file, from, to: Math.min(to, lines.length), text, lines: lines.length, ...found, wholeFile };
}

/** One region, or several for a name that is defined more than once. */
export async function readTarget(snapshot: Snapshot, target: string): Promise<Region[]> {
  const { file, range, symbol } = parseTarget(snapshot, target.trim());
  const defined = !range && !symbol && !snapshot.kindOf(file) ? await definitionsOf(snapshot, file) : [];
  if (defined.length > 0) return defined;
  const source = await openFile(snapshot, file);
  const spans = symbol
    ? await symbolSpans(snapshot, source, symbol)
    : [range ? await rangeSpan(snapshot, source, range) : { from: 1, to: source.lines.length }];
  return spans.map((span) => regionOf(source, span, !range && !symbol));
}

/** What a symbol given without a path means. Namesakes in tests, and fields, count only if there is nothing else. */
async function definitionsOf(snapshot: Snapshot, name: string): Promise<Region[]> {
  if (!BARE_SYMBOL.test(name) || snapshot.isCode(name)) return [];
  const query = await parseSymbolQuery(snapshot, name);
  const { files, declared } = await findDeclared(snapshot, query);
  const unparsed = declared.length > 0 ? [] : await unparsedMentions(snapshot, query.name, filesToTrace(files));
  const rank = ({ in: { file }, symbol }: Declared): number =>
    (isTestPath(file) ? 2 : 0) + (symbol.kind === "field" ? 1 : 0);
  const best = declared.reduce((least, one) => Math.min(least, rank(one)), Number.POSITIVE_INFINITY);
  const byFile = groupBy(
    declared.filter((one) => rank(one) === best),
    (one) => one.in.source,
  );
  const regions = [
    ...[...byFile].flatMap(([source, own]) =>
      joined(own.map(({ symbol }) => symbol)).map((span) => regionOf(source, span)),
    ),
    ...[...new Set(unparsed.filter(({ defines }) => defines).map(({ file }) => snapshot.open(file)))].map((source) =>
      regionOf(source, unparsedSpan(source, name)),
    ),
  ];
  if (regions.length > MAX_NAMESAKES) throw tooMany(name, regions);
  if (regions.length === 0 && !name.includes(".") && files.length > 0)
    throw inputError("no-symbol", `${name} is no file, and the project does not define it. Search for it as text.`);
  return regions;
}

function tooMany(name: string, places: (Span & { file: string })[]): Error {
  const rows = places
    .slice(0, MAX_PLACES_OFFERED)
    .map(({ file, from, to, symbol }) => `${file}:${from}-${to} ${symbol}`);
  return inputError("ambiguous-symbol", `${name} fits ${places.length} places. Choose:\n${rows.join("\n")}`);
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
  const symbol = symbolAt({ symbols: (await snapshot.symbols(file)) ?? [] }, from);
  if (symbol && symbol.to - symbol.from < MAX_LINES_AROUND)
    return { from: symbol.from, to: symbol.to, symbol: symbol.qualified };
  return { from: Math.max(1, from - LINES_AROUND), to: from + LINES_AROUND };
}

async function symbolSpans(snapshot: Snapshot, source: Source, name: string): Promise<Span[]> {
  const { file } = source;
  const all = await snapshot.symbols(file);
  if (!all) return [unparsedSpan(source, name)];
  const symbols = symbolsLike(all, name);
  if (symbols.length === 0) throw missingSymbol(file, all, name);
  const spans = joined(symbols);
  if (spans.length > MAX_NAMESAKES)
    throw tooMany(
      name,
      spans.map((span) => ({ ...span, file })),
    );
  return spans;
}

/** Overloads, and a symbol within another, are read as one. */
function joined(symbols: SymbolFact[]): Span[] {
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
  const definitions = mentions.filter(({ defines }) => defines);
  // A prototype comes before the definition that has the body.
  const line = (definitions.find(({ text }) => !text.endsWith(";")) ?? definitions[0] ?? mentions[0])?.line;
  if (!line) throw inputError("no-symbol", `${source.file} does not hold ${name}.`);
  const to = definitions.length > 0 ? guessedEnd(source.lines, line) : line + LINES_AROUND * 2;
  return { from: line, to, symbol: name, textOnly: true };
}
