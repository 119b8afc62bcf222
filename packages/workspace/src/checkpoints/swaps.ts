// A run in the user's own folder swaps versions of files in and out. Nothing tells a check's write from the user's save,
// so every version that leaves the folder waits on a shelf until it has come back.
import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { codeOf } from "@devflow/core/errors";
import { devflowHome } from "@devflow/core/home";
import { JsonLog } from "@devflow/core/log";
import { resolveLinks } from "@devflow/core/paths";
import { type FileState, stateAt } from "../git/file-kind.js";
import { gitPaths } from "../git/git.js";
import { gitFolder, type Swapper } from "../git/stand-in.js";
import { changedPaths, snapshot } from "../git/tree.js";
import { AccessLog } from "./access-log.js";
import type { CheckpointOptions } from "./checkpoints.js";
import { Contents } from "./contents.js";
import { keepingAccess } from "./keep-access.js";

const ATTEMPTS = 5;

interface Swaps extends Swapper {
  /** Makes the files that are still swapped equal to `tree`. The others may have been edited since the crash. */
  recover(tree: string): Promise<void>;
}

const shelfOf = (id: string): string => devflowHome("checkpoints", id, "replaced");

const bytesOf = (state: NonNullable<FileState>): Buffer => ("link" in state ? Buffer.from(state.link) : state.content);

/** Names one version of one file. */
const keyOf = (name: string, state: FileState): string =>
  createHash("sha256")
    .update(`${name}\0${state ? "file" : "none"}`)
    .update(state ? bytesOf(state) : "")
    .digest("hex")
    .slice(0, 16);

/** The versions that a run has taken out of the folder for good, each with the place of its copy. */
export function replacedVersions(id: string): { name: string; copy: string }[] {
  const shelf = shelfOf(id);
  return (existsSync(shelf) ? readdirSync(shelf, { recursive: true, encoding: "utf8" }) : [])
    .map((entry) => ({ name: entry.split(path.sep).slice(1).join("/"), copy: path.join(shelf, entry) }))
    .filter(({ copy }) => lstatSync(copy).isFile())
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** For use inside `withStandIn`, whose repository holds the trees. */
export function openSwaps({
  dir,
  id,
  transact,
  accessOf,
}: Pick<CheckpointOptions, "dir" | "id" | "transact" | "accessOf">): Swaps {
  const log = new JsonLog<{ keys: string[] }>(devflowHome("checkpoints", id, "swapped-in.jsonl"), {
    version: 1,
    private: true,
  });
  const access = new AccessLog(dir, devflowHome("checkpoints", id, "swapped-access.jsonl"), accessOf);
  /** The versions that the run has brought in itself, and that so need no copy. */
  const own = new Set(log.read().flatMap(({ keys }) => keys));
  const fileOf = (name: string): string => path.join(resolveLinks(dir), name);
  const placeOf = (name: string, state: FileState): string => path.join(shelfOf(id), keyOf(name, state));

  async function swapOnce(wanted: Map<string, FileState>): Promise<void> {
    const updates = [...wanted].map(([name, after]) => ({
      name,
      path: fileOf(name),
      before: stateAt(fileOf(name)),
      after: access.withAccess(name, after),
    }));
    const swapped = updates.filter(({ name, before, after }) => keyOf(name, before) !== keyOf(name, after));
    for (const { name, before } of swapped) {
      if (!before || own.has(keyOf(name, before))) continue;
      const copy = path.join(placeOf(name, before), name);
      mkdirSync(path.dirname(copy), { recursive: true, mode: 0o700 });
      writeFileSync(copy, bytesOf(before));
    }
    const keys = swapped
      .filter(({ name, after }) => !existsSync(placeOf(name, after)))
      .map(({ name, after }) => keyOf(name, after));
    if (keys.length > 0) log.append({ keys });
    for (const key of keys) own.add(key);
    await access.note(swapped.flatMap(({ name, before, after }) => (before && !after ? name : [])));
    await transact(updates.map(({ name: _, ...update }) => update));
    for (const { name, after } of swapped) rmSync(placeOf(name, after), { recursive: true, force: true });
  }

  async function swap(wanted: Map<string, FileState>, attempts = ATTEMPTS): Promise<void> {
    try {
      await keepingAccess(dir, [...wanted.keys()], () => swapOnce(wanted));
    } catch (error) {
      // A save at this very moment. The next attempt shelves it.
      if (attempts === 1 || !["changed-since", "ENOENT"].includes(codeOf(error) ?? "")) throw error;
      await swap(wanted, attempts - 1);
    }
  }

  async function restore(tree: string, names: string[]): Promise<void> {
    if (names.length === 0) return;
    const wanted = new Map<string, FileState>(names.map((name) => [name, null]));
    const entries = (await gitPaths(dir, ["ls-tree", "-r", tree])).flatMap((row) => {
      const [, mode, blob = "", name = ""] = /^(\d+) blob (\w+)\t(.*)$/s.exec(row) ?? [];
      return wanted.has(name) ? { mode, blob, name } : [];
    });
    const bytes = await new Contents(dir, gitFolder(dir)).read(entries.map(({ blob }) => blob));
    for (const { mode, blob, name } of entries) {
      const content = bytes.get(blob) as Buffer;
      wanted.set(name, mode === "120000" ? { link: content.toString() } : { content, executable: mode === "100755" });
    }
    await swap(wanted);
  }

  return {
    restore,
    write(name, text): Promise<void> {
      const executable = (lstatSync(fileOf(name)).mode & 0o100) !== 0;
      return swap(new Map([[name, { content: Buffer.from(text), executable }]]));
    },
    async recover(tree): Promise<void> {
      const changed = await changedPaths(dir, tree, await snapshot(dir));
      await restore(
        tree,
        changed.filter((name) => own.has(keyOf(name, stateAt(fileOf(name))))),
      );
    },
  };
}
