// Loose files lie in a clone but not in its tree: a fresh checkout of the branch would lack them.
import { existsSync, lstatSync, readdirSync } from "node:fs";
import path from "node:path";
import { gitPaths, submodulesOf } from "../git/git.js";
import { filledSubmodules } from "../git/off-branch.js";
import { type Snapshot, withIndexOf } from "../git/tree.js";

export interface LooseGroup {
  /** A file, or a folder that holds only loose files. */
  top: string;
  /** Empty folders and inner repositories count as files. */
  files: string[];
}

interface LooseFiles {
  groups: LooseGroup[];
  /** What set-up made, and folders of installed packages. */
  staying: string[];
}

/** Tools check these against the source themselves, and building them again is slow. */
const CACHE = /(^|\/)(\.gradle|\.turbo|\.nx|\.next\/cache|\.zig-cache)$/;
const OTHERS = ["ls-files", "--others", "--directory"];

async function looseInSubmodules(dir: string): Promise<string[]> {
  if (!existsSync(path.join(dir, ".gitmodules"))) return [];
  const filled = await filledSubmodules(dir);
  const empty = (await submodulesOf(dir))
    .map((submodule) => submodule.path)
    .filter((name) => !filled.includes(name) && existsSync(path.join(dir, name)));
  const lists = [...filled, ...empty].map(async (name) => {
    const folder = path.join(dir, name);
    const inner = filled.includes(name) ? await gitPaths(folder, OTHERS) : readdirSync(folder);
    return inner.map((file) => `${name}/${file}`);
  });
  return (await Promise.all(lists)).flat();
}

/** Lists what `tree` lacks. Caches are left out, and what `stays` picks is not entered. */
export async function findLooseFiles(
  dir: string,
  tree: Snapshot,
  stays: (name: string) => boolean,
): Promise<LooseFiles> {
  const staying: string[] = [];
  const has = (folder: string, name: string): boolean => existsSync(path.join(dir, folder, name));

  function scan(name: string): LooseGroup[] {
    const isFolder = lstatSync(path.join(dir, name), { throwIfNoEntry: false })?.isDirectory();
    if (stays(name) || (isFolder && (path.basename(name) === "node_modules" || has(name, "pyvenv.cfg")))) {
      staying.push(name);
      return [];
    }
    if (isFolder && (CACHE.test(name) || has(name, "CACHEDIR.TAG"))) return [];
    const children = isFolder && !has(name, ".git") ? readdirSync(path.join(dir, name)) : [];
    if (children.length === 0) return [{ top: name, files: [name] }];
    const inner = children.flatMap((child) => scan(`${name}/${child}`));
    const isWhole = inner.filter(({ top }) => path.posix.dirname(top) === name).length === children.length;
    return isWhole ? [{ top: name, files: inner.flatMap(({ files }) => files) }] : inner;
  }

  const [own, inner] = await Promise.all([
    withIndexOf(dir, tree, (env) => gitPaths(dir, OTHERS, env)),
    looseInSubmodules(dir),
  ]);
  // The sandbox keeps an empty `.devflow` there, to protect the name.
  const names = [...own, ...inner].map((name) => name.replace(/\/$/, "")).filter((name) => name !== ".devflow");
  return { groups: names.flatMap(scan), staying };
}

export const oneOf = (names: string[]): ((name: string) => boolean) => {
  const set = new Set(names);
  return (name) => set.has(name);
};
