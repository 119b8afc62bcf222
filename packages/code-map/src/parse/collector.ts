import type { Node } from "web-tree-sitter";
import type { SymbolKind } from "../common/types.js";
import { CALL, type Chain, type Facts, lastName, type SymbolFact, specifierOf, UNKNOWN } from "./facts.js";
import type { Language, Visitor } from "./language.js";
import { packReferences, type ReferenceFact } from "./reference-table.js";
import { Trace, type TraceResult } from "./trace.js";

const MAX_CHAIN = 12;
const LEADS_A_SYMBOL = /comment|decorator|attribute_item/;

interface Binding {
  value: Expression;
  /** Where the name starts to mean this. Definitions and imports hold for their whole scope. */
  from: number;
}

interface Scope {
  node: Node;
  end: number;
  outer?: Scope;
  names: Map<string, Binding[]>;
}

/** A chain as written, with the place that gives its first name a meaning. */
interface Expression {
  chain: Chain;
  scope: Scope;
  at: number;
}

export interface DefineOptions {
  public?: boolean;
  /** Reached through a receiver. A string names the owner when the member is not written inside it. */
  member?: boolean | string;
  /** Whether the bare name refers to it in the surrounding scope. By default, all but members. */
  bound?: boolean;
  /** A wrapper that belongs to the symbol, such as `export` or its decorators. */
  outer?: Node;
  type?: Chain;
  bases?: Chain[];
}

/** What a language's visitors report to. It tracks scopes, and at the end replaces local names by their meaning. */
export class Collector {
  readonly #language: Language;
  readonly #top: Scope;
  #scope: Scope;
  #at = 0;
  #trace: Trace<Expression> | undefined;
  /** The ends of the nodes ahead in which names are no uses, by their starts. */
  readonly #skipped = new Map<number, number>();
  #skippedUntil = 0;
  readonly #calleeEnds = new Set<number>();
  readonly #open: { index: number; end: number }[] = [];
  readonly #symbols: { fact: SymbolFact; type?: Expression; bases?: Expression[] }[] = [];
  readonly #references: { value: Expression; line: number; call: boolean }[] = [];
  readonly #imports: Expression[] = [];
  readonly #exports = new Map<string, Expression>();
  readonly #wildcards: Expression[] = [];
  readonly #forwards: Expression[] = [];

  constructor(language: Language, root: Node) {
    this.#language = language;
    this.#top = { node: root, end: Number.POSITIVE_INFINITY, names: new Map() };
    this.#scope = this.#top;
  }

  static collect(language: Language, root: Node): Facts {
    return new Collector(language, root).#walk(root);
  }

  /** The facts, and exactly where the visitors met one name. */
  static trace(language: Language, root: Node, name: string): TraceResult {
    const collector = new Collector(language, root);
    const trace = new Trace<Expression>(name);
    collector.#trace = trace;
    const facts = collector.#walk(root);
    return trace.finish(facts, expand, (value) => value.chain.length === 1 && (lookUp(value)?.from ?? -1) >= 0);
  }

  #walk(root: Node): Facts {
    const language = this.#language;
    const scopes = new Set(language.scopes);
    // Each property of a node is a call into WebAssembly, so a type is looked at once.
    const steps = new Map<number, { opensScope: boolean; visit?: Visitor }>();
    const nodes = root.descendantsOfType([...new Set([...scopes, ...Object.keys(language.visit)])]).reverse();
    for (let node = nodes.pop(); node; node = nodes.pop()) {
      const { typeId } = node;
      let step = steps.get(typeId);
      if (!step) {
        // A keyword can have the name of a node type.
        step = node.isNamed
          ? { opensScope: scopes.has(node.type), visit: language.visit[node.type] }
          : { opensScope: false };
        steps.set(typeId, step);
      }
      this.#enter(node, step.opensScope);
      step.visit?.(node, this);
    }
    return this.#finish();
  }

  /** The innermost symbol around the node being visited. */
  get enclosing(): (SymbolFact & { index: number }) | undefined {
    const index = this.#open.at(-1)?.index ?? -1;
    const fact = this.#symbols[index]?.fact;
    return fact && { ...fact, index };
  }

  get atTopLevel(): boolean {
    return this.#scope === this.#top;
  }

  /** Records a symbol and returns the chain that stands for it. */
  define(node: Node, name: Node | string | null, kind: SymbolKind, options: DefineOptions = {}): Chain {
    if (!name) return UNKNOWN;
    const { member = false, bound = !member, outer = node } = options;
    const text = typeof name === "string" ? name : name.text;
    if (typeof name !== "string") this.skip(name);
    const parent = this.enclosing;
    const owner = typeof member === "string" ? member : member ? (parent?.name ?? "") : undefined;
    const container = typeof member === "string" ? member : parent?.kind === "test" ? "" : parent?.qualified;
    const scope = (this.#scope.node.id === node.id && this.#scope.outer) || this.#scope;
    const { row, column } = outer.endPosition;
    const { from, start } = firstLines(outer);
    const fact: SymbolFact = {
      name: text,
      qualified: container && kind !== "test" ? `${container}.${text}` : text,
      kind,
      line: (typeof name === "string" ? node : name).startPosition.row + 1,
      from: Math.max(from, this.#symbols.at(-1)?.fact.from ?? 1),
      start,
      span: [outer.startIndex, outer.endIndex],
      to: column === 0 ? row : row + 1,
      parent: parent?.index,
      scope: member || scope === this.#top ? undefined : scope.end,
      owner,
      public: options.public ?? false,
    };
    const type = options.type && this.#here(options.type);
    const index = this.#symbols.push({ fact, type, bases: options.bases?.map((base) => this.#here(base)) }) - 1;
    if (typeof name !== "string") this.#trace?.definition(name, index);
    this.#open.push({ index, end: node.endIndex });
    if (bound) this.#add(scope, text, [index], -1);
    return [index];
  }

  /** Records a parameter or local variable. With `after`, the name has its old meaning until that node ends. */
  bind(name: string, value: Chain = UNKNOWN, after?: Node): void {
    this.#trace?.binding(name);
    this.#add(this.#scope, name, value, after?.endIndex ?? this.#at);
  }

  /** Records a dependency, and the local name that it gets, if any. */
  import(value: Chain, name?: string): void {
    this.#trace?.binding(name, this.#here(value));
    this.#imports.push(this.#here(value));
    if (name) this.#add(this.#scope, name, value, -1);
  }

  isImported(name: string): boolean {
    return this.#top.names.get(name)?.some(({ value }) => specifierOf(value.chain) !== undefined) ?? false;
  }

  /** Brings every name of a module into scope. */
  importAll(value: Chain): void {
    this.import(value);
    this.#wildcards.push(this.#here(value));
  }

  export(name: string, value: Chain): void {
    this.#exports.set(name, this.#here(value));
  }

  exportAll(value: Chain): void {
    this.#forwards.push(this.#here(value));
  }

  /** `callee` ends in the called name, whose line is the one reported. */
  call(value: Chain, callee: Node): void {
    this.#trace?.reference(callee, this.#here(value), true);
    this.#calleeEnds.add(callee.endIndex);
    this.#references.push({ value: this.#here(value), line: callee.endPosition.row + 1, call: true });
  }

  /** Records a name or member, unless it was already reported as a callee or lies in a skipped node. */
  use(node: Node, chainOf: (node: Node) => Chain): void {
    if (this.#at < this.#skippedUntil || this.#calleeEnds.has(node.endIndex)) return;
    const value = this.#here(chainOf(node));
    this.#trace?.reference(node, value, false);
    const isName = value.chain.length === 1;
    // Reading a local variable says nothing about any symbol.
    if (isName && (lookUp(value)?.from ?? -1) >= 0) return;
    this.#references.push({ value, line: (isName ? node.startPosition : node.endPosition).row + 1, call: false });
  }

  /** The names in this node are no uses: it is an import, a keyword argument's name, or the like. */
  skip(node: Node | null): void {
    if (!node) return;
    if (node.startIndex > this.#at) this.#skipped.set(node.startIndex, node.endIndex);
    else this.#skippedUntil = Math.max(this.#skippedUntil, node.endIndex);
  }

  #enter(node: Node, opensScope: boolean): void {
    this.#at = node.startIndex;
    this.#trace?.enter(node);
    this.#skippedUntil = Math.max(this.#skippedUntil, this.#skipped.get(this.#at) ?? 0);
    while (this.#scope.outer && this.#scope.end <= this.#at) this.#scope = this.#scope.outer;
    while ((this.#open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= this.#at) this.#open.pop();
    if (opensScope) this.#scope = { node, end: node.endIndex, outer: this.#scope, names: new Map() };
  }

  #here(chain: Chain): Expression {
    return { chain, scope: this.#scope, at: this.#at };
  }

  #add(scope: Scope, name: string, value: Chain, from: number): void {
    const bindings = scope.names.get(name) ?? [];
    // Two bindings are enough to know that a name is ambiguous.
    if (bindings.length < 2) scope.names.set(name, [...bindings, { value: this.#here(value), from }]);
  }

  #finish(): Facts {
    if (this.#language.exportsTopLevel) {
      for (const name of this.#top.names.keys()) {
        this.#exports.set(name, { chain: [name], scope: this.#top, at: Number.POSITIVE_INFINITY });
      }
    }
    const exports = [...this.#exports].map(([name, value]): [string, Chain] => [name, expand(value)]);
    const symbols = this.#symbols.map(({ fact, type, bases }) => ({
      ...fact,
      type: type && expand(type),
      bases: bases?.map((base) => expand(base)),
    }));
    for (const [, [head]] of this.#language.exportsTopLevel ? [] : exports) {
      const symbol = typeof head === "number" ? symbols[head] : undefined;
      if (symbol) symbol.public = true;
    }
    const all = (values: Expression[]): Chain[] => values.map((value) => expand(value));
    return {
      symbols,
      references: packReferences(this.#groupReferences(symbols)),
      imports: all(this.#imports),
      exports,
      wildcards: all(this.#wildcards),
      forwards: all(this.#forwards),
    };
  }

  #groupReferences(symbols: SymbolFact[]): Iterable<ReferenceFact> {
    const groups = new Map<string, ReferenceFact>();
    for (const { value, line, call } of this.#references) {
      const name = String(value.chain.at(-1));
      const expanded = expand(value);
      // Calling what a call returned, or a parameter, reaches no symbol by name.
      if (expanded.at(-1) === CALL || expanded.at(-1) === "?") continue;
      const chain = expanded[0] === "?" && expanded.length > 2 ? [...UNKNOWN, ...expanded.slice(-1)] : expanded;
      const key = `${call} ${name} ${chain.join(" ")}`;
      const group = groups.get(key) ?? { name, original: lastName(symbols, chain), chain, call, lines: [] };
      if (group.lines.at(-1) !== line) group.lines.push(line);
      groups.set(key, group);
    }
    return groups.values();
  }
}

function lookUp({ chain: [name], scope, at }: Expression): Binding | undefined {
  if (typeof name !== "string") return undefined;
  for (let current: Scope | undefined = scope; current; current = current.outer) {
    // `use log::log` and `let x = x()` must not find themselves.
    const [first, second] =
      current.names.get(name)?.filter(({ from, value }) => from <= at && (value.at !== at || from >= 0)) ?? [];
    if (!first) continue;
    if (!second) return first;
    if (first.from >= 0 && second.from >= 0) return { ...second, value: { ...second.value, chain: UNKNOWN } };
    // Left unbound, the name is matched to every symbol that has it.
    return mayBindEither(first, second) ? undefined : first;
  }
  return undefined;
}

/** An import against another import or a definition, as under `try` or `#[cfg]`. Overloads do not count. */
function mayBindEither(first: Binding, second: Binding): boolean {
  const [a, b] = [first.value.chain, second.value.chain];
  const isImport = ([head]: Chain): boolean => typeof head === "string";
  return first.from < 0 && second.from < 0 && (isImport(a) || isImport(b)) && a.join() !== b.join();
}

function expand(expression: Expression, depth = 0): Chain {
  const binding = lookUp(expression);
  if (!binding) return expression.chain;
  const rest = expression.chain.slice(1);
  const head = depth < MAX_CHAIN ? expand(binding.value, depth + 1) : UNKNOWN;
  return head.length + rest.length > MAX_CHAIN ? [...UNKNOWN, ...rest.slice(-1)] : [...head, ...rest];
}

/** Where a symbol begins with the comments and attributes that stand directly above it, and with the attributes alone. */
function firstLines(node: Node): { from: number; start: number } {
  let { row, column } = node.startPosition;
  let start = row;
  for (let above = node.previousSibling; above && LEADS_A_SYMBOL.test(above.type); above = above.previousSibling) {
    if (above.endPosition.row < row - 1 || above.startPosition.column > column) break;
    row = above.startPosition.row;
    if (!above.type.includes("comment")) start = row;
  }
  return { from: row + 1, start: start + 1 };
}
