/** A place in the project. Paths are relative to the root, with forward slashes; lines count from 1. */
export interface Location {
  file: string;
  line?: number;
  symbol?: string;
}

/** One line of an answer. */
export interface Hit {
  file: string;
  line: number;
  /** The line without its indentation. */
  text: string;
  /** The symbol that the line defines or lies in, such as `Cart.total`. */
  symbol?: string;
  /** That symbol's first and last line. */
  from?: number;
  to?: number;
  /** Only the name matches: no import, scope or declared type confirms it. */
  byName?: true;
  /** The file's language has no parser, so this comes from a text search. */
  textOnly?: true;
}

export type SymbolKind =
  | "function"
  | "method"
  | "class"
  | "interface"
  | "type"
  | "impl"
  | "module"
  | "variable"
  | "field"
  | "test"
  | "heading";

export interface Definition extends Hit {
  symbol: string;
  kind: SymbolKind;
  /** The whole symbol, with the comments and decorators above it. */
  from: number;
  to: number;
}

export interface Outline {
  file: string;
  lines: number;
  /** Absent when the file is not parsed. */
  language?: string;
  symbols: (Definition & { depth: number })[];
}

export interface Call extends Hit {
  /** The definition that this line reaches, when that is known. */
  target?: Required<Location>;
}

export interface Callers {
  definitions: Hit[];
  calls: Call[];
  /** Lines that pass, extend or name the symbol without calling it. */
  uses: Call[];
  /** How many files were matched by name alone, because too many hold the name to trace them all. */
  untraced?: number;
}

export interface Callees {
  definitions: Hit[];
  /** Where each callee is defined; for one that cannot be traced, the call itself, marked `byName`. */
  callees: Hit[];
}

export interface Impact {
  definitions: Hit[];
  /** Depth 1 uses the symbol, depth 2 uses those users, and so on. */
  reached: (Hit & { depth: number })[];
  tests: string[];
  /** False when the walk stopped at its depth or width with symbols still to follow. */
  complete: boolean;
}

export interface Matches {
  hits: Hit[];
  /** The pattern was taken as plain text, being no valid or no matching regular expression. */
  literal: boolean;
  /** Nothing matched until letter case was ignored. */
  anyCase?: true;
}

export interface Region {
  file: string;
  from: number;
  to: number;
  /** The exact lines, with LF line ends. */
  text: string;
  /** The length of the whole file. */
  lines: number;
  symbol?: string;
  /** The language has no parser, so the symbol was found as text and its end is a guess. */
  textOnly?: true;
  /** No range or symbol was named. */
  wholeFile: boolean;
}

/** A symbol as the user named it, taken apart: `src/cart.ts#Cart.total`. */
export interface SymbolQuery {
  name: string;
  /** The name with as many of its containers as were given. */
  qualified: string;
  /** The file, folder or glob that holds the definition. */
  path?: string;
  line?: number;
}

type BackendQuery = (symbol: SymbolQuery, root: string) => Promise<{ file: string; line: number }[] | undefined>;

/**
 * Another source of answers, such as an index. The map adds each line's text and symbol and applies its guard.
 * Where a method is absent, throws or returns `undefined`, the map answers by itself.
 */
export interface Backend {
  name: string;
  definition?: BackendQuery;
  /** The lines of the calls. */
  callers?: BackendQuery;
  /** The lines where the callees are defined. */
  callees?: BackendQuery;
}
