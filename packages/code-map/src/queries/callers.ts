import type { Callers, Hit, SymbolQuery } from "../common/types.js";
import { wordArgs } from "../files/ripgrep.js";
import { scopeOf } from "../files/scope.js";
import { type Declared, definitionOf, type Snapshot } from "../files/snapshot.js";
import { filesToTrace } from "./limits.js";
import { calledAs, findByName, findReferences, type Reference } from "./references.js";
import { type Candidates, findDeclared } from "./symbols.js";
import { asHit, mentionsAmong, unparsedMentions } from "./text-fallback.js";

interface Lookup extends Candidates {
  /** The parsed definitions, then the likely ones in other languages. */
  definitions: Hit[];
  /** The files that hold the name but are not among `files`, there being too many to parse. */
  untraced: Set<string>;
}

export async function lookUp(snapshot: Snapshot, query: SymbolQuery): Promise<Lookup> {
  const { files: holding, declared } = await findDeclared(snapshot, query);
  const hasNoParser = (file: string): boolean => !snapshot.languageOf(file);
  const unparsable = holding.filter(hasNoParser);
  const files = [
    ...filesToTrace(
      holding.filter((file) => !hasNoParser(file)),
      declared[0]?.in.file,
    ),
    ...filesToTrace(unparsable),
  ];
  const traced = new Set(files);
  const untraced = new Set(holding.filter((file) => !traced.has(file)));
  const { includes } = await scopeOf(snapshot, query.path);
  const unparsed = [
    ...(await unparsedMentions(snapshot, query.name, files.filter(includes))),
    ...(await mentionsAmong(
      snapshot,
      query.name,
      new Set(unparsable.filter((file) => untraced.has(file) && includes(file))),
    )),
  ];
  const definitions = [...declared.map(definitionOf), ...unparsed.filter(({ defines }) => defines).map(asHit)];
  return { files, declared, definitions, untraced };
}

/** What stands in for calls in the files that are not parsed. */
export async function textCalls(
  snapshot: Snapshot,
  { name }: SymbolQuery,
  { files, untraced }: Lookup,
): Promise<Hit[]> {
  const mentions = [
    ...(await unparsedMentions(snapshot, name, files)),
    ...(await mentionsAmong(snapshot, name, untraced)),
  ];
  return mentions.filter(({ defines }) => !defines).map(asHit);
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
    names.length === 0
      ? []
      : (known ?? filesToTrace(await snapshot.filesMatching(wordArgs(names)), targets[0]?.in.file)),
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
  const mentions = await textCalls(snapshot, query, lookup);
  const isCall = ({ text, textOnly }: Hit): boolean => textOnly ?? text.includes(`${query.name}(`);
  return {
    definitions: lookup.definitions,
    calls: [...hits(true), ...mentions.filter(isCall)],
    uses: [...hits(false), ...mentions.filter((hit) => !isCall(hit))],
    ...(lookup.untraced.size > 0 && { untraced: lookup.untraced.size }),
  };
}
