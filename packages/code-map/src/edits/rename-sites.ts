import { inputError } from "@devflow/core/errors";
import { matchLines, wordArgs } from "../files/ripgrep.js";
import type { Declared, ParsedFile, Snapshot } from "../files/snapshot.js";
import { extensionOf } from "../languages/index.js";
import { stemOf } from "../languages/syntax.js";
import { lastName } from "../parse/facts.js";
import type { Occurrence } from "../parse/occurrences.js";
import type { Role } from "../parse/trace.js";
import type { CodeMap } from "../queries/code-map.js";
import { MAX_TRACED_FILES } from "../queries/limits.js";
import { declaredAt, identity, isDeclared, isModule, Resolver, type Value } from "../queries/resolver.js";
import { declaredIn, findDeclared, parseSymbolQuery } from "../queries/symbols.js";

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
const MAX_PLACES_LISTED = 12;

export interface Rename {
  name: string;
  /** `name` stands at `column`, an index into the line, and `text` takes its place. */
  sites: { file: string; line: number; column: number; text: string }[];
  /** The `path:line` of comments, strings and documents that hold the word. They are no sites. */
  mentions: string[];
}

type Decision = "rename" | "keep" | "unsure";

/** Every place to change in order to rename a symbol. It throws unless each use of the word in code is accounted for. */
export async function renameSites(map: CodeMap, symbol: string, newName: string): Promise<Rename> {
  const snapshot = map.snapshot();
  const { target, files } = await oneDefinition(snapshot, symbol);
  const { name } = target.symbol;
  const refuse = (reason: string, places: string[] = []): Error =>
    inputError("unsure-rename", `Cannot rename ${name}: ${reason}${listed(places)}. Edit each place instead.`);
  if (!IDENTIFIER.test(newName) || newName === name) throw inputError("bad-name", `"${newName}" is no new name.`);
  if (!IDENTIFIER.test(name) || /^(default|constructor|__\w+__)$/.test(name))
    throw refuse("it is not used by this name");
  if (files.length > MAX_TRACED_FILES) throw refuse(`it is in ${files.length} files`);

  const resolver = new Resolver(
    snapshot,
    declaredIn(await snapshot.parseAll(files), (other) => other.name === name),
  );
  const rename: Rename = { name, sites: [], mentions: [] };
  const unsure: string[] = [];
  for (const file of new Set([target.in.file, ...files])) {
    const parsed = await snapshot.parsed(file);
    const occurrences = parsed && (await occurrencesOf(parsed, name));
    if (!parsed || !occurrences) {
      unsure.push(file);
      continue;
    }
    for (const { line, column, role } of occurrences) {
      if (role.is === "prose") rename.mentions.push(`${file}:${line}`);
      const decision = parsed.language === target.in.language ? await decide(resolver, target, parsed, role) : "keep";
      const text = role.is === "reference" && role.isShorthand ? `${name}: ${newName}` : newName;
      if (decision === "rename") rename.sites.push({ file, line, column, text });
      else if (decision === "unsure") unsure.push(`${file}:${line}`);
    }
  }
  if (unsure.length > 0) throw refuse("these may or may not be uses of it", unsure);
  const clashes = await clashesWith(snapshot, target, newName, new Set(rename.sites.map(({ file }) => file)));
  if (clashes.length > 0) throw refuse(`${newName} is already in use`, clashes);
  for (const { file, line } of await matchLines(snapshot.scan(), wordArgs([name]))) {
    if (!snapshot.isCode(file) && snapshot.allows(file)) rename.mentions.push(`${file}:${line}`);
  }
  return { ...rename, mentions: [...new Set(rename.mentions)] };
}

function listed(places: string[]): string {
  const unique = [...new Set(places)];
  const more = unique.length > MAX_PLACES_LISTED ? ` and ${unique.length - MAX_PLACES_LISTED} more` : "";
  return unique.length > 0 ? ` (${unique.slice(0, MAX_PLACES_LISTED).join(", ")}${more})` : "";
}

async function oneDefinition(snapshot: Snapshot, symbol: string): Promise<{ target: Declared; files: string[] }> {
  const query = await parseSymbolQuery(snapshot, symbol);
  const { declared, files } = await findDeclared(snapshot, query);
  const exact = declared.filter((other) => other.symbol.qualified === query.qualified);
  const meant = query.path && exact.length > 0 ? exact : declared;
  const [target] = meant;
  if (!target) throw inputError("no-symbol", `No parsed file defines ${symbol}.`);
  if (new Set(meant.map(identity)).size === 1) return { target, files };
  const places = meant.map((other) => `${other.in.file}:${other.symbol.line}`);
  throw inputError("ambiguous-symbol", `${symbol} is defined more than once${listed(places)}.`);
}

async function occurrencesOf({ file, language, source }: ParsedFile, name: string): Promise<Occurrence[] | undefined> {
  const { parseOccurrences } = await import("../parse/parser.js");
  const grammar = language.grammars[extensionOf(file)];
  return grammar && parseOccurrences(language, grammar(), source.text, name);
}

async function decide(resolver: Resolver, target: Declared, file: ParsedFile, role: Role): Promise<Decision> {
  const { name, owner } = target.symbol;
  const byValue = (value: Value): Decision => {
    if (isDeclared(value)) return identity(value) === identity(target) ? "rename" : byNamesake(value, target);
    return value ? "keep" : "unsure";
  };
  switch (role.is) {
    case "definition":
      return byValue(declaredAt(file, role.symbol));
    case "export": {
      const chain = file.facts.exports.find(([key]) => key === name)?.[1];
      if (!chain || lastName(file.facts.symbols, chain) !== name) return "unsure";
      return byValue(await resolver.resolve(file, chain));
    }
    case "reference": {
      // A file may give anything this name as it imports it.
      if (lastName(file.facts.symbols, role.chain) !== name) return owner === undefined ? "keep" : "unsure";
      const value = await resolver.resolve(file, role.chain);
      // In Rust a function may share the name of its module.
      return isModule(value) && value.files.includes(target.in.file) && file.language.detachedMethods
        ? "unsure"
        : byValue(value);
    }
    // A key or a keyword argument may well be a member.
    case "local":
      return owner === undefined ? "keep" : "unsure";
    case "prose":
      return "keep";
    case "unknown":
      return "unsure";
  }
}

/** Another symbol of the same name may have to change with the target, as an override or a declaration file does. */
function byNamesake({ in: { file, language }, symbol }: Declared, target: Declared): Decision {
  const isSameFile = file === target.in.file;
  if (symbol.kind === "impl") return isSameFile && target.symbol.owner === undefined ? "rename" : "unsure";
  const areMembers = symbol.owner !== undefined && target.symbol.owner !== undefined;
  const isConstructor = symbol.owner === symbol.name;
  const isVariant =
    symbol.qualified === target.symbol.qualified &&
    folderOf(file) === folderOf(target.in.file) &&
    (language.folderIsModule || (!isSameFile && stemOf(file) === stemOf(target.in.file)));
  return areMembers || isConstructor || isVariant ? "unsure" : "keep";
}

const folderOf = (file: string): string => file.slice(0, file.lastIndexOf("/") + 1);

/** The places where the new name could hide, or be hidden by, what has that name already. */
async function clashesWith(snapshot: Snapshot, target: Declared, name: string, edited: Set<string>): Promise<string[]> {
  const { language, file: home } = target.in;
  const places: string[] = [];
  for (const file of (await snapshot.filesMatching(wordArgs([name]))).slice(0, MAX_TRACED_FILES)) {
    const parsed = await snapshot.parsed(file);
    if (parsed?.language !== language) continue;
    const sharesScope = language.folderIsModule && folderOf(file) === folderOf(home);
    const taken = edited.has(file)
      ? (await occurrencesOf(parsed, name))?.filter(({ role }) => role.is !== "prose")
      : parsed.facts.symbols.filter(
          (other) =>
            other.name === name &&
            (target.symbol.owner === undefined ? sharesScope && other.owner === undefined : other.owner !== undefined),
        );
    for (const { line } of taken ?? []) places.push(`${file}:${line}`);
  }
  return places;
}
