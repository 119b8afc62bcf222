import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import { DevflowError } from "@devflow/core/errors";
import { carryConversions } from "./filters.js";
import { git, gitPaths, tryGit } from "./git.js";
import { borrowLfsObjects } from "./lfs.js";
import { keepCommittedLineEnds } from "./line-ends.js";
import { type Snapshot, snapshot } from "./tree.js";

export interface FileChange {
  file: string;
  added: number;
  removed: number;
}

const PLAIN_DIFF = ["--no-ext-diff", "--no-textconv", "--no-color", "--src-prefix=a/", "--dst-prefix=b/"];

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

export async function commitTree(dir: string, tree: Snapshot, message: string): Promise<string> {
  const [head = "", before] = (await git(dir, ["rev-parse", "HEAD", "HEAD^{tree}"])).split("\n");
  if (tree === before) return head;
  const commit = await git(dir, ["commit-tree", tree, "-p", head, "-m", message.replaceAll("\0", "")]);
  await git(dir, ["update-ref", "HEAD", commit]);
  return commit;
}

/** Commits the working tree, if it has changed, and returns HEAD. */
export async function commitAll(dir: string, message: string): Promise<string> {
  const commit = await commitTree(dir, await snapshot(dir), message);
  await git(dir, ["reset", "--quiet"]);
  return commit;
}

/** What differs between two commits or trees; without `to`, between one and the working tree. */
export async function changesBetween(dir: string, from: string, to?: string): Promise<FileChange[]> {
  const rows = await gitPaths(dir, [
    "diff",
    ...PLAIN_DIFF,
    "--numstat",
    "--no-renames",
    from,
    to ?? (await snapshot(dir)),
  ]);
  return rows.map((row) => {
    const [added, removed, ...name] = row.split("\t");
    return { file: name.join("\t"), added: Number(added) || 0, removed: Number(removed) || 0 };
  });
}

export const describeChange = ({ file, added, removed }: FileChange): string => `${file} (+${added} -${removed})`;

/** A very large file, such as a data dump, is named as a binary one is: nobody would read it, and it would fill memory. */
export function diffBetween(dir: string, from: string, to: string, ...flags: string[]): Promise<string> {
  const settings = ["-c", "diff.context=3", "-c", "core.bigFileThreshold=2m"];
  return git(dir, [...settings, "diff", ...PLAIN_DIFF, "--find-renames", from, to, ...flags]);
}

/** Only a run's driver uses git in its clone, so a lock that it finds there was left by a killed one. */
export async function clearStaleLocks(dir: string): Promise<void> {
  await Promise.all(["index.lock", "HEAD.lock"].map((lock) => rm(path.join(dir, ".git", lock), { force: true })));
}
