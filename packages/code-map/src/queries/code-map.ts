import { statSync } from "node:fs";
import path from "node:path";
import { inputError } from "@devflow/core/errors";
import { resolveLinks } from "@devflow/core/paths";
import type { Backend, Callees, Callers, Hit, Impact, Matches, Outline, Region, SymbolQuery } from "../common/types.js";
import { type Guard, Snapshot } from "../files/snapshot.js";
import { withBuiltIns } from "../languages/index.js";
import { FactCache } from "../parse/cache.js";
import type { Language } from "../parse/language.js";
import { askBackend } from "./backend.js";
import { findCallees } from "./callees.js";
import { findCallers, lookUp } from "./callers.js";
import { findImpact } from "./impact.js";
import { outlineOf, readTarget } from "./read.js";
import { searchFiles, searchText } from "./search.js";
import { parseSymbolQuery } from "./symbols.js";

const IMPACT_DEPTH = 3;

export interface CodeMapOptions {
  root: string;
  /** Added to the built-in languages, and preferred to them. */
  languages?: Language[];
  backend?: Backend;
  /** Returns a reason to keep a file out of every answer. A guard that throws refuses. */
  guard?: Guard;
  /** Keeps parse results between processes. By default they stay in memory. */
  cacheDir?: string;
}

export interface QueryOptions {
  /** A file, folder or glob: where to search or, for a symbol, where it is defined. */
  path?: string;
}

/** A symbol is `name`, `Class.name`, `path#name` or `path:line`. Every call sees the files as they are at that moment. */
export interface CodeMap {
  readonly root: string;
  outline(file: string): Promise<Outline>;
  definition(symbol: string, options?: QueryOptions): Promise<Hit[]>;
  callers(symbol: string, options?: QueryOptions): Promise<Callers>;
  callees(symbol: string, options?: QueryOptions): Promise<Callees>;
  impact(symbol: string, options?: QueryOptions & { depth?: number }): Promise<Impact>;
  /** A regular expression, which ignores letter case unless it has a capital. */
  search(pattern: string, options?: QueryOptions): Promise<Matches>;
  /** By folder, glob or part of a path. */
  files(pattern?: string, options?: QueryOptions): Promise<string[]>;
  /** Each target is `path`, `path:10-40`, `path:10`, `path#name` (a symbol, heading or test title) or a symbol alone. */
  read(...targets: string[]): Promise<Region[]>;
  /** The project as it is now, for this package's own functions. */
  snapshot(): Snapshot;
}

export function createCodeMap({ root: given, languages, backend, guard, cacheDir }: CodeMapOptions): CodeMap {
  const root = resolveLinks(path.resolve(given));
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw inputError("bad-root", `${given} is not a folder.`);
  const settings = { root, languages: withBuiltIns(languages), guard, cache: new FactCache(cacheDir) };
  const snapshot = (): Snapshot => new Snapshot(settings);

  function onSymbol<Options extends QueryOptions, Result>(
    answer: (now: Snapshot, query: SymbolQuery, options?: Options) => Promise<Result>,
  ): (symbol: string, options?: Options) => Promise<Result> {
    return async (symbol, options) => {
      const now = snapshot();
      return answer(now, await parseSymbolQuery(now, symbol, options?.path), options);
    };
  }

  const define = async (now: Snapshot, query: SymbolQuery): Promise<Hit[]> =>
    (await askBackend(now, backend, "definition", query)) ?? (await lookUp(now, query)).definitions;

  return {
    root,
    snapshot,
    outline: (file) => outlineOf(snapshot(), file),
    definition: onSymbol(define),
    callers: onSymbol(async (now, query) => {
      const calls = await askBackend(now, backend, "callers", query);
      return calls ? { definitions: await define(now, query), calls, uses: [] } : findCallers(now, query);
    }),
    callees: onSymbol(async (now, query) => {
      const callees = await askBackend(now, backend, "callees", query);
      return callees ? { definitions: await define(now, query), callees } : findCallees(now, query);
    }),
    impact: onSymbol((now, query, options?: QueryOptions & { depth?: number }) =>
      findImpact(now, query, options?.depth ?? IMPACT_DEPTH),
    ),
    search: (pattern, options) => searchText(snapshot(), pattern, options?.path),
    files: (pattern = "", options = {}) => searchFiles(snapshot(), pattern, options.path),
    async read(...targets): Promise<Region[]> {
      const now = snapshot();
      return (await Promise.all(targets.map((target) => readTarget(now, target)))).flat();
    },
  };
}
