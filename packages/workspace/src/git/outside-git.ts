// The files in a folder that git does not track. The folder need not be a repository.
import { type Dirent, existsSync, lstatSync } from "node:fs";
import { readdir } from "node:fs/promises";
import path from "node:path";
import { gitPaths, submodulesOf } from "./git.js";

interface OutsideGit {
  /** Files and links, ignored or not, the shallowest first. */
  files: string[];
  /** Folders that were not entered: installed packages, tools' caches, and those that the caller picked. */
  skipped: string[];
  /** The `.git` of each repository inside the folder. */
  repositories: string[];
  /** The folders that hold nothing. */
  empty: string[];
}

const NEVER_LISTED = /^\.git$|^\.devflow(\/|$)/;
const PACKAGE_FOLDER = /(^|\/)(node_modules|site-packages|__pycache__|\.pnpm-store)$/;
const PACKAGE_MARKERS = new Set(["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"]);
const BUILD_OUTPUT =
  /(^|\/)(dist|build|out|target|obj|coverage|vendor|Pods|\.(next|nuxt|output|svelte-kit|turbo|gradle|cache|yarn|terraform))\/|\.(log|tsbuildinfo)$/;

/** For files that git ignores: whether a tool most likely made it, and can again. */
export const isBuildOutput = (name: string): boolean => BUILD_OUTPUT.test(name);

/** For a folder: whether it is a tool's cache in `node_modules`, and holds no packages. */
export const isPackageCache = (name: string): boolean =>
  /(^|\/)node_modules\/\.(?!(bin|pnpm|bun|deno|store|ignored)$)[^/]+$/.test(name);

export const isRepository = (dir: string): boolean =>
  existsSync(path.join(dir, ".git", "HEAD")) ||
  Boolean(lstatSync(path.join(dir, ".git"), { throwIfNoEntry: false })?.isFile());

/** What a submodule does not track is listed too. With no `.git` at its top, all of `dir` is. */
async function untrackedEntries(dir: string): Promise<string[]> {
  if (!isRepository(dir)) return readdir(dir).catch(() => []);
  // What is in a folder that took the place of a tracked file is listed only as "killed".
  const lists = [["--others", "--directory"], ["--killed"]].map((flags) => gitPaths(dir, ["ls-files", ...flags]));
  const own = new Set((await Promise.all(lists)).flat().map((name) => name.replace(/\/$/, "")));
  const submodules = existsSync(path.join(dir, ".gitmodules")) ? await submodulesOf(dir) : [];
  const inner = submodules.map(async ({ path: folder }) =>
    (await untrackedEntries(path.join(dir, folder))).map((name) => `${folder}/${name}`),
  );
  return [...own, ...(await Promise.all(inner)).flat()];
}

export async function filesOutsideGit(dir: string, skips = (_folder: string): boolean => false): Promise<OutsideGit> {
  const found: OutsideGit = { files: [], skipped: [], repositories: [], empty: [] };
  const folders: string[] = [];
  const note = (name: string, kind: Pick<Dirent, "isDirectory"> | undefined): void => {
    if (!kind || NEVER_LISTED.test(name)) return;
    if (name.endsWith("/.git")) found.repositories.push(name);
    else if (!kind.isDirectory()) found.files.push(name);
    else (PACKAGE_FOLDER.test(name) || skips(name) ? found.skipped : folders).push(name);
  };
  for (const name of await untrackedEntries(dir))
    note(name, lstatSync(path.join(dir, name), { throwIfNoEntry: false }));
  for (const folder of folders) {
    const entries = await readdir(path.join(dir, folder), { withFileTypes: true }).catch(() => []);
    if (entries.length === 0) found.empty.push(folder);
    else if (entries.some(({ name }) => PACKAGE_MARKERS.has(name))) found.skipped.push(folder);
    else for (const entry of entries) note(`${folder}/${entry.name}`, entry);
  }
  return found;
}

/** The files that git does not ignore. With no repository, all but installed packages. */
export async function unignoredFiles(dir: string): Promise<string[]> {
  if (!isRepository(dir)) return (await filesOutsideGit(dir)).files;
  return gitPaths(dir, ["ls-files", "--cached", "--others", "--exclude-standard", "--deduplicate"]);
}
