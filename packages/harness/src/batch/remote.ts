// Git commands that talk to a remote. Unlike a run's, they get the user's git credentials.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import path from "node:path";
import { DevflowError, inputError, messageOf } from "@devflow/core/errors";
import { withLock } from "@devflow/core/lock";
import { findCommit, git, pushBranch as pushAsUser, removeTree } from "@devflow/workspace";
import { childEnv } from "@devflow/workspace/secrets";
import { repoName } from "./tasks.js";

const LONGEST_CLONE_MS = 60 * 60 * 1000;

/** Many run at once, so none may ask for a password. */
export function remoteGit(dir: string, args: string[]): Promise<string> {
  return git(dir, args, { ...childEnv(process.env, [], () => true), GIT_TERMINAL_PROMPT: "0" });
}

export async function fetchRef(root: string, refspec: string): Promise<void> {
  const quietly = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"];
  await remoteGit(root, ["fetch", ...quietly, "--refmap=", "origin", refspec]);
}

const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

/** The commit that a name has in a clone, or else on its remote. */
export async function commitIn(root: string, revision: string): Promise<string> {
  const known = (await findCommit(root, revision)) ?? (await findCommit(root, `refs/remotes/origin/${revision}`));
  if (known) return known;
  const ref = `refs/devflow/fetched/${hashOf(revision)}`;
  await fetchRef(root, `+${revision}:${ref}`).catch((error: unknown) => {
    throw inputError("no-commit", `Cannot find the commit "${revision}". If it is on another machine, push it.`, error);
  });
  return git(root, ["rev-parse", `${ref}^{commit}`]);
}

/** Where `holder` keeps its clone of a URL. Two repositories may have one name. */
export function cloneFolder(holder: string, url: string, revision = ""): string {
  return path.join(holder, hashOf(`${url} ${revision}`), repoName(url).replaceAll(/^\.+|[^\w.-]/g, "_"));
}

/** Clones once, with `revision` checked out: its config and instructions count. The folder appears only when it is whole. */
export async function cloneInto(holder: string, url: string, revision?: string): Promise<string> {
  const dir = cloneFolder(holder, url, revision);
  const partial = `${dir}.partial`;
  const clone = async (): Promise<void> => {
    if (existsSync(dir)) return;
    await removeTree(partial);
    await mkdir(partial);
    await remoteGit(partial, ["clone", "--quiet", "--", url, "."]).catch((cause: unknown) => {
      const why = messageOf(cause).replace(`git clone failed in ${partial}: `, "");
      throw new DevflowError("clone-failed", `Cannot clone ${url}: ${why}`, { cause });
    });
    if (revision) await remoteGit(partial, ["checkout", "--quiet", "--detach", await commitIn(partial, revision)]);
    // A run says so if its checks need a submodule that is out of reach.
    if (existsSync(path.join(partial, ".gitmodules")))
      await remoteGit(partial, ["submodule", "--quiet", "update", "--init", "--recursive"]).catch(() => {});
    await rename(partial, dir);
  };
  if (!existsSync(dir)) await withLock(dir, clone, { waitMs: LONGEST_CLONE_MS });
  return dir;
}

export async function pushBranch(root: string, branch: string): Promise<void> {
  // A clone of ours lacks the hook that sends LFS content.
  if (existsSync(path.resolve(root, await git(root, ["rev-parse", "--git-path", "lfs/objects"]))))
    await remoteGit(root, ["lfs", "push", "origin", branch]);
  const commit = await git(root, ["rev-parse", `refs/heads/${branch}`]);
  await pushAsUser(root, { remote: "origin", name: branch, commit }, commit);
}
