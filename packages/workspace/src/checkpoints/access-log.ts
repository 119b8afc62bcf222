// A file that comes back is new. The few that had an ACL, attributes or another owner must get them again.
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { JsonLog } from "@devflow/core/log";
import type { FileState } from "../git/file-kind.js";

/** As a batch editor's. What it gives is for `transact` alone. */
export type AccessOf = (files: string[]) => Promise<Map<string, object>>;

export class AccessLog {
  readonly #dir: string;
  readonly #accessOf: AccessOf | undefined;
  readonly #log: JsonLog<{ files: [name: string, access: object | null][] }>;
  #latest: Map<string, object | null> | undefined;

  constructor(dir: string, file: string, accessOf: AccessOf | undefined) {
    this.#dir = dir;
    this.#accessOf = accessOf;
    this.#log = new JsonLog(file, { version: 1, private: true });
  }

  #known(): Map<string, object | null> {
    this.#latest ??= new Map(this.#log.read().flatMap(({ files }) => files));
    return this.#latest;
  }

  /** For files that are there now. */
  async note(names: string[]): Promise<void> {
    if (!this.#accessOf || names.length === 0) return;
    const found = await this.#accessOf(names.map((name) => path.join(this.#dir, name)));
    const files = names
      .map((name): [string, object | null] => [name, found.get(path.join(this.#dir, name)) ?? null])
      .filter(([name, access]) => !isDeepStrictEqual(this.#known().get(name) ?? null, access));
    if (files.length > 0) this.#log.append({ files });
    for (const [name, access] of files) this.#known().set(name, access);
  }

  withAccess(name: string, state: FileState): FileState {
    const access = this.#known().get(name);
    return access && state && "content" in state ? { ...state, access } : state;
  }
}
