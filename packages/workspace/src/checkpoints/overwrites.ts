// Logs and build output that a command has written over.
import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import type { FileState, FileUpdate } from "../git/file-kind.js";
import { type Copies, sizeOf } from "./copies.js";
import type { Effects, Overwrite } from "./history.js";
import type { Scan } from "./scan.js";

const BYTES_AT_ONCE = 512 * 1024 * 1024;

/** The id that git would give to the first `size` bytes of a file. */
async function idOfStart(file: string, size: number, algorithm = "sha1"): Promise<string> {
  const hash = createHash(algorithm).update(`blob ${size}\0`);
  if (size > 0) for await (const piece of createReadStream(file, { end: size - 1 })) hash.update(piece);
  return hash.digest("hex");
}

/** Leaves out what lost nothing: a log that has only grown, and a file that was rebuilt as it was. */
export async function withoutHarmless(
  { rebuilt = [], overwritten = [], ...effects }: Effects,
  { dir, before, copies }: { dir: string; before: Scan; copies: Copies },
): Promise<Effects> {
  const lost = { rebuilt: [] as typeof rebuilt, overwritten: [] as typeof overwritten };
  const startOf = (name: string, size: number, algorithm?: string): Promise<string> =>
    idOfStart(path.join(dir, name), size, algorithm).catch(() => "");
  for (const change of rebuilt) {
    const { version, size = 0 } = before.files.get(change.name) ?? {};
    const id = change.name.endsWith(".log") && version && "id" in version && version.id;
    if (!id || id !== (await startOf(change.name, size, id.length > 40 ? "sha256" : "sha1"))) lost.rebuilt.push(change);
  }
  for (const each of overwritten) {
    const [name, key, next] = each;
    const [size, mayBeWhole] = [sizeOf(key), !next || name.endsWith(".log") || sizeOf(next) === sizeOf(key)];
    if (!mayBeWhole || (await startOf(name, size)) !== (await idOfStart(copies.pathOf(key), size).catch(() => "gone")))
      lost.overwritten.push(each);
  }
  return { ...effects, ...Object.fromEntries(Object.entries(lost).filter(([, list]) => list.length > 0)) };
}

interface Places {
  dir: string;
  copies: Copies;
  /** Where undo hands over the versions that are not in the folder. */
  handed: string;
  transact(updates: FileUpdate[]): Promise<void>;
}

/**
 * Puts back each file that `now` shows as its last overwrite left it, and hands over every other old version. Returns
 * the names of the first kind.
 */
export async function undoOverwrites(
  overwrites: Overwrite[],
  now: Map<string, string>,
  { dir, copies, handed, transact }: Places,
): Promise<string[]> {
  const lastOf = new Map(overwrites.map(([name, , next]) => [name, next]));
  const stateOf = async (key: string): Promise<FileState> => ({ content: await readFile(copies.pathOf(key)) });
  const [restored, updates, counts] = [[] as string[], [] as FileUpdate[], new Map<string, number>()];
  let bytes = 0;
  for (const [name, key] of overwrites) {
    if (!statSync(copies.pathOf(key), { throwIfNoEntry: false })) continue;
    const [current, count] = [now.get(name), counts.get(name) ?? 0];
    counts.set(name, count + 1);
    if (count > 0 || !current || current !== lastOf.get(name) || sizeOf(key) + sizeOf(current) > BYTES_AT_ONCE) {
      await copies.putBack(key, path.join(handed, "earlier", count > 0 ? `${name}.~${count}~` : name));
      continue;
    }
    await copies.putBack(current, path.join(handed, "replaced", name));
    updates.push({ path: path.join(dir, name), before: await stateOf(current), after: await stateOf(key) });
    restored.push(name);
    bytes += sizeOf(key) + sizeOf(current);
    if (bytes > BYTES_AT_ONCE) {
      await transact(updates.splice(0));
      bytes = 0;
    }
  }
  if (updates.length > 0) await transact(updates);
  return restored;
}
