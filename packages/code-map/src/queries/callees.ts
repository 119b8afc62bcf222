import path from "node:path/posix";
import type { Callees, Hit, SymbolQuery } from "../common/types.js";
import { type Declared, definitionOf, hitAt, type Snapshot } from "../files/snapshot.js";
import { allReferences } from "../parse/reference-table.js";
import { lookUp } from "./callers.js";
import { identity, isDeclared, Resolver } from "./resolver.js";
import { declaredIn } from "./symbols.js";

export async function findCallees(snapshot: Snapshot, query: SymbolQuery): Promise<Callees> {
  const { declared, definitions } = await lookUp(snapshot, query);
  const callees = new Map<string, Hit>();
  for (const { in: file, symbol } of declared) {
    const resolver = new Resolver(snapshot, file.language.detachedMethods ? await neighbours(snapshot, file.file) : []);
    const calls = allReferences(file.facts.references).flatMap(({ name, chain, call, lines }) => {
      const line = call && lines.find((candidate) => candidate >= symbol.from && candidate <= symbol.to);
      return line ? [{ name, chain, line }] : [];
    });
    for (const { name, chain, line } of calls.sort((a, b) => a.line - b.line)) {
      const value = await resolver.target(file, chain);
      if (isDeclared(value)) callees.set(identity(value), definitionOf(value));
      else if (!value) {
        callees.set(`${file.file}:${line}`, { ...hitAt(file, line, name), byName: true });
      }
    }
  }
  return { definitions, callees: [...callees.values()] };
}

/** The methods in a file's folder, where those of its own types are most likely to be. */
async function neighbours(snapshot: Snapshot, file: string): Promise<Declared[]> {
  const folder = path.dirname(file);
  const files = (await snapshot.files()).filter((other) => path.dirname(other) === folder);
  return declaredIn(await snapshot.parseAll(files), ({ kind }) => kind === "method");
}
