import type { Callers, Hit, SymbolQuery } from "../common/types.js";
import { wordArgs } from "../files/ripgrep.js";
import { scopeOf } from "../files/scope.js";
import { type Declared, definitionOf, type Snapshot } from "../files/snapshot.js";
import { calledAs, findByName, findReferences, type Reference } from "./references.js";
import { type Candidates, findDeclared } from "./symbols.js";
import { looksLikeDefinition, unparsedMentions } from "./text-fallback.js";

interface Lookup extends Candidates {
  /** The parsed definitions, then the likely ones in other languages. */
  definitions: Hit[];
}

export async function lookUp(snapshot: Snapshot, query: SymbolQuery): Promise<Lookup> {
  const { files, declared } = await findDeclared(snapshot, query);
  const { includes } = await scopeOf(snapshot, query.path);
  const unparsed = await unparsedMentions(snapshot, query.name, files.filter(includes));
  const definitions = [
    ...declared.map(definitionOf),
    ...unparsed.filter((hit) => looksLikeDefinition(hit, query.name)),
  ];
  return { files, declared, definitions };
}

/** What stands in for calls in the files that are not parsed. */
export async function textCalls(snapshot: Snapshot, { name }: SymbolQuery, { files }: Lookup): Promise<Hit[]> {
  return (await unparsedMentions(snapshot, name, files)).filter((hit) => !looksLikeDefinition(hit, name));
}

/** `files` saves a search when the files that hold the symbols' names are known. */
export async function referencesTo(snapshot: Snapshot, symbols: Declared[], files?: string[]): Promise<Reference[]> {
  const targets = symbols.map(calledAs);
  if (targets.length === 0) return [];
  // An anonymous default export has no name to search for: its importers are found by the name of its file.
  const named = targets.filter(({ symbol }) => symbol.name !== "default" || symbol.owner !== undefined);
  const names = [...new Set(named.map(({ symbol }) => symbol.name))];
  const known = targets.every((target, index) => target === symbols[index]) ? files : undefined;
  return findReferences(
    snapshot,
    targets,
    names.length === 0 ? [] : (known ?? (await snapshot.filesMatching(wordArgs(names)))),
  );
}

export function directReferences(
  snapshot: Snapshot,
  query: SymbolQuery,
  { declared, files }: Lookup,
): Promise<Reference[]> {
  return declared.length > 0 ? referencesTo(snapshot, declared, files) : findByName(snapshot, query.qualified, files);
}

export async function findCallers(snapshot: Snapshot, query: SymbolQuery): Promise<Callers> {
  const lookup = await lookUp(snapshot, query);
  const references = await directReferences(snapshot, query, lookup);
  const hits = (call: boolean): Hit[] =>
    references.filter((reference) => reference.call === call).map(({ hit }) => hit);
  return {
    definitions: lookup.definitions,
    calls: [...hits(true), ...(await textCalls(snapshot, query, lookup))],
    uses: hits(false),
  };
}
