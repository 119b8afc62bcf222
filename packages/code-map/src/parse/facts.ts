import type { SymbolKind } from "../common/types.js";
import type { ReferenceTable } from "./reference-table.js";

/**
 * An expression or type as a path of names: `cart.items().add` is `["cart", "items", "()", "add"]`. Once a file is
 * read, local names are replaced by what they stand for, so the head is the index of one of the file's symbols,
 * a module (`@./cart.js`), `?` for a value of unknown origin, or a name that the file does not bind.
 */
export type Chain = readonly (string | number)[];

export const CALL = "()";
export const UNKNOWN: Chain = ["?"];
export const moduleChain = (specifier: string, ...names: string[]): Chain => [`@${specifier}`, ...names];

export function specifierOf([head]: Chain): string | undefined {
  return typeof head === "string" && head.startsWith("@") ? head.slice(1) : undefined;
}

export interface SymbolFact {
  name: string;
  qualified: string;
  kind: SymbolKind;
  /** The line of the name. */
  line: number;
  from: number;
  /** The first line after its comment. */
  start: number;
  to: number;
  /** Where its declaration starts and ends in the text. */
  span?: [start: number, end: number];
  parent?: number;
  /** Tells apart local symbols of one name under one parent, as in two callbacks. */
  scope?: number;
  /** The name of the type, object or module that it is a member of. */
  owner?: string;
  public: boolean;
  /** A variable's type or value, or what a function returns. */
  type?: Chain;
  bases?: Chain[];
}

/** All that queries need from one file. It depends on the file's text alone, so it is cached by content. */
export interface Facts {
  /** In source order, so a parent comes before its children. */
  symbols: SymbolFact[];
  references: ReferenceTable;
  /** What the file imports: a module, then the names taken from it. */
  imports: Chain[];
  exports: [name: string, value: Chain][];
  /** Modules whose names are all in scope here, and those whose names are all passed on. */
  wildcards: Chain[];
  forwards: Chain[];
}

export const isValue = ({ kind }: SymbolFact): boolean => kind === "variable" || kind === "field";
export const isFunction = ({ kind }: SymbolFact): boolean => kind === "function" || kind === "method";

/** The innermost symbol around a line. */
export function symbolAt({ symbols }: Pick<Facts, "symbols">, line: number): SymbolFact | undefined {
  let [low, high] = [0, symbols.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((symbols[middle]?.from ?? 0) <= line) low = middle + 1;
    else high = middle;
  }
  let symbol = symbols[low - 1];
  while (symbol && symbol.to < line) symbol = symbols[symbol.parent ?? -1];
  return symbol;
}

/** The symbol through which the outside reaches a line: what is nested in a function counts as that function. */
export function unitAt(facts: Facts, line: number): SymbolFact | undefined {
  let unit = symbolAt(facts, line);
  for (let outer = unit; outer; outer = facts.symbols[outer.parent ?? -1]) if (isFunction(outer)) unit = outer;
  return unit?.kind === "test" || unit?.kind === "impl" ? undefined : unit;
}

/** The name that a chain ends in. A module that is called stands for its default export. */
export function lastName(symbols: SymbolFact[], chain: Chain): string {
  const last = chain.at(-1);
  if (typeof last === "number") return symbols[last]?.name ?? "?";
  return chain.length === 1 && specifierOf(chain) !== undefined ? "default" : (last ?? "?");
}
