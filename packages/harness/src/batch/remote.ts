// Git commands that talk to a remote. Unlike a run's, they get the user's git credentials.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import path from "node:path";
import { inputError, messageOf } from "@devflow/core/errors";
import { withLock } from "@devflow/core/lock";
import { findCommit, git, removeTree } from "@devflow/workspace";
import { childEnv } from "@devflow/workspace/secrets";
import { repoName } from "./tasks.js";

const LONGEST_CLONE_MS = 60 * 60 * 1000;

/** Many run at once, so none may ask for a password. */
export function remoteGit(dir: string, args: string[]): Promise<string> {
  return git(dir, args, { ...childEnv(process.env, [], () => true), GIT_TERMINAL_PROMPT: "0" });
}

/** Where `holder` keeps its clone of a URL. Two repositories may have one name. */
export function cloneFolder(holder: string, url: string): string {
  const name = repoName(url).replaceAll(/^\.+|[^\w.-]/g, "_");
  return path.join(holder, createHash("sha256").update(url).digest("hex").slice(0, 8), name);
}

/** Clones once. The folder appears only when it is whole. */
export async function cloneInto(holder: string, url: string): Promise<string> {
  const dir = cloneFolder(holder, url);
  const partial = `${dir}.partial`;
  const clone = async (): Promise<void> => {
    if (existsSync(dir)) return;
    await removeTree(partial);
    await mkdir(partial);
    await remoteGit(partial, ["clone", "--quiet", "--", url, "."]).catch((error: unknown) => {
      throw inputError(
        "no-repository",
        `Cannot clone ${url}: ${messageOf(error).replace(/^git clone failed in .*?: /, "")}`,
        error,
      );
    });
    // A run says so if its checks need a submodule that is out of reach.
    if (existsSync(path.join(partial, ".gitmodules")))
      await remoteGit(partial, ["submodule", "--quiet", "update", "--init", "--recursive"]).catch(() => {});
    await rename(partial, dir);
  };
  await withLock(dir, clone, { waitMs: LONGEST_CLONE_MS });
  return dir;
}

/** The commit that a name has in a clone, or else on its remote. */
export async function commitIn(root: string, revision: string): Promise<string> {
  const known = (await findCommit(root, revision)) ?? (await findCommit(root, `refs/remotes/origin/${revision}`));
  if (known) return known;
  const ref = `refs/devflow/fetched/${createHash("sha256").update(revision).digest("hex")}`;
  await remoteGit(root, [
    "fetch",
    "--quiet",
    "--no-tags",
    "--no-write-fetch-head",
    "origin",
    `+${revision}:${ref}`,
  ]).catch((error: unknown) => {
    throw inputError("no-commit", `"${revision}" names no commit in ${root} or on its remote.`, error);
  });
  return git(root, ["rev-parse", `${ref}^{commit}`]);
}

export async function pushBranch(root: string, branch: string): Promise<void> {
  // Hooks are off, and with them the one that sends LFS content.
  if (existsSync(path.resolve(root, await git(root, ["rev-parse", "--git-path", "lfs/objects"]))))
    await remoteGit(root, ["lfs", "push", "origin", branch]);
  await remoteGit(root, ["push", "--quiet", "origin", `refs/heads/${branch}:refs/heads/${branch}`]);
}
