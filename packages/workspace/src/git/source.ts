// The user's own repository. Only `deliver` and `devflow apply` ever write to it.
import { inputError } from "@devflow/core/errors";
import { git, tryGit } from "./git.js";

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

export async function isInHead(root: string, commit: string): Promise<boolean> {
  return (await tryGit(root, ["merge-base", "--is-ancestor", commit, "HEAD"])) !== undefined;
}

/** Git cannot have both a branch `a` and a branch `a/b`. */
export async function requireRoomFor(root: string, branch: string): Promise<void> {
  const [prefix] = branch.split("/");
  if (!(await findCommit(root, `refs/heads/${prefix}`))) return;
  throw inputError(
    "branch-in-the-way",
    `Your branch "${prefix}" keeps git from making ${branch}. Rename it: git branch -m ${prefix} NEW-NAME`,
  );
}

/** Brings the clone's HEAD into the repository as a branch. The checkout, its index and FETCH_HEAD are untouched. */
export async function deliver(root: string, clone: string, branch: string): Promise<void> {
  const quietly = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"];
  await git(root, ["fetch", ...quietly, clone, `HEAD:refs/heads/${branch}`]);
}
