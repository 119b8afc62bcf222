import { inputError } from "@devflow/core/errors";
import type { Locator } from "../types.js";
import type { Entry, Site } from "./entries.js";
import { findAll } from "./find-all.js";
import type { TextView } from "./text-view.js";

/** Offsets in a view's text. */
export interface Range {
  from: number;
  to: number;
}

export interface Address extends Range {
  /** Only for a symbol: where its doc comment starts, or `from` if it has none. */
  docFrom?: number;
}

export interface AddressSources {
  locator: Locator;
  /** Sees the text that an entry's line numbers stand for, and may refuse it. */
  confirmLines?: ((index: number, text: string) => boolean) | undefined;
}

const LINE_NUMBERS = /^L?(\d+)(?:\s*[-–:]\s*L?(\d+))?$/;
const PATH_AND_LINES = /^(?:(.*):)?(\d+(?:-\d+)?)$/;
const PATH_AND_SYMBOL = /^([^#]*)#(.+)$/;
const LISTED_LINES = 10;

/** `path:12-20`, `path#symbol` or `path`. The first two may leave the path out. */
export function parsePlace(place: string): { file_path?: string; at?: string } {
  const [, file, at] = PATH_AND_SYMBOL.exec(place) ?? PATH_AND_LINES.exec(place) ?? [undefined, place];
  return { ...(file && { file_path: file }), ...(at && { at }) };
}

/** The whole lines that an entry's `at` names. Throws the reason if they are not certain. */
export async function resolveAddress(
  path: string,
  view: TextView,
  entry: Entry,
  sources: AddressSources,
): Promise<Address> {
  const { locator, confirmLines } = sources;
  const at = entry.at?.trim() ?? "";
  const [, first, last = first] = LINE_NUMBERS.exec(at) ?? [];
  if (first === undefined) {
    if (!locator.symbolLines) throw new Error("symbols cannot be found here; use old_str");
    const { from, start, to } = await locator.symbolLines(path, view.toString(), at);
    return { ...linesOf(view, start, to), docFrom: view.lineStart(from) };
  }
  if (!locator.isAsRead)
    throw new Error("line numbers cannot be checked here; use old_str, and through for the last line");
  const [from, to] = [Number(first), Number(last)];
  const range = linesOf(view, from, to);
  const isAsRead = (start: number, end = start): boolean =>
    locator.isAsRead?.(path, view.toString(), start, end) ?? false;
  // The gap after line 21 is the gap before line 22, and having read either is enough.
  const across = entry.old_str || from !== to ? undefined : { before: from - 1, after: to + 1 }[entry.op as string];
  const isKnown = isAsRead(from, to) || (across !== undefined && isAsRead(across));
  if (!isKnown || confirmLines?.(entry.index, view.slice(range)) === false) {
    const message = `lines ${at} were not all read, or have changed or moved since. Read them, or name the place by its text or symbol`;
    throw inputError("stale-address", message);
  }
  return range;
}

function linesOf(view: TextView, first: number, last: number): Range {
  const count = view.isEmpty ? 0 : view.lineAt(view.text.length - 1);
  if (first < 1 || last < first || last > count) throw new Error(`has no lines ${first}-${last}; it has ${count}`);
  return { from: view.lineStart(first), to: view.lineStart(last + 1) };
}

/** The lines that a range touches, whole. */
export function wholeLines(view: TextView, { from, to }: Range): Range {
  return { from: view.lineStart(view.lineAt(from)), to: view.lineStart(view.lineAt(to - 1) + 1) };
}

/**
 * The lines from a match of `old_str` to the only later match of `through`. The two must reach the ends of their lines,
 * so that nothing goes which the model may have meant to keep.
 */
export function linesThrough(view: TextView, first: Range, through: string, limit: number): Range {
  const { from } = wholeLines(view, first);
  if (view.slice({ from, to: first.from }).trim()) throw new Error("with through, old_str must start its line");
  const bytes = Buffer.from(view.normalize(through));
  const [offsets = []] = findAll(view.text.subarray(first.to, limit), [{ bytes, max: Number.POSITIVE_INFINITY }]);
  const ends = offsets.map((offset) => first.to + offset + bytes.length);
  const lines = ends.filter((end) => view.endsLine(end)).map((end) => view.lineAt(end - 1));
  const [last] = lines;
  if (last === undefined) throw new Error(`no line after old_str (line ${view.lineAt(from)}) ends with through`);
  if (lines.at(-1) !== last) {
    const list = `${lines.slice(0, LISTED_LINES).join(", ")}${lines.length > LISTED_LINES ? ", …" : ""}`;
    throw new Error(`through fits lines ${list}; add the lines before the last one, until it is unique`);
  }
  return { from, to: view.lineStart(last + 1) };
}

export function siteRange(view: TextView, { line, column, name }: Site): Range {
  const to = view.lineStart(line + 1);
  const text = view.slice({ from: view.lineStart(line), to }).replace(/^\ufeff/, "");
  if (!text.startsWith(name, column))
    throw inputError("stale-address", `line ${line} changed during the rename; send it again`);
  const from = to - Buffer.byteLength(text.slice(column));
  return { from, to: from + Buffer.byteLength(name) };
}
