// A file that git stores encrypted must never reach the branch as clear text.
import path from "node:path";
import { cipherStates, filteredFiles } from "../git/filters.js";
import { changedPaths, restorePaths, type Snapshot, snapshot, withIndexOf } from "../git/tree.js";
import { plainIds } from "./content-ids.js";
import { union } from "./record.js";

const filtersIn = (dir: string, tree: Snapshot): Promise<Map<string, string>> =>
  withIndexOf(dir, tree, (env) => filteredFiles(dir, env));

/** Each encrypted file of the working tree, with the id that its present content has when stored as it is. */
export async function encryptedFiles(dir: string, tree: Snapshot): Promise<Record<string, string>> {
  const filters = await filtersIn(dir, tree);
  if (filters.size === 0) return {};
  const stateOf = await cipherStates(dir);
  const files = [...filters].flatMap(([file, filter]) => (stateOf(filter) ? file : []));
  return Object.fromEntries(await plainIds(dir, files));
}

/** Undoes each change since `start` that would store a protected file's text unencrypted, and says why. */
export async function undoExposures(dir: string, start: string, encrypted: Record<string, string>): Promise<string[]> {
  if (Object.keys(encrypted).length === 0) return [];
  const [tree, stateOf] = await Promise.all([snapshot(dir), cipherStates(dir)]);
  const [changed, before, now] = await Promise.all([
    changedPaths(dir, start, tree),
    filtersIn(dir, start),
    filtersIn(dir, tree),
  ]);
  const protectedFiles = [...before].flatMap(([file, filter]) => (stateOf(filter) ? file : []));
  const present = await plainIds(dir, union(protectedFiles, changed));
  const gone = protectedFiles.filter((file) => !present.has(file));
  const isOpen = (file: string): boolean => present.has(file) && !stateOf(now.get(file));

  const secrets = new Set([...Object.values(encrypted), ...protectedFiles.map((file) => present.get(file))]);
  const goneNames = new Set(gone.map((file) => path.basename(file)));
  const copies = changed.filter(
    (file) =>
      isOpen(file) && ((present.get(file) && secrets.has(present.get(file))) || goneNames.has(path.basename(file))),
  );
  const uncovered = protectedFiles.filter(isOpen);
  const locked = changed.filter((file) => present.has(file) && stateOf(now.get(file)) === "locked");
  const exposed = union(copies, uncovered, locked);
  if (exposed.length === 0) return [];

  // Attributes go first, so that the files are checked out through their filter.
  if (uncovered.length > 0) await restorePaths(dir, start, changed.filter(isAttributesFile));
  const isUncovered = new Set(uncovered);
  const toRestore = union(copies, locked, copies.length > 0 ? gone : []).filter((file) => !isUncovered.has(file));
  await restorePaths(dir, start, toRestore);
  const why = locked.length > 0 ? "this checkout has no key" : "no encrypting filter in .gitattributes would cover it";
  return [`Protected text would be committed in the clear in ${exposed.join(", ")}: ${why}. That was undone.`];
}

export const isAttributesFile = (file: string): boolean => path.basename(file) === ".gitattributes";
