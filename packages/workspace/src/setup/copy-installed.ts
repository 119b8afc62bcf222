// Makes a folder of packages in the clone equal to the checkout's, copying only what differs.

import { constants, type Dirent, lstatSync, readdirSync, readlinkSync, type Stats, statSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, realpath, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { isInside } from "@devflow/core/paths";
import { allEnded } from "@devflow/core/promises";
import { removeTree } from "../disk/folders.js";

/** For each file, what it and its copy looked like when the copy was made. */
export type Stamps = Map<string, string>;

interface CopyOptions {
  source: string;
  dir: string;
  /** The folder, relative to both. */
  name: string;
  /** From the call that made what is in the clone's folder now. */
  stamps: Stamps;
  signal?: AbortSignal | undefined;
}

/** Launchers and editable installs, which spell out the path of the checkout. */
const NAMES_ITS_PLACE =
  /[\\/](\.bin|bin|Scripts)[\\/][^\\/]+$|\.(pth|egg-link)$|__editable__[^\\/]*\.py$|pyvenv\.cfg$|\.pnpm-workspace-state[\w-]*\.json$/;
const LARGEST_LAUNCHER = 256 * 1024;
const FOLDERS_AT_ONCE = 32;

/**
 * No command can set a ctime, so none can hide its edit of a copy from the next run. The original's is passed over if
 * it is linked to a package store, where every other project's install moves it.
 */
const stampOf = (original: Stats, copy: Stats): string =>
  `${original.ino} ${original.size} ${original.mode} ${original.mtimeMs} ${original.nlink > 1 ? "" : original.ctimeMs} ${copy.ino} ${copy.size} ${copy.ctimeMs}`;

const kindOf = (entry: Dirent | undefined): string | undefined =>
  entry?.isDirectory() ? "folder" : entry?.isSymbolicLink() ? "link" : entry?.isFile() ? "file" : undefined;

/** A copy, never a link: a command in the clone must not be able to change the user's files. */
export async function copyInstalled({ source, dir, name, stamps: old, signal }: CopyOptions): Promise<Stamps> {
  const [oldRoot, newRoot] = [source, dir].map((root) => Buffer.from(root).toString("latin1")) as [string, string];
  const [fromTop, toTop] = [await realpath(path.join(source, name)), path.join(dir, name)];
  const stamps: Stamps = new Map();

  async function copyLink(from: string, to: string, exists: boolean): Promise<void> {
    const target = path.resolve(path.dirname(from), readlinkSync(from));
    const moved = isInside(source, target) ? path.join(dir, path.relative(source, target)) : target;
    const isRelative = isInside(source, target) && process.platform !== "win32";
    const wanted = isRelative ? path.relative(path.dirname(to), moved) || "." : moved;
    if (exists && readlinkSync(to) === wanted) return;
    if (exists) await removeTree(to);
    await symlink(wanted, to, statSync(from, { throwIfNoEntry: false })?.isDirectory() ? "junction" : "file");
  }

  async function copyOne(from: string, to: string, exists: boolean): Promise<void> {
    const key = to.slice(toTop.length);
    const info = lstatSync(from);
    const stamp = exists ? stampOf(info, lstatSync(to)) : undefined;
    if (stamp && stamp === old.get(key)) return void stamps.set(key, stamp);
    if (exists) await removeTree(to);
    const text = NAMES_ITS_PLACE.test(from) && info.size < LARGEST_LAUNCHER ? await readFile(from, "latin1") : "";
    if (!text.includes(oldRoot) || text.includes("\0")) {
      await copyFile(from, to, constants.COPYFILE_FICLONE);
      return void stamps.set(key, stampOf(info, lstatSync(to)));
    }
    const moved = text
      .split(oldRoot)
      .reduce((start, rest) => start + (/^[\w.-]/.test(rest) ? oldRoot : newRoot) + rest)
      // A `#!` line ends at the first space, which the new path may hold. The environment is first on PATH.
      .replace(/^#!(.* .*)\/(python[\d.]*)$/m, "#!/usr/bin/env $2");
    await writeFile(to, moved, { encoding: "latin1", mode: info.mode });
  }

  const pending = [{ folder: "", exists: lstatSync(toTop, { throwIfNoEntry: false }) !== undefined }];

  async function copyFolder({ folder, exists }: (typeof pending)[number]): Promise<void> {
    const [from, to] = [fromTop + folder, toTop + folder];
    if (!exists) await mkdir(to, { recursive: true });
    const isCache = ({ name }: Dirent): boolean =>
      name === "__pycache__" || (name === ".cache" && from.endsWith("node_modules"));
    const entries = (await readdir(from, { withFileTypes: true })).filter((entry) => kindOf(entry) && !isCache(entry));
    const wanted = new Map(entries.map((entry) => [entry.name, kindOf(entry)]));
    const present = new Set<string>();
    for (const entry of exists ? readdirSync(to, { withFileTypes: true }) : []) {
      if (wanted.has(entry.name) && wanted.get(entry.name) === kindOf(entry)) present.add(entry.name);
      else await removeTree(path.join(to, entry.name));
    }
    await allEnded(
      entries.map(async (entry) => {
        const tail = path.sep + entry.name;
        if (entry.isDirectory()) pending.push({ folder: folder + tail, exists: present.has(entry.name) });
        else await (entry.isFile() ? copyOne : copyLink)(from + tail, to + tail, present.has(entry.name));
      }),
    );
  }

  while (pending.length > 0) {
    signal?.throwIfAborted();
    await allEnded(pending.splice(-FOLDERS_AT_ONCE).map(copyFolder));
  }
  return stamps;
}
