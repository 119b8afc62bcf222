import { hasTestName } from "@devflow/core/test-files";
import { groupBy } from "../common/group-by.js";
import type { Impact, SymbolQuery } from "../common/types.js";
import type { Declared, Snapshot } from "../files/snapshot.js";
import { unitAt } from "../parse/facts.js";
import { directReferences, lookUp, referencesTo, textCalls } from "./callers.js";
import { calledAs, type Reference } from "./references.js";
import { declaredAt, identity } from "./resolver.js";
import { holdsTests, isAmongTests } from "./tests.js";

const MAX_SYMBOLS_PER_STEP = 60;
const MAX_FILES_PER_STEP = 200;
/** A name that is guessed at more often than this is a common one, such as `get`, and most guesses are wrong. */
const MAX_GUESSES = 10;

export async function findImpact(snapshot: Snapshot, query: SymbolQuery, maxDepth: number): Promise<Impact> {
  const lookup = await lookUp(snapshot, query);
  const followed = new Set(lookup.declared.map(identity));
  const hasTests = (file: string): boolean =>
    lookup.untraced.has(file)
      ? hasTestName(file)
      : snapshot.once(`tests ${file}`, () => holdsTests(snapshot.open(file)));
  const mentions = await textCalls(snapshot, query, lookup);
  const reached = new Map(mentions.map((hit) => [`${hit.file}:${hit.line}`, { ...hit, depth: 1 }]));
  const tests = new Set(mentions.map(({ file }) => file).filter(hasTests));
  let references = await directReferences(snapshot, query, lookup);
  let complete = lookup.untraced.size === 0;
  for (let depth = 1; references.length > 0; depth++) {
    const likely = withoutCommonNameGuesses(references);
    complete &&= likely.size === references.length;
    const next: Declared[] = [];
    for (const reference of depth === 1 ? references : likely) {
      const { hit } = reference;
      const key = `${hit.file}:${hit.line}`;
      if (!reached.has(key)) reached.set(key, { ...hit, depth });
      const inTest = hasTests(hit.file) && isAmongTests(reference.in, hit.line);
      if (inTest) tests.add(hit.file);
      const user = inTest || !likely.has(reference) ? undefined : userOf(reference);
      if (!user || followed.has(identity(user))) continue;
      followed.add(identity(user));
      next.push(user);
    }
    const { symbols, files } = await nextStepWithinLimits(snapshot, depth < maxDepth ? next : []);
    complete &&= symbols.length === next.length;
    references = await referencesTo(snapshot, symbols, files);
  }
  return { definitions: lookup.definitions, reached: [...reached.values()], tests: [...tests].sort(), complete };
}

function withoutCommonNameGuesses(references: Reference[]): Set<Reference> {
  const guesses = groupBy(
    references.filter(({ hit }) => hit.byName),
    ({ name }) => name,
  );
  return new Set(references.filter(({ hit, name }) => !hit.byName || (guesses.get(name)?.length ?? 0) <= MAX_GUESSES));
}

/** The symbol whose own users are affected in turn. A field stands for its type. */
function userOf({ in: file, hit }: Reference): Declared | undefined {
  const symbol = unitAt(file.facts, hit.line);
  const user = symbol?.kind === "field" ? declaredAt(file, symbol.parent) : symbol && { in: file, symbol };
  return user && calledAs(user);
}

/** The symbols to follow, rarest name first, and the files that hold their names: as many as one step may parse. */
async function nextStepWithinLimits(
  snapshot: Snapshot,
  candidates: Declared[],
): Promise<{ symbols: Declared[]; files: string[] }> {
  const byName = groupBy(candidates.slice(0, MAX_SYMBOLS_PER_STEP), ({ symbol }) => symbol.name);
  const holders = byName.size > 0 ? await snapshot.filesByWord([...byName.keys()]) : new Map<string, string[]>();
  const symbols: Declared[] = [];
  let files = new Set<string>();
  for (const [name, own] of [...holders].sort(([, a], [, b]) => a.length - b.length)) {
    const more = new Set([...files, ...own]);
    if (more.size > MAX_FILES_PER_STEP) break;
    files = more;
    symbols.push(...(byName.get(name) ?? []));
  }
  return { symbols, files: [...files] };
}
