import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { LRUCache } from "lru-cache";
import type { Facts } from "./facts.js";
import type { Language } from "./language.js";

/** Part of every key. Raise it when `Facts` or the collector changes; a language has its own version. */
const FORMAT = 3;
const SOURCE_BYTES_IN_MEMORY = 32_000_000;
const DAY_MS = 86_400_000;
const KEPT_DAYS = 14;
const ENTRY = /^[0-9a-f]{40}\.json$/;

/** Facts by content, so that an entry is never stale. The folder, if given, lets a later process skip the parser. */
export class FactCache {
  readonly #memory = new LRUCache<string, Facts>({ maxSize: SOURCE_BYTES_IN_MEMORY });
  readonly #dir: string | undefined;
  #tidied = false;

  constructor(dir?: string) {
    this.#dir = dir;
  }

  async get(
    language: Language,
    extension: string,
    source: { bytes: Buffer; text: string },
  ): Promise<Facts | undefined> {
    const grammar = language.grammars[extension];
    const key = createHash("sha1")
      .update(`${FORMAT} ${language.name} ${language.version} ${extension}\n`)
      .update(source.bytes)
      .digest("hex");
    let facts = this.#memory.get(key) ?? this.#load(key);
    if (!facts && grammar) {
      const { parseFacts } = await import("./parser.js");
      const parsed = await parseFacts(language, grammar(), source.text);
      if (!parsed) return undefined;
      // The copy also frees the file's text, which every name would otherwise keep alive as a slice of it.
      const json = JSON.stringify(parsed);
      facts = JSON.parse(json) as Facts;
      this.#store(key, json);
    }
    this.#memory.set(key, facts, { size: source.bytes.length + 1 });
    return facts;
  }

  #load(key: string): Facts | undefined {
    try {
      return this.#dir ? (JSON.parse(readFileSync(path.join(this.#dir, `${key}.json`), "utf8")) as Facts) : undefined;
    } catch {
      // A missing or torn entry is made again.
      return undefined;
    }
  }

  #store(key: string, json: string): void {
    if (!this.#dir) return;
    try {
      if (!this.#tidied) tidy(this.#dir);
      this.#tidied = true;
      writeFileSync(path.join(this.#dir, `${key}.json`), json);
    } catch {
      // A cache that cannot be written only costs time.
    }
  }
}

/** Makes the folder and, once a day, removes old entries. */
function tidy(dir: string): void {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  const age = (name: string): number =>
    Date.now() - (statSync(path.join(dir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (age("tidied") < DAY_MS) return;
  writeFileSync(path.join(dir, "tidied"), "");
  for (const name of readdirSync(dir)) {
    if (ENTRY.test(name) && age(name) > KEPT_DAYS * DAY_MS) rmSync(path.join(dir, name), { force: true });
  }
}
