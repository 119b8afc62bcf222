import { inputError } from "@devflow/core/errors";
import { Source } from "../files/source.js";
import { extensionOf, languageOf, withBuiltIns } from "../languages/index.js";
import { isFunction, type SymbolFact } from "../parse/facts.js";
import { headingsOf, isMarkdown } from "../parse/headings.js";
import type { Language } from "../parse/language.js";
import { missingSymbol, symbolsCalled } from "../queries/symbols.js";

const NOTHING_BEFORE = /^\s*(@[\w.]+(\(.*\))?\s+|#\[.*\]\s*|declare\s+)*$/;
const NOTHING_AFTER = /^\s*[;,]?\s*((\/\/|#).*|\/\*((?!\*\/).)*\*\/\s*)?$/;

export interface SymbolRange {
  /** The first line of the comment above the symbol, or `start` if it has none. */
  from: number;
  /** The first line of the declaration, with its decorators. */
  start: number;
  to: number;
}

interface Outline {
  symbols: SymbolFact[];
  brokenLines: number[];
}

/** The whole lines of one symbol, test or Markdown section in a text. It throws rather than guess. */
export async function symbolRange(
  path: string,
  text: string,
  name: string,
  languages?: Language[],
): Promise<SymbolRange> {
  return (await symbolRanges(path, text, languages))(name);
}

/** `symbolRange` for many names in one text, which is parsed once. */
export async function symbolRanges(
  path: string,
  text: string,
  languages?: Language[],
): Promise<(name: string) => SymbolRange> {
  const source = new Source(path, Buffer.from(text));
  const outline = await parse(source, languages);
  return (name) => rangeOf(source, outline, name);
}

function rangeOf(source: Source, { symbols, brokenLines }: Outline, name: string): SymbolRange {
  const path = source.file;
  const found = symbolsCalled(symbols, name);
  const [first, last] = [found[0], found.at(-1)];
  if (!first || !last) throw missingSymbol(path, symbols, name);
  if (!areOverloads(found, source.lines)) {
    const places = found.map(({ qualified, from, to }) => `${qualified} ${from}-${to}`);
    throw inputError("ambiguous-symbol", `${path} has more than one ${name}: ${places.join(", ")}.`);
  }
  const range = { from: first.from, start: first.start, to: last.to };
  const refuse = (reason: string): Error =>
    inputError("unsure-range", `${name} in ${path}:${range.from}-${range.to} ${reason}. Quote the text instead.`);
  if (brokenLines.some((line) => line >= range.from && line <= range.to)) throw refuse("does not parse");
  const isDeclaredWithOthers = symbols.some(
    (other) =>
      !found.includes(other) && other.span && other.span[0] === first.span?.[0] && other.parent === first.parent,
  );
  if (isDeclaredWithOthers || sharesALine(source.text, first.span?.[0], last.span?.[1]))
    throw refuse("shares its lines with other code");
  return range;
}

async function parse(source: Source, languages?: Language[]): Promise<Outline> {
  if (isMarkdown(source.file)) return { symbols: headingsOf(source.lines), brokenLines: [] };
  const language = languageOf(withBuiltIns(languages), source.file);
  const grammar = source.isParsable ? language?.grammars[extensionOf(source.file)]?.() : undefined;
  const { parseErrors, parseFacts } = await import("../parse/parser.js");
  const facts = language && grammar && (await parseFacts(language, grammar, source.text));
  if (!facts)
    throw inputError("not-parsed", `${source.file} is not parsed, so it has no symbols. Quote the text instead.`);
  const errors = (await parseErrors(grammar, source.text)) ?? [];
  return { symbols: facts.symbols, brokenLines: errors.map((error) => Number(/\d+/.exec(error)?.[0])) };
}

function areOverloads(symbols: SymbolFact[], lines: string[]): boolean {
  return symbols.every((symbol, index) => {
    const previous = symbols[index - 1];
    if (!previous) return true;
    const between = lines.slice(previous.to, symbol.from - 1);
    return [previous, symbol].every(isFunction) && previous.qualified === symbol.qualified && !between.join("").trim();
  });
}

function sharesALine(text: string, start?: number, end?: number): boolean {
  if (start === undefined || end === undefined) return false;
  const before = text.slice(text.slice(0, start).lastIndexOf("\n") + 1, start);
  const after = text[end - 1] === "\n" ? "" : (text.slice(end).split("\n", 1)[0] ?? "");
  return !NOTHING_BEFORE.test(before) || !NOTHING_AFTER.test(after);
}
