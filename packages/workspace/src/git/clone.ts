import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import { DevflowError } from "@devflow/core/errors";
import { carryConversions } from "./filters.js";
import { git, gitPaths, tryGit } from "./git.js";
import { borrowLfsObjects } from "./lfs.js";
import { keepCommittedLineEnds } from "./line-ends.js";
import { findCommit, QUIET_FETCH } from "./source.js";
import { gitFolder } from "./stand-in.js";
import { subjectFor } from "./subject.js";
import { changedPaths, type Snapshot, snapshot } from "./tree.js";

export interface FileChange {
  file: string;
  movedFrom?: string;
  added: number;
  removed: number;
  /** Git counts no lines in it, as in an image or an encrypted file. */
  isBinary?: true;
}

const PLAIN_DIFF = ["--no-ext-diff", "--no-textconv", "--no-color", "--src-prefix=a/", "--dst-prefix=b/"];
const COUNTED_FILE = /([\d-]+)\t([\d-]+)\t(?:\0([^\0]+)\0)?([^\0]+)\0/g;

async function copyRepository(source: string, dir: string, ...flags: string[]): Promise<void> {
  await rm(dir, { recursive: true, force: true });
  await mkdir(path.dirname(dir), { recursive: true, mode: 0o700 });
  await git(source, [
    "clone",
    "--quiet",
    "--no-checkout",
    "--origin=origin",
    "--template=",
    ...flags,
    "--",
    source,
    dir,
  ]);
}

/** Makes a run's private clone, replacing any half-made one. A worktree would share the user's stash, refs and hooks. */
export async function createClone(source: string, dir: string, commit: string): Promise<void> {
  // Linking the objects is quick, but fails if one goes away meanwhile, as when another run delivers.
  await copyRepository(source, dir).catch(() => copyRepository(source, dir, "--no-local"));
  const [name, email, url, promisor] = await Promise.all(
    ["user.name", "user.email", "remote.origin.url", "remote.origin.promisor"].map((setting) =>
      tryGit(source, ["config", "--get", setting]),
    ),
  );
  // An address with a login in it stays behind.
  const origin = url && !/^https?:\/\/[^/]*@/i.test(url) ? url : undefined;
  if (origin && promisor === "true") {
    // A partial clone gets the files that it lacks from its remote.
    await git(dir, ["config", "remote.promisor.url", origin]);
    await git(dir, ["config", "remote.promisor.promisor", "true"]);
  }
  // A shallow repository hands on only what its branches hold.
  if (!(await findCommit(dir, commit))) await tryGit(dir, ["fetch", ...QUIET_FETCH, "origin", commit]);
  await carryConversions(source, dir);
  await borrowLfsObjects(source, dir, commit);
  await git(dir, ["checkout", "--quiet", "--detach", commit]);
  // Git only warns of a file whose content it lacks, which would then pass for a deletion.
  const [missing] = await gitPaths(dir, ["ls-files", "--deleted"]);
  if (missing)
    throw new DevflowError("incomplete-clone", `Git cannot check out ${missing} from ${source}. Use a full clone.`);
  await keepCommittedLineEnds(dir);
  await git(dir, ["config", "user.name", name || "DevFlow"]);
  await git(dir, ["config", "user.email", email || "devflow@localhost"]);

  // An approved push should reach the user's remote, never their checkout.
  await git(dir, ["remote", "remove", "origin"]);
  if (origin) await git(dir, ["remote", "add", "--", "origin", origin]);
}

/** The message's first line is reworded to follow the project's log. */
export async function commitTree(dir: string, tree: Snapshot, message: string): Promise<string> {
  const [head = "", before] = (await git(dir, ["rev-parse", "HEAD", "HEAD^{tree}"])).split("\n");
  if (tree === before) return head;
  const [title = "", ...body] = message.replaceAll("\0", "").split("\n");
  const subject = await subjectFor(dir, head, title, await changedPaths(dir, head, tree));
  const commit = await git(dir, ["commit-tree", tree, "-p", head, "-m", [subject, ...body].join("\n")]);
  await git(dir, ["update-ref", "HEAD", commit]);
  return commit;
}

/** Commits the working tree, if it has changed, and returns HEAD. */
export async function commitAll(dir: string, message: string): Promise<string> {
  const commit = await commitTree(dir, await snapshot(dir), message);
  await git(dir, ["reset", "--quiet"]);
  return commit;
}

async function countChanges(dir: string, ...args: string[]): Promise<FileChange[]> {
  const rows = await git(dir, ["diff", "-z", ...PLAIN_DIFF, "--numstat", ...args]);
  return Array.from(rows.matchAll(COUNTED_FILE), ([, added, removed, movedFrom, file = ""]) => ({
    file,
    ...(movedFrom && { movedFrom }),
    added: Number(added) || 0,
    removed: Number(removed) || 0,
    ...(added === "-" && { isBinary: true as const }),
  }));
}

/** What differs between two commits or trees; without `to`, between one and the working tree. */
export async function changesBetween(dir: string, from: string, to?: string): Promise<FileChange[]> {
  return countChanges(dir, "--no-renames", from, to ?? (await snapshot(dir)));
}

/** For a reader: a moved file is one change, not a deletion and an addition. */
export function changesWithMoves(dir: string, from: string, to: string): Promise<FileChange[]> {
  return countChanges(dir, "--find-renames", from, to);
}

export function describeChange({ file, movedFrom, added, removed, isBinary }: FileChange): string {
  const counts = isBinary ? "binary" : `+${added} -${removed}`;
  return movedFrom
    ? `${movedFrom} → ${file} (${added + removed > 0 ? `moved, ${counts}` : "moved"})`
    : `${file} (${counts})`;
}

/** A very large file, such as a data dump, is named as a binary one is: nobody would read it, and it would fill memory. */
export function diffBetween(dir: string, from: string, to: string, ...flags: string[]): Promise<string> {
  const settings = ["-c", "diff.context=3", "-c", "core.bigFileThreshold=2m"];
  return git(dir, [...settings, "diff", ...PLAIN_DIFF, "--find-renames", from, to, ...flags]);
}

/** Only a run's driver uses git in its clone, so a lock that it finds there was left by a killed one. */
export async function clearStaleLocks(dir: string): Promise<void> {
  await Promise.all(["index.lock", "HEAD.lock"].map((lock) => rm(path.join(gitFolder(dir), lock), { force: true })));
}
