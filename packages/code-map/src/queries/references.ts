import { dirname } from "node:path/posix";
import { groupBy } from "../common/group-by.js";
import type { Call } from "../common/types.js";
import { byPlace, wordArgs } from "../files/ripgrep.js";
import { type Declared, hitAt, type ParsedFile, type Snapshot } from "../files/snapshot.js";
import { CALL, type Chain, isFunction, lastName, specifierOf } from "../parse/facts.js";
import { type ReferenceFact, referencesNamed } from "../parse/reference-table.js";
import { filesToTrace } from "./limits.js";
import { declaredAt, identity, isDeclared, isExternal, isModule, Resolver, type Value } from "./resolver.js";
import { declaredIn } from "./symbols.js";

const CONSTRUCTOR = /^(constructor|__init__)$/;

export interface Reference {
  in: ParsedFile;
  name: string;
  hit: Call;
  call: boolean;
}

interface Verdict {
  target?: Declared;
  byName: boolean;
}

/** A constructor is called by the name of its class. */
export function calledAs(declared: Declared): Declared {
  return (CONSTRUCTOR.test(declared.symbol.name) && declaredAt(declared.in, declared.symbol.parent)) || declared;
}

/** Every line that calls or uses one of the targets. `files` are those that hold the targets' names. */
export async function findReferences(snapshot: Snapshot, targets: Declared[], files: string[]): Promise<Reference[]> {
  const byName = groupBy(targets, ({ symbol }) => symbol.name);
  const byIdentity = new Map(targets.map((target) => [identity(target), target]));
  const mentioning = await snapshot.parseAll(new Set([...targets.map((target) => target.in.file), ...files]));
  const resolver = new Resolver(
    snapshot,
    declaredIn(mentioning, ({ name }) => byName.has(name)),
  );
  const { candidates, names } = await followRenames(snapshot, resolver, mentioning, byIdentity);
  const lineages = new Map<string, Set<string>>();
  const lineage = async (member: Declared): Promise<Set<string>> => {
    const known = lineages.get(identity(member)) ?? (await resolver.lineage(member));
    lineages.set(identity(member), known);
    return known;
  };

  async function judge(file: ParsedFile, reference: ReferenceFact, value: Value): Promise<Verdict | undefined> {
    const own = isDeclared(value) && byIdentity.get(identity(value));
    if (own) return { target: own, byName: false };
    const namesakes = (byName.get(reference.original) ?? byName.get(reference.name) ?? []).filter(
      (target) => target.in.language === file.language,
    );
    // What is called is no module, though in Rust it may share the name of one.
    if (!value || (isModule(value) && reference.call)) {
      return guess(namesakes.filter((target) => mayMean(file, reference, target)));
    }
    if (isExternal(value)) return guess(namesakes.filter((target) => extendsLibraryType(reference, target)));
    if (!isDeclared(value)) return undefined;
    const variant = namesakes.find((target) => arePlatformVariants(value, target));
    if (variant) return { target: variant, byName: false };
    if (value.symbol.owner === undefined) return undefined;
    const members = namesakes.filter(({ symbol }) => symbol.owner !== undefined);
    const theirs = await lineage(value);
    const related: Declared[] = [];
    for (const target of members) {
      const ours = await lineage(target);
      // A call of the method that the target overrides may run the target.
      if (ours.has(identity(value))) return { target, byName: false };
      const isSibling = [...ours].some((id) => theirs.has(id)) || (theirs.size > 1 && isInLiteral(target));
      if (!isPrivateTo(file, target) && (isSibling || mayStandFor(value, target))) related.push(target);
    }
    return guess(related);
  }

  const found: Reference[] = [];
  for (const file of candidates) {
    for (const reference of referencesNamed(file.facts.references, names)) {
      const verdict = await judge(file, reference, await resolver.target(file, reference.chain));
      if (verdict) found.push(...toReferences(file, reference, verdict));
    }
  }
  return oneForEachLine(
    found.filter(({ hit, call }) => call || hit.file !== hit.target?.file || hit.line !== hit.target.line),
  );
}

/** For a name that the project does not define, such as a library's function. */
export async function findByName(snapshot: Snapshot, qualified: string, files: string[]): Promise<Reference[]> {
  const [name = "", receiver] = qualified.split(".").reverse();
  const found = (await snapshot.parseAll(files)).flatMap((file) =>
    referencesNamed(file.facts.references, [name])
      .flatMap((reference) => toReferences(file, reference, { byName: true }))
      .filter(({ hit }) => !receiver || hit.text.includes(receiver)),
  );
  return oneForEachLine(found);
}

function guess(possible: Declared[]): Verdict | undefined {
  if (possible.length === 0) return undefined;
  return { target: new Set(possible.map(identity)).size === 1 ? possible[0] : undefined, byName: true };
}

const isPrivateTo = (file: ParsedFile, target: Declared): boolean =>
  !target.symbol.public && target.in.file !== file.file && !file.language.exportsTopLevel;

/** Whether a reference that could not be traced has the shape of one to the target. */
function mayMean(file: ParsedFile, { chain, call }: ReferenceFact, target: Declared): boolean {
  const { owner, parent } = target.symbol;
  const isBare = chain.length === 1;
  const isImport = chain.length <= 2 && specifierOf(chain) !== undefined;
  // A method need not be called where it is named: it may be passed on as a callback.
  if (owner !== undefined) return !isBare && !isImport && !isPrivateTo(file, target);
  if (isImport) return parent === undefined;
  if (isBare) return (call || isFunction(target.symbol)) && parent === undefined;
  if (!call) return false;
  if (file.language.detachedMethods) return mayBeModule(chain.slice(0, -1));
  // `x.name()` reaches a plain function only if a module or an object that holds it was passed around.
  return (
    target.symbol.public ||
    referencesNamed(target.in.facts.references, [target.symbol.name]).some((use) => !use.call && use.chain.length === 1)
  );
}

/** In Go and Rust only a module stands before a plain function. A local name, a call's result or a type is none. */
function mayBeModule(chain: Chain): boolean {
  return (
    typeof chain[0] === "string" && chain[0] !== "?" && !chain.includes(CALL) && !/^\p{Lu}/u.test(`${chain.at(-1)}`)
  );
}

/** As with `impl Shout for String`. */
function extendsLibraryType({ chain }: ReferenceFact, { in: file, symbol }: Declared): boolean {
  const block = declaredAt(file, symbol.parent)?.symbol;
  return block?.kind === "impl" && Boolean(block.bases?.length) && chain.includes(block.name);
}

function arePlatformVariants(a: Declared, b: Declared): boolean {
  const place = ({ in: { file }, symbol }: Declared): string => `${dirname(file)}\0${symbol.qualified}`;
  return Boolean(a.in.language.folderIsModule) && a.in.file !== b.in.file && place(a) === place(b);
}

const ownerKind = ({ in: file, symbol }: Declared): string => declaredAt(file, symbol.parent)?.symbol.kind ?? "";
const isAbstract = (member: Declared): boolean => /interface|type/.test(ownerKind(member));

/** An object literal does not say which interface it meets. */
const isInLiteral = (member: Declared): boolean =>
  !member.in.language.exportsTopLevel && !/class|interface|type|module/.test(ownerKind(member));

/** Nor need a class, in a language where having the methods is enough. */
const mayStandFor = (member: Declared, target: Declared): boolean =>
  isAbstract(member) ? !isAbstract(target) : isAbstract(target) && ownerKind(member) !== "class";

/** Adds the files that reach a target under another name: `export { a as b }`, or a default export. */
async function followRenames(
  snapshot: Snapshot,
  resolver: Resolver,
  mentioning: ParsedFile[],
  targets: Map<string, Declared>,
): Promise<{ candidates: ParsedFile[]; names: Set<string> }> {
  const names = new Set([...targets.values()].map(({ symbol }) => symbol.name));
  const candidates = new Map(mentioning.map((file) => [file.file, file]));
  for (let fresh = mentioning; fresh.length > 0; ) {
    const patterns: string[] = [];
    for (const file of fresh) {
      for (const [name, chain] of file.facts.exports) {
        if ((name !== "default" && names.has(name)) || !names.has(lastName(file.facts.symbols, chain))) continue;
        const value = await resolver.target(file, chain);
        if (!isDeclared(value) || !targets.has(identity(value))) continue;
        names.add(name);
        const importers = name === "default" && (await file.language.importPattern?.(file.file, snapshot));
        patterns.push(...(importers ? [`--regexp=${importers}`] : wordArgs([name])));
      }
    }
    const files = patterns.length > 0 ? await snapshot.filesMatching(patterns) : [];
    fresh = await snapshot.parseAll(
      filesToTrace(
        files.filter((file) => !candidates.has(file)),
        fresh[0]?.file,
      ),
    );
    for (const file of fresh) candidates.set(file.file, file);
  }
  return { candidates: [...candidates.values()], names };
}

function toReferences(
  file: ParsedFile,
  { name, lines, call }: ReferenceFact,
  { target, byName }: Verdict,
): Reference[] {
  const place = target && { file: target.in.file, line: target.symbol.line, symbol: target.symbol.qualified };
  return lines.map((line) => ({
    in: file,
    name,
    call,
    hit: { ...hitAt(file, line, name), ...(byName && { byName }), target: place },
  }));
}

/** Of several references on a line, keeps the strongest. */
function oneForEachLine(references: Reference[]): Reference[] {
  const weakness = ({ call, hit }: Reference): number => (call ? 0 : 2) + (hit.byName ? 1 : 0);
  const sorted = references.toSorted((a, b) => byPlace(a.hit, b.hit) || weakness(a) - weakness(b));
  return sorted.filter(({ hit }, index) => index === 0 || byPlace(hit, sorted[index - 1]?.hit ?? hit) !== 0);
}
