import type { Node } from "web-tree-sitter";
import type { Chain, Facts } from "./facts.js";

/** What one appearance of a name in a file is. */
export type Role =
  | { is: "definition"; symbol: number }
  | { is: "reference"; chain: Chain; call: boolean; isShorthand?: boolean }
  /** The name under which the file offers something to others. */
  | { is: "export" }
  /** A local variable, a parameter, a key or an alias: it means nothing outside its place. */
  | { is: "local" }
  | { is: "prose" }
  | { is: "unknown" };

export interface TraceResult {
  facts: Facts;
  /** By the index at which the name ends. */
  byEnd: Map<number, Role>;
  /** The nodes that declare the name as a local one, or import something by it or as it. */
  bindings: { from: number; to: number; chain?: Chain }[];
}

/** Keeps the exact places of one name, which facts leave out to stay small. */
export class Trace<Value extends { chain: Chain }> {
  readonly #name: string;
  #node = { from: 0, to: 0 };
  readonly #definitions = new Map<number, Role>();
  readonly #references: { end: number; value: Value; call: boolean }[] = [];
  readonly #bindings: { from: number; to: number; value?: Value }[] = [];

  constructor(name: string) {
    this.#name = name;
  }

  enter(node: Node): void {
    this.#node = { from: node.startIndex, to: node.endIndex };
  }

  definition(name: Node, symbol: number): void {
    this.#definitions.set(name.endIndex, { is: "definition", symbol });
  }

  reference(node: Node, value: Value, call: boolean): void {
    if (value.chain.at(-1) === this.#name) this.#references.push({ end: node.endIndex, value, call });
  }

  binding(name: string | undefined, value?: Value): void {
    if (name === this.#name || value?.chain.at(-1) === this.#name) this.#bindings.push({ ...this.#node, value });
  }

  /** A name has its meaning only once the whole file has been read. */
  finish(facts: Facts, expand: (value: Value) => Chain, isLocal: (value: Value) => boolean): TraceResult {
    const byEnd = new Map<number, Role>();
    // `a.b` is met before its `b`, and says more.
    for (const { end, value, call } of this.#references.toReversed()) {
      byEnd.set(end, isLocal(value) ? { is: "local" } : { is: "reference", chain: expand(value), call });
    }
    const bindings = this.#bindings.map(({ from, to, value }) => ({ from, to, chain: value && expand(value) }));
    return { facts, byEnd: new Map([...byEnd, ...this.#definitions]), bindings };
  }
}
