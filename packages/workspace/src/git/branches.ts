import { inputError } from "@devflow/core/errors";
import { git, tryGit } from "./git.js";

export async function currentBranch(root: string): Promise<string | undefined> {
  return (await tryGit(root, ["branch", "--show-current"])) || undefined;
}

export async function isAncestor(root: string, commit: string, of: string): Promise<boolean> {
  return (await tryGit(root, ["merge-base", "--is-ancestor", commit, of])) !== undefined;
}

export async function requireBranchName(root: string, branch: string): Promise<void> {
  // Git expands a name such as `@{-1}`, and would read `refs/heads/a` or `@` as another one.
  if ((await tryGit(root, ["check-ref-format", "--branch", branch])) !== branch || /^(refs\/|@$)/.test(branch))
    throw inputError("bad-branch", `"${branch}" cannot be a branch's name.`);
}

/** Refuses a name that is taken. Git cannot have both a branch `a` and a branch `a/b` either. */
export async function requireRoomFor(root: string, branch: string): Promise<void> {
  const names = (await git(root, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"])).split("\n");
  const taken = names.find((name) => `${branch}/`.startsWith(`${name}/`) || name.startsWith(`${branch}/`));
  if (taken === branch) throw inputError("branch-exists", `The branch ${branch} exists already. Choose another name.`);
  if (taken)
    throw inputError(
      "branch-in-the-way",
      `Your branch "${taken}" keeps git from making ${branch}. Rename it: git branch -m ${taken} NEW-NAME`,
    );
}

/** Does nothing if the branch is checked out somewhere, or is no longer at `from`. */
export async function moveBranch(root: string, branch: string, from: string, to: string): Promise<void> {
  const ref = `refs/heads/${branch}`;
  if (from !== to && (await git(root, ["for-each-ref", "--format=%(worktreepath)", ref])) === "")
    await tryGit(root, ["update-ref", "-m", "devflow: catch up with the remote", ref, to, from]);
}
