// Installed packages. A small folder of them fits a checkpoint; a large one must be kept from commands instead.
import { type Dirent, existsSync, lstatSync, readdirSync } from "node:fs";
import path from "node:path";
import { isPackageCache } from "../git/outside-git.js";

const ONE_FOLDER = { files: 500, bytes: 16 * 1024 * 1024 };
const MOST_FILES = 20_000;

interface Packages {
  files: string[];
  small: string[];
  large: string[];
}

/** Its tool has said that it can be thrown away. uv says so of a virtual environment too. */
function isDisposable(folder: string): boolean {
  const has = (name: string): boolean => existsSync(path.join(folder, name));
  return path.basename(folder) === "__pycache__" || (has("CACHEDIR.TAG") && !has("pyvenv.cfg") && !has("conda-meta"));
}

/** Nothing if they are too many or too large. */
function filesIn(dir: string, top: string): string[] | undefined {
  const [folders, files] = [[top], [] as string[]];
  const isSkipped = (folder: string, { name }: Dirent): boolean =>
    name === "__pycache__" || isPackageCache(`${folder}/${name}`);
  for (const folder of folders) {
    for (const entry of readdirSync(path.join(dir, folder), { withFileTypes: true })) {
      if (!entry.isDirectory()) files.push(`${folder}/${entry.name}`);
      else if (!isSkipped(folder, entry)) folders.push(`${folder}/${entry.name}`);
    }
    if (Math.max(files.length, folders.length) > ONE_FOLDER.files) return undefined;
  }
  const bytes = files.reduce((sum, name) => sum + lstatSync(path.join(dir, name)).size, 0);
  return bytes > ONE_FOLDER.bytes ? undefined : files;
}

/** `folders` are those that the listing of `dir` did not enter. */
export function sortPackages(dir: string, folders: string[]): Packages {
  const sorted: Packages = { files: [], small: [], large: [] };
  for (const folder of folders.filter((name) => !isDisposable(path.join(dir, name)))) {
    let files: string[] | undefined;
    try {
      files = sorted.files.length < MOST_FILES ? filesIn(dir, folder) : undefined;
    } catch {
      // An install is at work there.
    }
    sorted.files.push(...(files ?? []));
    (files ? sorted.small : sorted.large).push(folder);
  }
  return sorted;
}
