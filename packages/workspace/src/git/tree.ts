import { randomUUID } from "node:crypto";
import { appendFile, copyFile, mkdir, mkdtemp, rm, stat, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { readTextIfPresent, writeAtomic } from "@devflow/core/files";
import { git, gitFile, gitPaths } from "./git.js";
import { swapperFor } from "./stand-in.js";

/** The working tree at one moment, untracked files included, as the id of a git tree. */
export type Snapshot = string;

export type IndexVariables = { GIT_INDEX_FILE: string };

export async function withSpareIndex<T>(work: (env: IndexVariables) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(path.join(tmpdir(), "devflow-index-"));
  try {
    return await work({ GIT_INDEX_FILE: path.join(folder, "index") });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Gives `work` the variables under which git's index holds `tree`. */
export function withIndexOf<T>(dir: string, tree: string, work: (env: IndexVariables) => Promise<T>): Promise<T> {
  return withSpareIndex(async (env) => {
    await git(dir, ["read-tree", tree], env);
    return work(env);
  });
}

export async function copyIndex(index: string, copy: string): Promise<void> {
  const times = await stat(index).catch(() => undefined);
  if (!times) return;
  await copyFile(index, copy);
  // Git trusts a file's size and time only if the index is newer, so the copy must not look fresh.
  await utimes(copy, times.atime, Math.floor(times.mtimeMs / 1000));
}

const leftOutList = (index: string): string => path.join(path.dirname(index), "devflow", "left-out");

/** Sets the new files that snapshots leave out. An ignore rule would not do: the project's own rules can overrule it. */
export async function leaveOutOfSnapshots(dir: string, files: string[]): Promise<void> {
  const list = leftOutList(await gitFile(dir, "index"));
  await (files.length > 0 ? writeAtomic(list, files.join("\0")) : rm(list, { force: true }));
}

/**
 * Stages the whole working tree in a copy of the index, so that the real one keeps what it has. Gives the files that
 * git does not ignore, and those of them that were not staged.
 */
export async function stageAll(dir: string, env: IndexVariables): Promise<{ files: string[]; unstaged: string[] }> {
  const index = await gitFile(dir, "index");
  await rm(env.GIT_INDEX_FILE, { force: true });
  await copyIndex(index, env.GIT_INDEX_FILE);
  const files = await gitPaths(dir, ["ls-files", "--cached", "--others", "--exclude-standard"]);
  // Once a nested repository is in an index, git runs inside it, under a config that a model may have written.
  const nested = files.filter((name) => name.endsWith("/"));
  await git(dir, ["add", "--all", "--", ".", ...nested.map((name) => `:(exclude,literal)${name}`)], env);
  const leftOut = await readTextIfPresent(leftOutList(index));
  if (leftOut) await git(dir, ["update-index", "--force-remove", "-z", "--stdin"], env, leftOut);
  return { files, unstaged: [...nested, ...(leftOut?.split("\0") ?? [])] };
}

function withStagedCopy<T>(dir: string, work: (env: IndexVariables) => Promise<T>): Promise<T> {
  return withSpareIndex(async (env) => {
    await stageAll(dir, env);
    return work(env);
  });
}

export function snapshot(dir: string): Promise<Snapshot> {
  return withStagedCopy(dir, (env) => git(dir, ["write-tree"], env));
}

export function changedPaths(dir: string, from: Snapshot, to: Snapshot): Promise<string[]> {
  return gitPaths(dir, ["diff-tree", "-r", "--name-only", from, to]);
}

/** Makes the index and the files in it equal to `target`. */
export async function resetFiles(dir: string, target: Snapshot, env: IndexVariables): Promise<void> {
  const swapper = swapperFor(dir);
  await swapper?.restore(target, await gitPaths(dir, ["diff-index", "--name-only", target], env));
  await git(dir, ["read-tree", "--reset", ...(swapper ? [] : ["-u"]), target], env);
}

/** Makes the working tree equal to `target`, apart from ignored files. Returns the state that it replaced. */
export function restore(dir: string, target: Snapshot): Promise<Snapshot> {
  return withStagedCopy(dir, async (env) => {
    const replaced = await git(dir, ["write-tree"], env);
    if (replaced !== target) await resetFiles(dir, target, env);
    return replaced;
  });
}

/** `restorePaths`, with an index that holds the working tree. */
export async function restoreWith(dir: string, target: Snapshot, paths: string[], env: IndexVariables): Promise<void> {
  if (paths.length === 0) return;
  const swapper = swapperFor(dir);
  if (swapper) return swapper.restore(target, paths);
  const args = ["--literal-pathspecs", "restore", `--source=${target}`, "--worktree", "--pathspec-file-nul"];
  await git(dir, [...args, "--pathspec-from-file=-"], env, paths.join("\0"));
}

/** `tree`, but with `paths` as they are in `source`. */
export function withPathsFrom(dir: string, tree: Snapshot, source: Snapshot, paths: string[]): Promise<Snapshot> {
  return withIndexOf(dir, tree, async (env) => {
    const args = ["--literal-pathspecs", "reset", "--quiet", "--pathspec-file-nul", "--pathspec-from-file=-", source];
    if (paths.length > 0) await git(dir, args, env, paths.join("\0"));
    return git(dir, ["write-tree"], env);
  });
}

/** Makes only `paths` equal to `target`, deleting those that it lacks. */
export async function restorePaths(dir: string, target: Snapshot, paths: string[]): Promise<void> {
  if (paths.length > 0) await withStagedCopy(dir, (env) => restoreWith(dir, target, paths, env));
}

/** The content id of each of `paths` in a snapshot; "" for one that it lacks. */
export async function contentIds(dir: string, tree: Snapshot, paths: string[]): Promise<Record<string, string>> {
  if (paths.length === 0) return {};
  const rows = await gitPaths(dir, ["ls-tree", "-r", tree]);
  const ids = new Map(rows.map((row) => [row.slice(row.indexOf("\t") + 1), row.split(/\s/)[2]]));
  return Object.fromEntries(paths.map((name) => [name, ids.get(name) ?? ""]));
}

/** A file's text in a snapshot; "" if it lacks the file. */
export function textAt(dir: string, tree: Snapshot, file: string): Promise<string> {
  return git(dir, ["cat-file", "blob", `${tree}:${file}`]).catch(() => "");
}

/** `textAt` for many files, with one process. */
export async function textsAt(dir: string, tree: Snapshot, files: string[]): Promise<string[]> {
  // A batch takes one name to a line.
  if (files.length === 0 || files.some((file) => /[\r\n]/.test(file)))
    return Promise.all(files.map((file) => textAt(dir, tree, file)));
  const mark = randomUUID();
  const names = files.map((file) => `${tree}:${file}\n`).join("");
  const parts = `${await git(dir, ["cat-file", `--batch=${mark}`], {}, names)}\n`.split(`${mark}\n`).slice(1);
  if (parts.length !== files.length) return Promise.all(files.map((file) => textAt(dir, tree, file)));
  return parts.map((text) => text.replace(/(\r?\n)?\n$/, ""));
}

/** Makes this clone ignore more, without touching a file that could reach the branch. */
export async function exclude(dir: string, patterns: readonly string[]): Promise<void> {
  const file = await gitFile(dir, "info/exclude");
  await mkdir(path.dirname(file), { recursive: true });
  await appendFile(file, `\n${patterns.join("\n")}\n`);
}

/** The ignore pattern that matches one path and nothing else. */
export const exactPattern = (name: string): string => `/${name.replaceAll(/[*?[\]\\ ]/g, "\\$&")}`;
