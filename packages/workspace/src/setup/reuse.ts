import { constants, existsSync, statSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, readlink, realpath, rm, stat, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { isInside } from "@devflow/core/paths";
import { git, gitPaths, submodulesOf } from "../git/git.js";
import { VIRTUAL_ENVIRONMENTS } from "../sandbox/shell.js";
import { isCurrent } from "./install-age.js";

/** Launchers and editable installs, which spell out the path of the checkout. */
const NAMES_ITS_PLACE =
  /[\\/](\.bin|bin|Scripts)[\\/][^\\/]+$|\.(pth|egg-link)$|__editable__[^\\/]*\.py$|pyvenv\.cfg$|\.pnpm-workspace-state[\w-]*\.json$/;
const LARGEST_LAUNCHER = 256 * 1024;

/** A copy, never a link: a command in the clone must not be able to change the user's files. */
async function copyInstalled(source: string, dir: string, name: string, signal?: AbortSignal): Promise<void> {
  const [oldRoot, newRoot] = [source, dir].map((root) => Buffer.from(root).toString("latin1")) as [string, string];

  async function copyLink(from: string, to: string): Promise<void> {
    const written = await readlink(from);
    const target = path.resolve(path.dirname(from), written);
    const moved = isInside(source, target) ? path.join(dir, path.relative(source, target)) : target;
    const isRelative = isInside(source, target) && process.platform !== "win32";
    const isFolder = statSync(from, { throwIfNoEntry: false })?.isDirectory();
    await symlink(
      isRelative ? path.relative(path.dirname(to), moved) || "." : moved,
      to,
      isFolder ? "junction" : "file",
    );
  }

  async function copyOne(from: string, to: string): Promise<void> {
    const info = NAMES_ITS_PLACE.test(from) ? await stat(from) : undefined;
    const text = info && info.size < LARGEST_LAUNCHER ? await readFile(from, "latin1") : "";
    if (!text.includes(oldRoot) || text.includes("\0")) return copyFile(from, to, constants.COPYFILE_FICLONE);
    const moved = text
      .split(oldRoot)
      .reduce((start, rest) => start + (/^[\w.-]/.test(rest) ? oldRoot : newRoot) + rest)
      // A `#!` line ends at the first space, which the new path may hold. The environment is first on PATH.
      .replace(/^#!(.* .*)\/(python[\d.]*)$/m, "#!/usr/bin/env $2");
    await writeFile(to, moved, { encoding: "latin1", mode: info?.mode });
  }

  async function copyFolder(from: string, to: string): Promise<void> {
    signal?.throwIfAborted();
    await mkdir(to, { recursive: true });
    const copies = (await readdir(from, { withFileTypes: true })).map((entry) => {
      const pair = [path.join(from, entry.name), path.join(to, entry.name)] as const;
      const isCache = entry.name === "__pycache__" || (entry.name === ".cache" && from.endsWith("node_modules"));
      if (entry.isSymbolicLink()) return copyLink(...pair);
      if (entry.isDirectory()) return isCache ? undefined : copyFolder(...pair);
      return entry.isFile() ? copyOne(...pair) : undefined;
    });
    // Nothing may still be writing when a failure is reported.
    const failure = (await Promise.allSettled(copies)).find((result) => result.status === "rejected");
    if (failure) throw failure.reason;
  }

  await copyFolder(await realpath(path.join(source, name)), path.join(dir, name));
}

export interface Reused {
  /** Relative to the project, such as `packages/a/node_modules`. */
  name: string;
  current: boolean;
}

/** Copies the checkout's installed packages into the clone, with every link and launcher pointing into the clone. */
export async function reuseInstalled(source: string, dir: string, signal?: AbortSignal): Promise<Reused[]> {
  const projectFolders = (await gitPaths(dir, ["ls-files", "--", "*package.json", "*.toml", "*requirements*.txt"]))
    .filter((file) => !file.includes("node_modules/"))
    .map((file) => path.dirname(file));
  const reused: Reused[] = [];
  for (const folder of new Set([".", ...projectFolders])) {
    for (const name of ["node_modules", ...VIRTUAL_ENVIRONMENTS].map((last) => path.posix.join(folder, last))) {
      const marker = name.endsWith("node_modules") ? "." : "pyvenv.cfg";
      if (!existsSync(path.join(source, name, marker)) || (await gitPaths(dir, ["ls-files", "--", name])).length > 0) {
        continue;
      }
      // A copy that was cut short must not pass for a whole one.
      await rm(path.join(dir, name), { recursive: true, force: true });
      await copyInstalled(source, dir, name, signal);
      reused.push({ name, current: await isCurrent(source, dir, name) });
    }
  }
  return reused;
}

/** Fills the clone's submodules from those that the checkout has, with no network. */
export async function reuseSubmodules(source: string, dir: string): Promise<void> {
  for (const submodule of await submodulesOf(dir)) {
    const [from, to] = [path.join(source, submodule.path), path.join(dir, submodule.path)];
    if (!existsSync(path.join(from, ".git"))) continue;
    if (!existsSync(path.join(to, ".git")))
      await git(dir, ["clone", "--no-checkout", "--no-hardlinks", "--", from, to]);
    await git(to, ["checkout", "--force", "--detach", submodule.commit]);
    await reuseSubmodules(from, to);
  }
}
