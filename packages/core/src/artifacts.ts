import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { inputError } from "./errors.js";
import { writeAtomic } from "./files.js";
import { clipToTokens, estimateTokens } from "./tokens.js";

interface ArtifactRef {
  name: string;
  sha256: string;
}

interface RecallQuery {
  /** First and last line, counted from 1. */
  from?: number;
  to?: number;
  /** Keeps lines that hold this text, in any letter case. `|` separates alternatives. */
  pattern?: string;
  maxTokens?: number;
}

interface ArtifactStoreOptions {
  /** Applied to all text before it is stored, to keep secrets out. */
  redact?: (text: string) => string;
}

const VALID_NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u;
const RECALL_TOKENS = 4000;

const sha256 = (content: string | Buffer): string => createHash("sha256").update(content).digest("hex");

/** A flat folder of evidence that stays out of the context until it is asked for by range or pattern. */
export class ArtifactStore {
  readonly dir: string;
  /** For text that is taken from evidence and kept elsewhere. */
  readonly redact: (text: string) => string;

  constructor(dir: string, { redact = (text) => text }: ArtifactStoreOptions = {}) {
    this.dir = dir;
    this.redact = redact;
  }

  /** Where an artifact lives, for callers that stream into it. */
  pathOf(name: string): string {
    if (!VALID_NAME.test(name)) {
      throw inputError("bad-artifact-name", `"${name}" is no artifact name: use letters, digits, ".", "_" and "-".`);
    }
    return path.join(this.dir, name);
  }

  has(name: string): boolean {
    return existsSync(this.pathOf(name));
  }

  async write(name: string, text: string): Promise<ArtifactRef> {
    const content = this.redact(text);
    await writeAtomic(this.pathOf(name), content);
    return { name, sha256: sha256(content) };
  }

  /** Stores text under a name made from its content, such as `output-3fa4c1d2.txt`. */
  add(prefix: string, text: string): Promise<ArtifactRef> {
    return this.write(`${prefix}-${sha256(text).slice(0, 8)}.txt`, text);
  }

  async read(name: string): Promise<string> {
    return readFile(this.#existing(name), "utf8");
  }

  /** A reference to the artifact as it is now. */
  async ref(name: string): Promise<ArtifactRef> {
    return { name, sha256: sha256(await readFile(this.#existing(name))) };
  }

  async verify(ref: ArtifactRef): Promise<"intact" | "missing" | "changed"> {
    if (!this.has(ref.name)) return "missing";
    return (await this.ref(ref.name)).sha256 === ref.sha256 ? "intact" : "changed";
  }

  /** Numbered lines within a token budget. A cut answer says where to go on. */
  async recall(name: string, query: RecallQuery = {}): Promise<string> {
    const { from = 1, to = Number.POSITIVE_INFINITY, maxTokens = RECALL_TOKENS } = query;
    const terms = query.pattern?.toLowerCase().split("|");
    const input = createReadStream(this.#existing(name));
    const shown: string[] = [];
    let left = maxTokens;
    let number = 0;
    try {
      for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
        if (++number > to) break;
        if (number < from || (terms && !terms.some((term) => line.toLowerCase().includes(term)))) continue;
        const row = `${number}\t${this.redact(stripVTControlCharacters(line))}`;
        if (estimateTokens(row) > left && shown.length > 0) {
          shown.push(`[more: recall from line ${number}]`);
          break;
        }
        shown.push(estimateTokens(row) > left ? `${clipToTokens(row, left)} [line cut]` : row);
        left -= estimateTokens(row);
      }
    } finally {
      input.destroy();
    }
    return shown.length > 0 ? shown.join("\n") : `No line of ${name} fits that range and pattern.`;
  }

  #existing(name: string): string {
    if (!this.has(name)) throw inputError("missing-artifact", `There is no artifact named ${name}.`);
    return this.pathOf(name);
  }
}
