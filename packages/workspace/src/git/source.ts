// The user's own repository. No stage of a run writes to it.
import { DevflowError, inputError } from "@devflow/core/errors";
import { isAncestor } from "./branches.js";
import { git, tryGit } from "./git.js";
import { returnLfsObjects } from "./lfs.js";

export const QUIET_FETCH: string[] = [
  "--quiet",
  "--no-tags",
  "--no-write-fetch-head",
  "--no-recurse-submodules",
  "--no-auto-gc",
];

export function findCommit(root: string, ref: string): Promise<string | undefined> {
  return tryGit(root, ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`]);
}

export async function resolveCommit(root: string, ref: string): Promise<string> {
  // First, so that a missing git or an untrusted folder is reported as that.
  await git(root, ["rev-parse", "--git-dir"]);
  const commit = await findCommit(root, ref);
  if (commit) return commit;
  throw inputError(
    "no-commit",
    ref === "HEAD" ? `${root} has no commit yet. Commit your files first.` : `"${ref}" names no commit.`,
  );
}

export const isInHead = (root: string, commit: string): Promise<boolean> => isAncestor(root, commit, "HEAD");

/**
 * Brings the clone's commits since `start` into the repository as a branch, with their LFS content. Once it returns, the
 * clone holds nothing of the branch that the repository lacks. The checkout, its index and FETCH_HEAD are untouched.
 */
export async function deliver(root: string, clone: string, branch: string, start: string): Promise<void> {
  // Content first, so that the branch never points at something missing.
  await returnLfsObjects(root, clone, start);
  await git(root, ["fetch", ...QUIET_FETCH, clone, `HEAD:refs/heads/${branch}`]);
  // Git only warns of a branch that it will not take, as from a shallow clone.
  if ((await findCommit(root, `refs/heads/${branch}`)) !== (await git(clone, ["rev-parse", "HEAD"])))
    throw new DevflowError("not-delivered", `Git did not make ${branch}. The run's work is still in ${clone}.`);
}
