import { statSync } from "node:fs";
import path from "node:path";
import { DevflowError, inputError, messageOf } from "@devflow/core/errors";
import { confine, relativePath } from "@devflow/core/paths";
import type { Definition, Hit } from "../common/types.js";
import { extensionOf, languageOf } from "../languages/index.js";
import { words } from "../languages/syntax.js";
import type { FactCache } from "../parse/cache.js";
import { type Facts, type SymbolFact, symbolAt } from "../parse/facts.js";
import { headingsOf, isMarkdown } from "../parse/headings.js";
import type { Language, Project } from "../parse/language.js";
import {
  listFiles,
  MAX_LISTING_BYTES,
  type MatchedLine,
  matchLines,
  type Scan,
  surveyFiles,
  wordArgs,
} from "./ripgrep.js";
import { excerpt, Source } from "./source.js";
import { trackedButIgnored } from "./tracked.js";

/** Code that is searched as text when no language claims it. Prose and data are left to a text search. */
const OTHER_CODE =
  words(`astro bash c cc clj cpp cs cxx dart el erl ex exs fs gradle groovy h hpp hs jl kt kts lua m ml mm
  nim php pl pm proto ps1 r rb scala sh sol sql svelte swift tf vb vue zig zsh`).map((name) => `.${name}`);

export type Guard = (realPath: string) => string | undefined;

interface MapSettings {
  /** A real path. */
  root: string;
  languages: Language[];
  cache: FactCache;
  guard?: Guard;
}

export interface ParsedFile {
  file: string;
  source: Source;
  language: Language;
  facts: Facts;
}

/** A symbol in its file. */
export interface Declared {
  in: ParsedFile;
  symbol: SymbolFact;
}

/** The project as one query sees it. Nothing here outlives the query, which is why no answer is stale. */
export class Snapshot implements Project {
  readonly root: string;
  readonly #settings: MapSettings;
  readonly #memo = new Map<string, unknown>();
  #surveyed: string[] | undefined;
  /** Paths from ripgrep that the guard allows, which need no further check. */
  readonly #matched = new Set<string>();

  constructor(settings: MapSettings) {
    this.root = settings.root;
    this.#settings = settings;
  }

  once<T>(key: string, compute: () => T): T {
    if (!this.#memo.has(key)) this.#memo.set(key, compute());
    return this.#memo.get(key) as T;
  }

  languageOf(file: string): Language | undefined {
    return languageOf(this.#settings.languages, file);
  }

  isCode(file: string): boolean {
    return this.languageOf(file) !== undefined || OTHER_CODE.includes(extensionOf(file));
  }

  /** For paths from ripgrep, which follows no links. */
  allows(file: string): boolean {
    return !this.#settings.guard || this.once(`allows ${file}`, () => !this.#refusal(path.join(this.root, file)));
  }

  /** Any path from outside, as a real path relative to the root. Throws if it leaves the root or is guarded. */
  locate(target: string): string {
    const real = explained(target, () => confine(this.root, target));
    const reason = this.#refusal(real);
    if (reason) throw inputError("refused", `Cannot read ${target}: ${reason}`);
    return relativePath(this.root, real);
  }

  kindOf(file: string): "file" | "folder" | "other" | undefined {
    try {
      const stats = statSync(path.resolve(this.root, file), { throwIfNoEntry: false });
      return stats && (stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "other");
    } catch {
      // Too long a name, a link loop, or a file where a folder should be.
      return undefined;
    }
  }

  isFile(file: string): boolean {
    return this.once(`is ${file}`, () => this.kindOf(file) === "file");
  }

  /** Throws with the reason why the file cannot be read. */
  open(target: string): Source {
    return this.once(`source ${target}`, () => {
      const file = this.#matched.has(target) ? target : this.locate(target);
      return explained(target, () => Source.read(file, path.join(this.root, file)));
    });
  }

  source(file: string): Source | undefined {
    try {
      return this.open(file);
    } catch {
      // Among many files, one that is gone, binary or guarded is left out.
      return undefined;
    }
  }

  text(file: string): string | undefined {
    return this.source(file)?.text;
  }

  parsed(file: string): Promise<ParsedFile | undefined> {
    return this.once(`parsed ${file}`, async () => {
      const language = this.languageOf(file);
      const source = language && this.source(file);
      if (!language || !source?.isParsable) return undefined;
      const facts = await this.#settings.cache.get(language, extensionOf(file), source);
      return facts && { file: source.file, source, language, facts };
    });
  }

  /** A parsed file's symbols, or a Markdown file's sections. */
  async symbols(file: string): Promise<SymbolFact[] | undefined> {
    if (!isMarkdown(file) || this.languageOf(file)) return (await this.parsed(file))?.facts.symbols;
    return this.once(`headings ${file}`, () => headingsOf(this.source(file)?.lines ?? []));
  }

  async parseAll(files: Iterable<string>): Promise<ParsedFile[]> {
    const all: ParsedFile[] = [];
    for (const file of files) {
      const parsed = await this.parsed(file);
      if (parsed) all.push(parsed);
    }
    return all;
  }

  /** Where ripgrep is to look. */
  scan(within?: string): Scan {
    return { root: this.root, within, tracked: this.once("tracked", () => trackedButIgnored(this.root)) };
  }

  /** Every file that is not ignored, guarded ones too. */
  allFiles(): Promise<string[]> {
    return this.once("all files", () => listFiles(this.scan()));
  }

  files(): Promise<string[]> {
    return this.once("files", async () => this.#surveyed?.sort() ?? (await listFiles(this.#sourceScan())));
  }

  /** The source files that match. */
  async filesMatching(patternArgs: string[]): Promise<string[]> {
    const { matching, all } = await surveyFiles(this.#sourceScan(), patternArgs);
    this.#surveyed = all;
    const files = matching.filter((file) => this.isCode(file) && this.allows(file));
    for (const file of files) this.#matched.add(file);
    return files;
  }

  /** For each name, the source files that hold it. */
  async filesByWord(names: string[]): Promise<Map<string, string[]>> {
    const holders = new Map(names.map((name) => [name, new Set<string>()]));
    // ripgrep reports the first alternative that fits, so `a$b` must come before `a`.
    const longestFirst = names.toSorted((a, b) => b.length - a.length);
    for (const { file, text } of await this.linesMatching(["--only-matching", ...wordArgs(longestFirst)])) {
      holders.get(text.trim())?.add(file);
    }
    return new Map([...holders].map(([name, files]) => [name, [...files]]));
  }

  /** The lines of source files that match. */
  async linesMatching(patternArgs: string[]): Promise<MatchedLine[]> {
    const lines = await matchLines(this.#sourceScan(), patternArgs, MAX_LISTING_BYTES);
    return lines.filter(({ file }) => this.isCode(file) && this.allows(file));
  }

  #sourceScan(): Scan {
    const { languages } = this.#settings;
    const extensions = [...languages.flatMap(({ grammars }) => Object.keys(grammars)), ...OTHER_CODE];
    const names = [
      ...extensions.flatMap((extension) => [`*${extension}`, `*${extension.toUpperCase()}`]),
      ...languages.flatMap(({ manifests = [] }) => manifests),
    ];
    return { ...this.scan(), names };
  }

  #refusal(realPath: string): string | undefined {
    try {
      return this.#settings.guard?.(realPath);
    } catch (error) {
      return `the guard failed (${messageOf(error)})`;
    }
  }
}

/** Turns a system error, such as a link loop or a missing permission, into one about the path that was given. */
function explained<T>(target: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof DevflowError
      ? error
      : inputError("unreadable", `Cannot read ${target}: ${messageOf(error)}`, error);
  }
}

export function hitAt({ file, source, facts }: ParsedFile, line: number, focus?: string): Hit {
  return { file, line, text: excerpt(source.line(line), focus), ...enclosing(symbolAt(facts, line)) };
}

export function enclosing(symbol: SymbolFact | undefined): Pick<Hit, "symbol" | "from" | "to"> {
  return symbol ? { symbol: symbol.qualified, from: symbol.from, to: symbol.to } : {};
}

export function definitionOf({
  in: { file, source },
  symbol,
}: {
  in: Pick<ParsedFile, "file" | "source">;
  symbol: SymbolFact;
}): Definition {
  const { line, qualified, kind, from, to } = symbol;
  return { file, line, text: excerpt(source.line(line), symbol.name), symbol: qualified, kind, from, to };
}
