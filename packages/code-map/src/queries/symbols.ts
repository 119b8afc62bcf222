import { inputError } from "@devflow/core/errors";
import type { SymbolQuery } from "../common/types.js";
import { wordArgs, wordPattern } from "../files/ripgrep.js";
import { scopeOf } from "../files/scope.js";
import type { Declared, ParsedFile, Snapshot } from "../files/snapshot.js";
import { type Facts, type SymbolFact, symbolAt } from "../parse/facts.js";
import { filesToTrace, MAX_TRACED_FILES } from "./limits.js";
import { isDeclared, Resolver } from "./resolver.js";

const MAX_LENGTH = 1000;
const MAX_NAMES_OFFERED = 30;

const isNameable = ({ kind }: SymbolFact): boolean => kind !== "test" && kind !== "impl";

/** `Cart::total()` and `Cart.prototype.total` both mean `Cart.total`; an outline writes `.total`. */
export function normalizeSymbol(symbol: string): string {
  return symbol
    .trim()
    .replaceAll(/^\.|\(\)$/g, "")
    .replaceAll(/::|\.prototype\.|(?<=\w)#/g, ".");
}

/** Accepts `name`, `Class.name`, `path#name` and `path:line`. */
export async function parseSymbolQuery(snapshot: Snapshot, text: string, within?: string): Promise<SymbolQuery> {
  if (text.length > MAX_LENGTH) throw inputError("bad-symbol", `A symbol has at most ${MAX_LENGTH} characters.`);
  const [, file, line] = /^(.+):(\d+)$/.exec(text.trim()) ?? [];
  if (file && line) {
    const { within: path } = await scopeOf(snapshot, file);
    const parsed = await snapshot.parsed(path);
    const named = parsed?.facts.symbols.find((candidate) => candidate.line === Number(line) && isNameable(candidate));
    const symbol = named ?? (parsed && symbolAt(parsed.facts, Number(line)));
    if (!symbol) throw inputError("no-symbol", `No symbol holds ${text}. Give its name instead.`);
    return { name: symbol.name, qualified: symbol.qualified, path, line: symbol.line };
  }
  const [, path = within, rest = text] = /^(.*?(?:\/.*?|\.\w+))#(.+)$/.exec(text.trim()) ?? [];
  const qualified = normalizeSymbol(rest);
  const name = qualified.slice(qualified.lastIndexOf(".") + 1);
  if (!name || /[\s\0(|*\\/]/.test(qualified)) {
    throw inputError("bad-symbol", `"${text}" is no symbol. Give one name, Class.name, path#name or path:line.`);
  }
  return { name, qualified, path };
}

/** The symbols of a file that a name means: those with just that name, else those ending in it, else `module.name`. */
export function symbolsNamed({ symbols }: Pick<Facts, "symbols">, qualified: string): SymbolFact[] {
  const tests: ((symbol: SymbolFact) => boolean)[] = [
    (symbol) => symbol.qualified === qualified,
    (symbol) => endsIn(symbol, qualified),
    (symbol) => qualified.endsWith(`.${symbol.qualified}`),
  ];
  return tests.map((test) => symbols.filter(test)).find(({ length }) => length > 0) ?? [];
}

const plainTitle = (title: string): string => title.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, "");

/** The symbols that go by just this name. A heading may be given with its `#` marks, or as a link writes it. */
export function symbolsCalled(symbols: SymbolFact[], name: string): SymbolFact[] {
  const qualified = normalizeSymbol(name);
  const tests: ((symbol: SymbolFact) => boolean)[] = [
    (symbol) => isNameable(symbol) && symbol.qualified === qualified,
    (symbol) => isNameable(symbol) && symbol.kind !== "heading" && endsIn(symbol, qualified),
    (symbol) => symbol.qualified === name || symbol.qualified === name.replace(/^(["'`])(.*)\1$/, "$2"),
    (symbol) => symbol.kind === "heading" && plainTitle(name) !== "" && plainTitle(symbol.name) === plainTitle(name),
  ];
  return tests.map((test) => symbols.filter(test)).find(({ length }) => length > 0) ?? [];
}

/** For reading, where a near miss does no harm: also `module.name`, and part of a test's title or of a heading. */
export function symbolsLike(symbols: SymbolFact[], name: string): SymbolFact[] {
  const part = plainTitle(name);
  const titled = symbols.filter(({ kind }) => part && (kind === "test" || kind === "heading"));
  const candidates = [
    symbolsCalled(symbols, name),
    symbolsNamed({ symbols }, normalizeSymbol(name)),
    // A test runner prints the titles of the groups before that of the test.
    titled.filter((symbol) => plainTitle(fullTitle(symbols, symbol)) === part),
    titled.filter((symbol) => plainTitle(symbol.name).includes(part)),
  ];
  return candidates.find(({ length }) => length > 0) ?? [];
}

function fullTitle(symbols: SymbolFact[], { name, parent }: SymbolFact): string {
  const outer = symbols[parent ?? -1];
  return outer ? `${fullTitle(symbols, outer)} ${name}` : name;
}

export function missingSymbol(file: string, symbols: SymbolFact[], name: string): Error {
  const last = normalizeSymbol(name).split(".").at(-1)?.toLowerCase() ?? "";
  const close = symbols.filter(({ qualified }) => qualified.toLowerCase().includes(last));
  const offered =
    close.length > 0 ? close : symbols.filter(({ parent, kind }) => parent === undefined || kind === "heading");
  const names = [...new Set(offered.map(({ qualified }) => qualified))].slice(0, MAX_NAMES_OFFERED);
  return inputError("no-symbol", `${file} does not define ${name}. It has: ${names.join(", ") || "no symbols"}.`);
}

const endsIn = (symbol: SymbolFact, qualified: string): boolean => `.${symbol.qualified}`.endsWith(`.${qualified}`);

export interface Candidates {
  /** The source files that hold the name. */
  files: string[];
  declared: Declared[];
}

/** If `path` does not define the name, as when it only imports it, the definitions elsewhere are meant. */
export async function findDeclared(snapshot: Snapshot, query: SymbolQuery): Promise<Candidates> {
  const scope = await scopeOf(snapshot, query.path);
  const files = await snapshot.filesMatching(wordArgs([query.name]));
  const inScope = snapshot.isFile(scope.within) ? [scope.within] : files.filter(scope.includes);
  for (const candidates of query.path ? [inScope, files] : [files]) {
    const likely =
      candidates.length > MAX_TRACED_FILES ? await likelyToDefine(snapshot, query.name, candidates) : candidates;
    const declared = await declaredAmong(snapshot, await snapshot.parseAll(filesToTrace(likely)), query);
    if (declared.length > 0) return { files, declared };
  }
  return { files, declared: [] };
}

/** For a name that is all over the project, only the files with a line shaped like its definition are worth parsing. */
export async function likelyToDefine(snapshot: Snapshot, name: string, files: string[]): Promise<string[]> {
  const word = wordPattern(name);
  const shapes = [
    String.raw`(class|interface|type|enum|struct|trait|record|def|fn|func|function\*?|const|let|var|static) (\([^)]*\) )?${word}`,
    String.raw`^[\w\s<>\[\],]*${word}[(<].*\{\s*$`,
    String.raw`^(\s*(module\.)?exports\.|[\w.]+\.prototype\.)?${word}\s*(:[^=]+)?=[^=]`,
  ];
  const shaped = new Set(await snapshot.filesMatching(shapes.map((shape) => `--regexp=${shape}`)));
  const likely = files.filter((file) => shaped.has(file));
  return likely.length > 0 ? likely : files;
}

async function declaredAmong(
  snapshot: Snapshot,
  files: ParsedFile[],
  { name, qualified, line }: SymbolQuery,
): Promise<Declared[]> {
  const named = declaredIn(files, (symbol) => symbol.name === name && (line ?? symbol.line) === symbol.line);
  const exact = named.filter(({ symbol }) => endsIn(symbol, qualified));
  const [, container] = qualified.split(".").reverse();
  if (exact.length > 0 || named.length === 0 || !container) return exact;
  // The `cart` of `cart.total` may be a module, a package, or a variable named after its class.
  const near = named.filter(({ in: { file }, symbol: { owner } }) =>
    owner === undefined ? file.split(/[/.]/).includes(container) : owner.toLowerCase() === container.toLowerCase(),
  );
  return near.length > 0 ? near : inherited(snapshot, container, name);
}

async function inherited(snapshot: Snapshot, type: string, name: string): Promise<Declared[]> {
  const resolver = new Resolver(snapshot);
  const members: Declared[] = [];
  for (const { in: file, symbol } of (await findDeclared(snapshot, { name: type, qualified: type })).declared) {
    const member = await resolver.resolve(file, [file.facts.symbols.indexOf(symbol), name]);
    if (isDeclared(member)) members.push(member);
  }
  return members;
}

export function declaredIn(files: ParsedFile[], wanted: (symbol: SymbolFact) => boolean): Declared[] {
  return files.flatMap((file) =>
    file.facts.symbols.filter((symbol) => isNameable(symbol) && wanted(symbol)).map((symbol) => ({ in: file, symbol })),
  );
}
