// What a folder holds at one moment. Only files whose size or times have changed are read again.
import { accessSync, constants, existsSync, lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";
import path from "node:path";
import { gitPaths } from "../git/git.js";
import { filesOutsideGit, isBuildOutput, isRepository } from "../git/outside-git.js";
import type { Contents } from "./contents.js";
import { type Copies, copyKey } from "./copies.js";
import { sortPackages } from "./packages.js";

/** A file's content and permissions, or a link's target. */
export type Version = { id: string; mode: number } | { link: string };

export interface Scan {
  files: Map<string, { version: Version; stamp: string; size?: number }>;
  /** Files and folders that are there, but were not copied. */
  leftOut: string[];
  /** Those of them that are neither installed nor built, and were only too large or too many. */
  tooLarge: string[];
  /** Those of `files` that are ignored and look like logs or build output. They are kept in case they are deleted. */
  built: string[];
  /** The build output past the room in `files`, each with the key of its plain copy. */
  linked: Map<string, string>;
  /** Large folders of installed packages, inner repositories' history, and files that cannot be read. */
  unheld: string[];
  /** The folders that hold nothing, with their modes. */
  empty: [name: string, mode: number][];
}

interface Stores {
  contents: Contents;
  copies: Copies;
}

const MB = 1024 * 1024;
const MOST_NAMED = 50;
const LARGEST_FILE = 512 * MB;
/** For what git ignores, which is often data that can be fetched again. */
const IGNORED_LIMIT = { files: 10_000, bytes: 256 * MB };
/** Room of its own, so that a build crowds nothing out, and smaller, as every build is stored anew. */
const BUILT_LIMIT = { files: 2000, bytes: 64 * MB };
/** Even in a build folder, these are more likely someone's results than a build's. */
const DATA = /\.(csv|tsv|jsonl|parquet|db|sqlite3?|sql|np[yz]|pth?|ckpt|safetensors|h5|pkl|xlsx|docx|ipynb)$/i;
/** A file can change twice within one tick of its clock, so a stamp as fresh as this proves nothing. */
const CLOCK_TICK_MS = 2000;

/** With no repository, every file counts as the user's own, but for installed packages. */
async function listFiles(
  dir: string,
): Promise<Record<"own" | "ignored" | "skipped" | "repositories" | "empty", string[]>> {
  const list = (...flags: string[]): Promise<string[]> => gitPaths(dir, ["ls-files", ...flags]);
  if (!isRepository(dir)) {
    const { files, ...rest } = await filesOutsideGit(dir);
    return { own: files, ignored: [], ...rest };
  }
  const [{ files, ...rest }, tracked, ignoredEntries] = await Promise.all([
    filesOutsideGit(dir),
    list("--cached", ...(existsSync(path.join(dir, ".gitmodules")) ? ["--recurse-submodules"] : [])),
    list("--others", "--ignored", "--exclude-standard", "--directory"),
  ]);
  const isIgnored = under(ignoredEntries.map((name) => name.replace(/\/$/, "")));
  // Packages and repositories that a build has put in its own folder are the next build's to replace.
  const isBuilt = (name: string): boolean => isBuildOutput(name) && isIgnored(path.posix.dirname(name));
  const inBuilds = [...rest.skipped, ...rest.repositories].filter(isBuilt).flatMap((name) => allFilesIn(dir, name));
  return {
    own: [...tracked, ...files.filter((name) => !isIgnored(name))],
    ignored: [...files.filter(isIgnored), ...inBuilds],
    skipped: rest.skipped.filter((name) => !isBuilt(name)),
    repositories: rest.repositories.filter((name) => !isBuilt(name)),
    empty: rest.empty.filter((name) => !isBuilt(name)),
  };
}

function allFilesIn(dir: string, name: string): string[] {
  if (!lstatSync(path.join(dir, name)).isDirectory()) return [name];
  return readdirSync(path.join(dir, name), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? allFilesIn(dir, `${name}/${entry.name}`) : `${name}/${entry.name}`,
  );
}

/** Tells whether a path is one of `names`, or inside one. */
export function under(names: string[]): (name: string) => boolean {
  const set = new Set(names);
  const has = (name: string): boolean => name !== "." && (set.has(name) || has(path.posix.dirname(name)));
  return has;
}

/** Looks at files and links without following any link on the way. */
function inspector(dir: string): (name: string) => Stats | undefined {
  const folders = new Map([[".", true]]);
  const look = (name: string): Stats | undefined =>
    isFolder(path.posix.dirname(name)) ? lstatSync(path.join(dir, name), { throwIfNoEntry: false }) : undefined;
  const isFolder = (name: string): boolean => {
    if (!folders.has(name)) folders.set(name, look(name)?.isDirectory() ?? false);
    return folders.get(name) ?? false;
  };
  return (name) => {
    const info = look(name);
    return info?.isFile() || info?.isSymbolicLink() ? info : undefined;
  };
}

function isReadable(file: string): boolean {
  try {
    accessSync(file, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/** Puts folders in the place of their files, the deepest first, until few names are left. */
function summarized(names: string[]): string[] {
  const depth = names.reduce((most, name) => Math.max(most, name.split("/").length), 0);
  if (names.length <= MOST_NAMED || depth === 1) return names;
  return summarized([...new Set(names.map((name) => name.split("/", depth - 1).join("/")))]);
}

/** The files in `wanted` are copied wherever they are. */
export async function scan(
  dir: string,
  { contents, copies }: Stores,
  last: Scan | undefined,
  wanted: string[],
): Promise<Scan> {
  const { own, ignored, skipped, repositories, empty } = await listFiles(dir);
  const packages = sortPackages(dir, skipped);
  const isHeld = new Set(packages.small);
  const result: Scan = {
    files: new Map(),
    leftOut: skipped.filter((name) => !isHeld.has(name)),
    tooLarge: [],
    built: [],
    linked: new Map(),
    unheld: [...packages.large, ...repositories],
    empty: empty.map((name) => [
      name,
      (lstatSync(path.join(dir, name), { throwIfNoEntry: false })?.mode ?? 0o700) & 0o7777,
    ]),
  };
  const inspect = inspector(dir);
  const settled = Date.now() - CLOCK_TICK_MS;
  const unread: { name: string; mode: number; stamp: string; size: number }[] = [];

  function take(name: string, info: Stats): void {
    const file = path.join(dir, name);
    const stamp = info.ctimeMs < settled ? `${info.ino} ${info.size} ${info.mtimeMs} ${info.ctimeMs}` : "";
    const known = last?.files.get(name);
    if (stamp && known?.stamp === stamp) result.files.set(name, known);
    else if (info.isSymbolicLink()) result.files.set(name, { version: { link: readlinkSync(file) }, stamp });
    else if (info.size <= LARGEST_FILE && isReadable(file))
      unread.push({ name, mode: info.mode & 0o777, stamp, size: info.size });
    else {
      result.leftOut.push(name);
      (info.size > LARGEST_FILE ? result.tooLarge : result.unheld).push(name);
    }
  }

  async function keep(names: Iterable<string>): Promise<void> {
    for (const name of names) {
      const info = inspect(name);
      if (info) take(name, info);
    }
    const ids = await contents.add(unread.map(({ name }) => name));
    for (const [index, { name, mode, stamp, size }] of unread.splice(0).entries())
      result.files.set(name, { version: { id: ids[index] ?? "", mode }, stamp, size });
  }

  async function copy(names: string[]): Promise<void> {
    const files = names.flatMap((name) => {
      const info = inspect(name);
      return info?.isFile() ? { name, file: path.join(dir, name), key: copyKey(info), info } : [];
    });
    const held = await copies.hold(files);
    for (const { name, key } of files) {
      result.leftOut.push(name);
      if (held.has(key)) result.linked.set(name, key);
      else if (inspect(name)) result.tooLarge.push(name);
    }
  }

  const toCopy: string[] = [];
  const [ignoredRoom, builtRoom] = [{ ...IGNORED_LIMIT }, { ...BUILT_LIMIT }];
  const wasBuilt = new Set(last?.built);
  // What was kept once stays covered, or a new ignore rule would read as a deletion.
  const kept = new Set([
    ...own,
    ...wanted,
    ...packages.files,
    ...[...(last?.files.keys() ?? [])].filter((name) => !wasBuilt.has(name)),
  ]);
  for (const name of ignored) {
    const isBuilt = !kept.has(name) && isBuildOutput(name) && !DATA.test(name);
    const room = isBuilt ? builtRoom : ignoredRoom;
    const info = kept.has(name) || isBuilt || room.files > 0 ? inspect(name) : undefined;
    // A file stays in the store that has its last version.
    const fits =
      info &&
      !last?.linked.has(name) &&
      (room.files > 0 || wasBuilt.has(name)) &&
      info.size <= Math.max(room.bytes / 2, last?.files.get(name)?.size ?? -1);
    if (info && (kept.has(name) || info.isSymbolicLink() || fits)) {
      room.files--;
      room.bytes -= info.size;
      if (isBuilt) result.built.push(name);
      else kept.add(name);
    } else if (isBuilt) toCopy.push(name);
    else {
      result.leftOut.push(name);
      if (info || room.files <= 0) result.tooLarge.push(name);
    }
  }
  await keep(kept);
  // A watcher that is rebuilding takes files away as they are read, and must not stop the chat.
  await keep(result.built).catch(() => {
    for (const name of result.built) if (!result.files.has(name)) toCopy.push(name);
  });
  await copy(toCopy);
  return { ...result, tooLarge: summarized(result.tooLarge), unheld: result.unheld.sort() };
}
