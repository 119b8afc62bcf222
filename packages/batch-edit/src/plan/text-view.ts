import { isUtf8 } from "node:buffer";
import type { Patch } from "../store/patch.js";

const TAB = 9;
const LF = 10;
const CR = 13;
const SPACE = 32;
const BOM = "\ufeff";
const BOM_BYTES = Buffer.from(BOM);

/** A file as a model sees it, with every line ending as LF, and the way back to its real bytes. */
export class TextView {
  readonly raw: Buffer;
  readonly text: Buffer;
  /** Where each LF that stands for a CRLF is in `text`. */
  readonly #crlfs: number[] = [];
  readonly #endsLinesWithCr: boolean;
  #breaks: number[] | undefined;
  #decoded: string | undefined;

  constructor(raw: Buffer) {
    this.raw = raw;
    this.text = raw;
    const hasCr = raw.includes(CR);
    this.#endsLinesWithCr = hasCr && !raw.includes(LF);
    if (!hasCr) return;
    const text = Buffer.allocUnsafe(raw.length);
    let length = 0;
    for (let at = 0; at < raw.length; at++) {
      if (raw[at] !== CR) text[length++] = raw[at] as number;
      else if (raw[at + 1] === LF) this.#crlfs.push(length);
      else text[length++] = this.#endsLinesWithCr ? LF : CR;
    }
    this.text = text.subarray(0, length);
  }

  get isEmpty(): boolean {
    return this.raw.length === 0 || this.raw.equals(BOM_BYTES);
  }

  toString(): string {
    this.#decoded ??= this.text.toString();
    return this.#decoded;
  }

  slice({ from, to }: { from: number; to: number }): string {
    return this.text.toString("utf8", from, to);
  }

  startsLine(offset: number): boolean {
    return offset === 0 || this.text[offset - 1] === LF;
  }

  /** Whether only spaces and tabs lie between this offset and the end of a line. */
  endsLine(offset: number): boolean {
    let at = offset;
    while (this.text[at] === SPACE || this.text[at] === TAB) at++;
    return this.startsLine(offset) || at === this.text.length || this.text[at] === LF;
  }

  /** Typed text with its line endings as they are in `text`. */
  normalize(typed: string): string {
    return typed.replaceAll(this.#endsLinesWithCr ? /\r\n?/g : /\r\n/g, "\n");
  }

  /** The line, counted from 1, that holds this offset of `text`. */
  lineAt(offset: number): number {
    return countBelow(this.#lineBreaks(), offset) + 1;
  }

  /** The offset in `text` at which a line starts; the end of `text` for a line past the last. */
  lineStart(line: number): number {
    return line <= 1 ? 0 : (this.#lineBreaks()[line - 2] ?? this.text.length - 1) + 1;
  }

  /** The change to the real bytes that puts `typed` in place of a range of `text`. */
  patch(from: number, to: number, typed: string): Patch {
    const besideBom = from <= BOM_BYTES.length && BOM_BYTES.equals(this.raw.subarray(0, BOM_BYTES.length));
    const start = besideBom ? BOM_BYTES.length : from;
    const at = this.#rawOffset(start);
    const removed = this.raw.toString("utf8", at, this.#rawOffset(to));
    const added = besideBom && typed.startsWith(BOM) ? typed.slice(1) : typed;
    return { at, removed, added: added.includes("\n") ? this.#withLocalEndings(added, removed, to) : added };
  }

  #withLocalEndings(typed: string, removed: string, end: number): string {
    const lines = this.normalize(typed).split("\n");
    if (this.#endsLinesWithCr) return lines.join("\r");
    if (this.#crlfs.length === 0) return this.text.includes(LF) ? lines.join("\n") : typed;

    // Lines that the edit repeats keep their own endings; the others follow the lines they replace.
    const oldLines = removed.split(/\r?\n/);
    const endings = removed.match(/\r?\n/g) ?? [this.#endingNear(end)];
    let repeated = 0;
    while (repeated < oldLines.length - 1 && oldLines.at(-1 - repeated) === lines.at(-1 - repeated)) repeated++;
    const ownEndings = new Map(oldLines.map((text): [string, string[]] => [text, []]));
    for (const [line, ending] of [...endings.entries()].reverse()) ownEndings.get(oldLines[line] ?? "")?.push(ending);
    const endingOf = (line: number): string | undefined => {
      const fromEnd = lines.length - 1 - line;
      if (fromEnd === 0) return "";
      const own = fromEnd < repeated ? undefined : ownEndings.get(lines[line] ?? "")?.pop();
      return own ?? endings.at(fromEnd <= repeated ? -fromEnd : Math.min(line, endings.length - 1));
    };
    return lines.map((text, line) => text + endingOf(line)).join("");
  }

  #endingNear(offset: number): string {
    const breaks = this.#lineBreaks();
    const nearest = breaks[Math.min(countBelow(breaks, offset), breaks.length - 1)] ?? 0;
    return this.#crlfs[countBelow(this.#crlfs, nearest)] === nearest ? "\r\n" : "\n";
  }

  #rawOffset(offset: number): number {
    return offset + countBelow(this.#crlfs, offset);
  }

  #lineBreaks(): number[] {
    if (!this.#breaks) {
      this.#breaks = [];
      for (let at = this.text.indexOf(LF); at !== -1; at = this.text.indexOf(LF, at + 1)) this.#breaks.push(at);
    }
    return this.#breaks;
  }
}

function countBelow(sorted: number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function whyNotText(content: Buffer): string | undefined {
  if (!isUtf8(content)) return "is not UTF-8 text, and an edit could corrupt it";
  return content.includes(0) ? "holds NUL bytes, so it is binary or UTF-16" : undefined;
}
