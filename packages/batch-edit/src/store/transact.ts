import { existsSync, lstatSync, readdirSync } from "node:fs";
import path from "node:path";
import { DevflowError, inputError } from "@devflow/core/errors";
import { isInside, resolveLinks } from "@devflow/core/paths";
import { LIMITS, megabytes } from "../limits.js";
import type { FileState, FileUpdate } from "../types.js";
import { readAttributes } from "./attributes.js";
import { type Change, commit } from "./commit.js";
import type { Traits } from "./disk.js";
import { foldersAt, missingFolders } from "./folders.js";
import type { Journal } from "./journal.js";
import { type Snapshot, snapshotEntry, traitsOf } from "./snapshot.js";
import { withOwnAcl } from "./with-access.js";

/** Brings each path to its new state in one commit, which stays out of the history. */
export async function transact(
  journal: Journal,
  roots: string[],
  updates: FileUpdate[],
  signals: AbortSignal[],
): Promise<void> {
  const changes = new Map<string, Change>();
  const listed = new Set<string>();
  const unexpected: string[] = [];
  const parents = new Set<string>();
  let bytes = 0;
  for (const update of updates) {
    const { file, root } = locate(update.path, roots);
    if (listed.has(file)) throw inputError("bad-change", `${file} is listed twice.`);
    listed.add(file);
    const before = snapshotEntry(file);
    if (update.before !== undefined && !matches(before, update.before)) unexpected.push(file);
    if (matches(before, update.after)) continue;
    const after = update.after ? contentOf(update.after) : undefined;
    bytes += (before?.content.length ?? 0) + (after?.length ?? 0);
    if (bytes > LIMITS.transactionBytes) {
      const limit = megabytes(LIMITS.transactionBytes);
      throw inputError("limit", `The old and new contents together are over the limit of ${limit}.`);
    }
    const traits = update.after ? await newTraits(file, before, update.after) : undefined;
    changes.set(file, { path: file, before, after, traits, alone: true });
    for (let folder = path.dirname(file); !after && folder !== root; folder = path.dirname(folder)) parents.add(folder);
  }
  for (const { path: file, before } of changes.values()) if (!before) unexpected.push(...obstacles(file, changes));
  if (unexpected.length > 0) {
    throw new DevflowError(
      "changed-since",
      `Nothing changed. Not as expected: ${[...new Set(unexpected)].join(", ")}.`,
    );
  }
  if (changes.size > 0)
    await commit(journal, [...changes.values()], { signals, undoes: { ids: [], folders: [...parents] } });
}

/** The traits of those files that a new file in their place would lack. */
export async function accessOf(journal: Journal, files: string[]): Promise<Map<string, Traits>> {
  const found = new Map<string, Traits>();
  const withAcl = await withOwnAcl(process.platform === "darwin" ? files : []);
  for (const file of files) {
    const stats = lstatSync(file, { bigint: true, throwIfNoEntry: false });
    if (!stats?.isFile()) continue;
    const { attributes = {} } = await readAttributes(file);
    const like = withAcl.has(String(stats.ino)) && (await journal.keepAccess(file));
    const owner = { uid: Number(stats.uid), gid: Number(stats.gid) };
    const isUsual = owner.uid === (process.geteuid?.() ?? 0) && owner.gid === (process.getegid?.() ?? 0);
    if (like || !isUsual || Object.keys(attributes).length > 0)
      found.set(file, { mode: Number(stats.mode) & 0o7777, owner, attributes, ...(like && { like }) });
  }
  return found;
}

/** Links are followed only as far as the root. */
function locate(name: string, roots: string[]): { file: string; root: string } {
  const root = roots
    .flatMap((given) => [path.resolve(given), resolveLinks(path.resolve(given))])
    .find((candidate) => path.isAbsolute(name) && isInside(candidate, name) && candidate !== path.resolve(name));
  if (!root) throw inputError("forbidden", `${name} is not an absolute path inside ${roots.join(", ")}.`);
  return { root: resolveLinks(root), file: path.join(resolveLinks(root), path.relative(root, name)) };
}

/** What stands where a new file or its folders are to go, and is not deleted. */
function obstacles(file: string, changes: Map<string, Change>): string[] {
  const needed = missingFolders(file);
  const clash = needed.find((folder) => changes.get(folder)?.after);
  if (clash) throw inputError("bad-change", `${clash} cannot be both a file and the folder of ${file}.`);
  const inside = foldersAt(file).flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? [] : path.join(folder, entry.name),
    ),
  );
  const isDeleted = (other: string): boolean => changes.has(other) && !changes.get(other)?.after;
  return [...needed.slice(0, 1).filter(snapshotEntry), ...inside].filter((other) => !isDeleted(other));
}

function contentOf(state: FileState): Buffer {
  return "link" in state ? Buffer.from(state.link) : state.content;
}

function matches(found: Snapshot | undefined, state: FileState | null): boolean {
  if (!found || !state) return !found && !state;
  if (found.stats.isSymbolicLink() !== "link" in state || !found.content.equals(contentOf(state))) return false;
  return "link" in state || !changesExecutable(found, state.executable);
}

function changesExecutable({ stats }: Snapshot, executable: boolean | undefined): boolean {
  return process.platform !== "win32" && executable !== undefined && executable !== ((stats.mode & 0o100n) !== 0n);
}

/** Nothing if the file keeps the traits that it has. */
async function newTraits(file: string, before: Snapshot | undefined, after: FileState): Promise<Traits | undefined> {
  if ("link" in after) return { link: true, mode: 0o777 };
  if (!before?.stats.isFile() && after.access) {
    const { like, ...traits } = after.access as Traits;
    return { ...traits, ...(like && existsSync(like) && { like }) };
  }
  if (!before?.stats.isFile()) return { mode: after.executable ? 0o777 : 0o666 };
  if (!changesExecutable(before, after.executable)) return undefined;
  const traits = await traitsOf(file, before);
  // Whoever may read the file may run it.
  return {
    ...traits,
    mode: after.executable ? traits.mode | 0o100 | ((traits.mode & 0o444) >> 2) : traits.mode & ~0o111,
  };
}
