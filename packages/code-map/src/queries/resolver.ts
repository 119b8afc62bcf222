import { dirname } from "node:path/posix";
import { groupBy } from "../common/group-by.js";
import type { Declared, ParsedFile, Snapshot } from "../files/snapshot.js";
import { CALL, type Chain, isFunction, isValue, specifierOf } from "../parse/facts.js";
import type { ModuleFiles } from "../parse/language.js";

const MAX_DEPTH = 40;

interface Module {
  specifier: string;
  from: ParsedFile;
  files: string[];
}

/** Something in a library. Its members are too, as far as `reach` steps; past that it may hand back our own values. */
interface External {
  reach: number;
}

/** `undefined` is a value that could not be traced. */
export type Value = Declared | Module | External | undefined;

export const isDeclared = (value: Value): value is Declared => value !== undefined && "symbol" in value;
export const isExternal = (value: Value): value is External => value !== undefined && "reach" in value;
export const isModule = (value: Value): value is Module => value !== undefined && "files" in value;

/** Overloads, and a type merged with a value, are one symbol. */
export function identity({ in: { file }, symbol }: Declared): string {
  return `${file}\0${symbol.parent}\0${symbol.scope}\0${symbol.qualified}`;
}

/** Follows a chain through imports, members and declared types, reading only the files on its way. */
export class Resolver {
  readonly #snapshot: Snapshot;
  readonly #known: Declared[];
  readonly #answers = new Map<string, Value>();
  #depth = 0;

  /** `known` are symbols the query has met, among which to look for methods written apart from their type. */
  constructor(snapshot: Snapshot, known: Declared[] = []) {
    this.#snapshot = snapshot;
    this.#known = known;
  }

  /** Call one at a time: a question that is still open counts as a cycle. */
  resolve(from: ParsedFile, chain: Chain): Promise<Value> {
    return this.#once(`chain ${from.file}\0${chain.join("\0")}`, async () => {
      const last = chain.at(-1);
      if (chain.length > 1)
        return this.#step(await this.resolve(from, chain.slice(0, -1)), String(last), chain.length === 2);
      if (typeof last !== "string") return declaredAt(from, last);
      const specifier = specifierOf(chain);
      if (specifier !== undefined) return this.#module(specifier, from);
      return last === "?" ? undefined : this.#freeName(from, last);
    });
  }

  /** What a call or a use of the chain reaches. */
  async target(from: ParsedFile, chain: Chain): Promise<Value> {
    const value = await this.resolve(from, chain);
    return isModule(value) ? ((await this.#exported(value, "default")) ?? value) : value;
  }

  /** The member, and those of the same name in everything its type extends or implements. */
  async lineage(member: Declared): Promise<Set<string>> {
    const found = new Set([identity(member)]);
    const owner = declaredAt(member.in, member.symbol.parent);
    for (const type of owner ? await this.#ancestry(owner) : []) {
      const inherited = ownMember(type, member.symbol.name);
      if (inherited) found.add(identity(inherited));
    }
    return found;
  }

  async #once(key: string, compute: () => Promise<Value>): Promise<Value> {
    if (this.#answers.has(key) || this.#depth > MAX_DEPTH) return this.#answers.get(key);
    this.#answers.set(key, undefined);
    this.#depth++;
    const value = await compute();
    this.#depth--;
    this.#answers.set(key, value);
    return value;
  }

  async #module(specifier: string, from: ParsedFile): Promise<Value> {
    const files = await this.#snapshot.once(`module ${from.file}\0${specifier}`, (): Promise<ModuleFiles> | undefined =>
      from.language.resolveModule?.(specifier, from.file, this.#snapshot),
    );
    return files === "external" ? { reach: 2 } : files && { specifier, from, files };
  }

  async #freeName(from: ParsedFile, name: string): Promise<Value> {
    for (const wildcard of from.facts.wildcards) {
      const source = await this.resolve(from, wildcard);
      const value = isExternal(source) ? undefined : await this.#step(source, name);
      if (value) return value;
    }
    return from.language.builtIns?.has(name) ? { reach: 1 } : undefined;
  }

  async #step(value: Value, name: string, followsHead = false): Promise<Value> {
    if (isExternal(value)) {
      if (name === CALL) return followsHead && value.reach === 1 ? value : undefined;
      return name === "default" ? value : value.reach > 0 ? { reach: value.reach - 1 } : undefined;
    }
    if (isModule(value)) {
      const whole = (): Promise<Value> => this.#exported(value, "default");
      // A CommonJS module is its own default export, and the other way round.
      if (name === "default") return (await whole()) ?? value;
      return (
        (name === CALL ? undefined : await this.#exported(value, name)) ?? this.#stepIfDeclared(await whole(), name)
      );
    }
    if (!value) return undefined;
    const { symbol } = value;
    const typed = (): Promise<Value> | undefined => symbol.type && this.resolve(value.in, symbol.type);
    if (name === CALL && !isValue(symbol)) return isFunction(symbol) ? typed() : value;
    return this.#once(`member ${identity(value)}\0${name}`, async () => {
      const member = name === CALL ? undefined : await this.#member(value, name);
      return member ?? (isValue(symbol) ? this.#step(await typed(), name) : undefined);
    });
  }

  async #stepIfDeclared(value: Value, name: string): Promise<Value> {
    return isDeclared(value) ? this.#step(value, name) : undefined;
  }

  #exported({ specifier, from, files }: Module, name: string): Promise<Value> {
    return this.#once(
      `export ${files[0]}\0${files.length}\0${files.length > 0 ? "" : specifier}\0${name}`,
      async () => {
        for (const file of files.length > 1 ? ownFileFirst(files, name) : files) {
          const value = await this.#exportedBy(file, name);
          if (value) return value;
        }
        return undefined;
      },
    ).then((value) => {
      const child = value || name === "default" ? undefined : from.language.submodule?.(specifier, name);
      return child ? this.#module(child, from) : value;
    });
  }

  async #exportedBy(file: string, name: string): Promise<Value> {
    const { forwarding, exportsTopLevel } = this.#snapshot.languageOf(file) ?? {};
    if (name === "default" && exportsTopLevel) return undefined;
    const mayExport =
      name === "default" ||
      this.#snapshot.source(file)?.bytes.includes(name) ||
      this.#snapshot.once(`forwards ${file}`, () => forwarding?.test(this.#snapshot.text(file) ?? ""));
    const parsed = mayExport && (await this.#snapshot.parsed(file));
    if (!parsed) return undefined;
    const chain = this.#snapshot.once(`exports ${file}`, () => new Map(parsed.facts.exports)).get(name);
    if (chain) return this.resolve(parsed, chain);
    for (const forward of name === "default" ? [] : parsed.facts.forwards) {
      const source = await this.resolve(parsed, forward);
      const value = isExternal(source) ? undefined : await this.#step(source, name);
      if (value) return value;
    }
    return undefined;
  }

  async #member(type: Declared, name: string): Promise<Value> {
    for (const owner of await this.#ancestry(type)) {
      const member = ownMember(owner, name) ?? this.#detachedMember(owner, name);
      if (member) return member;
    }
    return undefined;
  }

  /** Go and Rust put a type's methods in any file, under the type's name. */
  #detachedMember({ in: { file, language }, symbol }: Declared, name: string): Declared | undefined {
    if (!language.detachedMethods) return undefined;
    const methods = this.#known.filter((known) => known.symbol.name === name && known.symbol.owner === symbol.name);
    return methods.find((method) => dirname(method.in.file) === dirname(file));
  }

  async #ancestry(type: Declared): Promise<Declared[]> {
    const types = new Map([[type.symbol, type]]);
    for (const current of types.values()) {
      for (const chain of current.symbol.bases ?? []) {
        const base = await this.target(current.in, chain);
        if (isDeclared(base)) types.set(base.symbol, base);
      }
    }
    return [...types.values()];
  }
}

export function declaredAt(file: ParsedFile, index: number | undefined): Declared | undefined {
  const symbol = file.facts.symbols[index ?? -1];
  return symbol && { in: file, symbol };
}

const membersByName = new WeakMap<object, Map<string, Declared["symbol"][]>>();

function ownMember({ in: file, symbol: type }: Declared, name: string): Declared | undefined {
  const { facts } = file;
  const index = membersByName.get(facts) ?? groupBy(facts.symbols, (symbol) => `${symbol.owner}.${symbol.name}`);
  membersByName.set(facts, index);
  const members = index.get(`${type.name}.${name}`) ?? [];
  const inside = members.filter(({ line }) => line >= type.from && line <= type.to);
  // Java and Rust let a field and its getter share a name.
  const symbol =
    inside.find(isFunction) ??
    members.find((member) => isFunction(member) && member.qualified === `${type.qualified}.${name}`) ??
    inside[0];
  return symbol && { in: file, symbol };
}

/** In a package of many files, `Cart` is most likely in `Cart.java`. */
function ownFileFirst(files: string[], name: string): string[] {
  return [...files.filter((file) => file.includes(`/${name}.`)), ...files];
}
