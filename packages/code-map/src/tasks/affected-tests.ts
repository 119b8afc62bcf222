import { hasTestName } from "@devflow/core/test-files";
import { estimateTokens } from "@devflow/core/tokens";
import type { ParsedFile, Snapshot } from "../files/snapshot.js";
import { stemOf } from "../languages/syntax.js";
import type { Chain } from "../parse/facts.js";
import { referencesNamed } from "../parse/reference-table.js";
import type { CodeMap } from "../queries/code-map.js";
import { filesToTrace } from "../queries/limits.js";
import { isDeclared, isModule, Resolver } from "../queries/resolver.js";
import { holdsTests } from "../queries/tests.js";

const MAX_DEPTH = 4;
/** A file that this many others import is used everywhere, and the walk would only list the whole suite. */
const MAX_FILES_PER_LEVEL = 60;
const TEST_AFFIX = /^test_|^Test(?=[A-Z])|[._-](tests?|spec)$|(Tests?|IT|Spec)$/;

/** The test files that a change to these files may affect, nearest first: changed, named after one, then by import. */
export async function affectedTests(map: CodeMap, files: string[], budget = 600): Promise<string[]> {
  const snapshot = map.snapshot();
  const stems = new Set(files.filter((file) => snapshot.isCode(file)).map(stemOf));
  const namesakes = (await snapshot.files()).filter(
    (file) =>
      hasTestName(file) &&
      stems.has(stemOf(file).replace(TEST_AFFIX, "")) &&
      !/^(index|mod|lib|main|__init__)\b/.test(stemOf(file)),
  );
  const reached = new Set(files.map((file) => snapshot.source(file)?.file ?? file));
  const ordered = [...reached, ...namesakes];
  let frontier = [...reached];
  for (
    let depth = 0;
    depth < MAX_DEPTH && frontier.length > 0 && (depth === 0 || frontier.length <= MAX_FILES_PER_LEVEL);
    depth++
  ) {
    frontier = await importersOf(snapshot, frontier.slice(0, MAX_FILES_PER_LEVEL), reached);
    for (const file of frontier) {
      reached.add(file);
      ordered.push(file);
    }
    frontier = frontier.filter((file) => !hasTestName(file));
  }
  let left = budget;
  return [...new Set(ordered)].filter((file) => {
    const source = left > 0 && snapshot.isCode(file) ? snapshot.source(file) : undefined;
    if (!source || !holdsTests(source)) return false;
    left -= estimateTokens(`${file}\n`);
    return left >= 0;
  });
}

async function importersOf(snapshot: Snapshot, files: string[], skipped: Set<string>): Promise<string[]> {
  const patterns = await Promise.all(files.map((file) => snapshot.languageOf(file)?.importPattern?.(file, snapshot)));
  const args = [...new Set(patterns)].flatMap((pattern) => (pattern ? `--regexp=${pattern}` : []));
  const candidates = args.length > 0 ? await snapshot.filesMatching(args) : [];
  const resolver = new Resolver(snapshot);
  const wanted = new Set(files);
  const names = new Set((await snapshot.parseAll(files)).flatMap(({ facts }) => facts.exports.map(([name]) => name)));

  async function reachesWanted(file: ParsedFile, chain: Chain): Promise<boolean> {
    const value = await resolver.resolve(file, chain);
    if (isDeclared(value) && wanted.has(value.in.file)) return true;
    // A package of many files is judged by the names taken from it.
    if (isModule(value) && value.files.length === 1 && wanted.has(value.files[0] ?? "")) return true;
    return chain.length > 1 && reachesWanted(file, chain.slice(0, -1));
  }

  async function dependsOnWanted(file: ParsedFile): Promise<boolean> {
    const { imports, wildcards, references } = file.facts;
    // Within a Go or Java package there are no imports, only names.
    const named = wildcards.length > 0 ? referencesNamed(references, names).map(({ chain }) => chain) : [];
    for (const chain of [...imports, ...named]) if (await reachesWanted(file, chain)) return true;
    return false;
  }

  const fresh = candidates.filter((candidate) => !skipped.has(candidate));
  const traced = new Set(filesToTrace(fresh, files[0]));
  const importers: string[] = [];
  for (const file of await snapshot.parseAll(traced)) {
    if (await dependsOnWanted(file)) importers.push(file.file);
  }
  // A test that there was no time to trace is kept: one too many does less harm than one missed.
  return [...importers, ...fresh.filter((file) => !traced.has(file) && hasTestName(file))];
}
