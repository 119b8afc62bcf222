import {
  appendFileSync,
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  truncateSync,
} from "node:fs";
import path from "node:path";
import { codeOf, inputError } from "./errors.js";
import { checkVersion } from "./version.js";

interface LogOptions {
  version: number;
  /**
   * For a log with one writer, whose entries build on each other. Its first line holds the version, a damaged line is
   * refused, and a last line that a crash tore is dropped. Otherwise processes may append at once: each line holds the
   * version, and a damaged one is passed over.
   */
  strict?: boolean;
  /** Only the user may read it. */
  private?: boolean;
}

const NEWLINE = 10;

/** An append-only file of JSON objects, one a line. It appears with the first entry. */
export class JsonLog<Entry extends object> {
  readonly file: string;
  readonly #options: LogOptions;

  constructor(file: string, options: LogOptions) {
    this.file = file;
    this.#options = options;
  }

  /** The entries in `text`, which is all of the file by default. */
  read(text: string = this.text()): (Entry & { version?: number })[] {
    const { version, strict } = this.#options;
    const lines = text.split("\n");
    return (strict ? lines.slice(0, -1) : lines).flatMap((line, at) => {
      const entry = parseObject(line.trim());
      if (!entry && strict && line.trim())
        throw inputError("damaged-log", `Line ${at + 1} of ${this.file} is damaged.`);
      checkVersion(this.file, entry?.version, version);
      return entry ? [entry as Entry] : [];
    });
  }

  /** The file as it is, torn line and all. */
  text(): string {
    try {
      return readFileSync(this.file, "utf8");
    } catch (error) {
      if (codeOf(error) === "ENOENT") return "";
      throw error;
    }
  }

  /** With `flush`, the entry outlasts a power cut. */
  append(entry: Entry, { flush = false } = {}): void {
    const { version, strict, private: isPrivate } = this.#options;
    mkdirSync(path.dirname(this.file), { recursive: true, mode: isPrivate ? 0o700 : undefined });
    const fd = openSync(this.file, "a+", isPrivate ? 0o600 : undefined);
    try {
      let { size } = fstatSync(fd);
      const last = Buffer.of(NEWLINE);
      if (size > 0) readSync(fd, last, 0, 1, size - 1);
      const isTorn = last[0] !== NEWLINE;
      if (isTorn && strict) {
        size = readFileSync(this.file).lastIndexOf(NEWLINE) + 1;
        truncateSync(this.file, size);
      }
      const line = JSON.stringify(strict && size > 0 ? entry : { ...entry, version });
      appendFileSync(fd, `${isTorn && !strict ? "\n" : ""}${line}\n`, { flush });
    } finally {
      closeSync(fd);
    }
  }
}

function parseObject(line: string): { version?: unknown } | undefined {
  try {
    return line.startsWith("{") ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
