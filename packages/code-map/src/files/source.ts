import { readFileSync, statSync } from "node:fs";
import { inputError } from "@devflow/core/errors";

const MAX_FILE_BYTES = 50_000_000;
const MAX_PARSED_BYTES = 2_000_000;
const MINIFIED_LINE_LENGTH = 1000;
const MAX_SHOWN_CHARACTERS = 200;
const LF = 10;
const decoder = new TextDecoder();

/** A file's content. It stays as bytes, since a query may hold a thousand files and show a few lines of each. */
export class Source {
  readonly file: string;
  readonly bytes: Buffer;
  readonly #lineStarts = [0];
  #lines: string[] | undefined;

  constructor(file: string, bytes: Buffer) {
    this.file = file;
    this.bytes = bytes;
  }

  /** A stray Latin-1 byte must not hide a file's calls, so unlike `readText` this accepts one. */
  static read(file: string, realPath: string): Source {
    const stats = statSync(realPath);
    if (stats.isDirectory())
      throw inputError("is-folder", `${file || "."} is a folder. Search it for files to list them.`);
    if (!stats.isFile()) throw inputError("not-a-file", `${file} is not a regular file.`);
    if (stats.size > MAX_FILE_BYTES)
      throw inputError("too-large", `${file} is over 50 MB. Search it for the text you need.`);
    const bytes = readFileSync(realPath);
    if (bytes.includes(0))
      throw inputError("binary", `${file} is binary or UTF-16 (${stats.size} bytes), not UTF-8 text.`);
    return new Source(file, bytes);
  }

  /** With no BOM and with LF line ends. Decoded anew each time. */
  get text(): string {
    return decoder.decode(this.bytes).replaceAll("\r\n", "\n");
  }

  get lines(): string[] {
    if (!this.#lines) {
      this.#lines = this.text.split("\n");
      if (this.#lines.at(-1) === "") this.#lines.pop();
    }
    return this.#lines;
  }

  /** One line, counted from 1, with its ending. Empty past the last. */
  line(line: number): string {
    const starts = this.#lineStarts;
    for (let from = starts.at(-1) ?? 0; starts.length <= line && from < this.bytes.length; starts.push(from)) {
      from = this.bytes.indexOf(LF, from) + 1 || this.bytes.length;
    }
    return starts[line] === undefined ? "" : this.bytes.toString("utf8", starts[line - 1], starts[line]);
  }

  /** Long lines of code throughout; one embedded image or a paragraph of prose does not make a file minified. */
  get isMinified(): boolean {
    const { bytes } = this;
    let allowed = bytes.length / MINIFIED_LINE_LENGTH;
    for (let at = 0; at >= 0 && allowed >= 1; at = bytes.indexOf(LF, at + 1)) allowed--;
    return allowed >= 1 && this.text.split(/[;{]/, bytes.length / 100).length >= Math.floor(bytes.length / 100);
  }

  get isParsable(): boolean {
    return this.bytes.length <= MAX_PARSED_BYTES && !this.isMinified;
  }
}

/** A line as answers show it: without indentation, and cut around `focus` if it is long. */
export function excerpt(line: string, focus = ""): string {
  const text = line.trim();
  if (text.length <= MAX_SHOWN_CHARACTERS) return text;
  const start = Math.max(0, text.toLowerCase().indexOf(focus.toLowerCase()) - MAX_SHOWN_CHARACTERS / 2);
  const end = start + MAX_SHOWN_CHARACTERS;
  // The round trip replaces half a surrogate pair, which some model APIs refuse.
  const shown = Buffer.from(text.slice(start, end)).toString();
  return `${start > 0 ? "…" : ""}${shown}${end < text.length ? "…" : ""}`;
}
