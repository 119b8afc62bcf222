import { lstatSync, mkdirSync, readdirSync, realpathSync, rmdirSync } from "node:fs";
import path from "node:path";
import { codeOf } from "@devflow/core/errors";

/** Whether something exists under exactly this path: through no link, and in this letter case. */
export function isRealPath(target: string): boolean {
  try {
    return realpathSync.native(target).normalize() === target.normalize();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP"].includes(codeOf(error) ?? "")) return false;
    throw error;
  }
}

export function isFolder(target: string): boolean {
  return isRealPath(target) && lstatSync(target).isDirectory();
}

/** The folders that a file needs and that do not exist yet, outermost first. */
export function missingFolders(file: string): string[] {
  const folder = path.dirname(file);
  return folder === file || isFolder(folder) ? [] : [...missingFolders(folder), folder];
}

/** Throws where a file or a link stands in the way, so that nothing is written through a link. */
export function makeFoldersFor(file: string): void {
  for (const folder of missingFolders(file)) mkdirSync(folder);
}

/** The folder at this path and all those inside it, outermost first. */
export function foldersAt(target: string): string[] {
  if (!isFolder(target)) return [];
  return [target, ...readdirSync(target).flatMap((name) => foldersAt(path.join(target, name)))];
}

/** Removes those of the folders that are empty, innermost first. */
export function removeEmptyFolders(folders: string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    try {
      if (isFolder(folder)) rmdirSync(folder);
    } catch {
      // Someone has put it to use.
    }
  }
}
