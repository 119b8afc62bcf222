// Fetches and pushes with the user's own git. Nothing here forces a push, or moves a remote-tracking branch by fetching.
import { DevflowError } from "@devflow/core/errors";
import { commitAsUser } from "../apply/commit.js";
import { mergeTrees, withBenches } from "../apply/merge.js";
import { isAncestor } from "../git/branches.js";
import { git, tryGit } from "../git/git.js";
import { findCommit, QUIET_FETCH } from "../git/source.js";
import { asUser } from "../git/users-git.js";
import { lastPush, notePush } from "./remotes.js";

export interface RemoteBranch {
  remote: string;
  name: string;
  commit: string;
}

/** The first of `names` that the remote has, with its commits fetched. `HEAD` stands for its default branch. */
export async function fetchBranch(root: string, remote: string, names: string[]): Promise<RemoteBranch | undefined> {
  const refs = names.map((name) => (name === "HEAD" ? name : `refs/heads/${name}`));
  const rows = (await asUser(root, "git", ["ls-remote", "--symref", "--", remote, ...refs])).split("\n");
  const valuesOf = (ref: string): string[] =>
    rows.flatMap((row) => (row.endsWith(`\t${ref}`) ? row.split("\t", 1) : []));
  const ref = refs.find((candidate) => valuesOf(candidate).length > 0);
  if (!ref) return undefined;
  const [commit = "", target = ref] = valuesOf(ref).reverse();
  if (!(await findCommit(root, commit)))
    await asUser(root, "git", ["fetch", ...QUIET_FETCH, "--refmap=", "--", remote, ref]);
  return { remote, name: target.replace(/^(ref: )?refs\/heads\//, ""), commit };
}

/**
 * A commit that has `tip` and what others have pushed to its branch. `start` is where the branch began: a remote branch
 * with nothing of ours after that only shares the name.
 */
export async function catchUp(root: string, start: string, tip: string, theirs: RemoteBranch): Promise<string> {
  const { remote, name, commit } = theirs;
  const refuse = (code: string, problem: string): never => {
    throw new DevflowError(code, `${remote}/${name} ${problem}`);
  };
  const pushed = await lastPush(root, name).then((last) => (last?.remote === remote ? last.commit : undefined));
  const bases = (await tryGit(root, ["merge-base", "--all", tip, commit]))?.split("\n") ?? [];
  if (!pushed && (!bases[0] || (await isAncestor(root, bases[0], start))))
    refuse("branch-taken", "exists, and holds other work. Push under another name: devflow pr --branch NAME");
  if (bases.includes(tip)) return commit;
  if (pushed && (await isAncestor(root, pushed, tip)) && !(await isAncestor(root, pushed, commit))) {
    // A merge, or even a plain push, would bring back the commits that they took out.
    if (tip === pushed) return commit;
    refuse(
      "branch-rewritten",
      `was rewritten. On your branch, run: git fetch && git rebase --onto ${commit} ${pushed}`,
    );
  }
  if (bases.includes(commit)) return tip;
  if (pushed && !(await isAncestor(root, pushed, tip)))
    refuse(
      "branch-rewritten",
      "has commits of yours that this branch lacks, as after a rebase. DevFlow forces no push: pull, or force it yourself.",
    );
  const merged = await withBenches(root, (open) => mergeTrees(open, bases, tip, commit));
  if ("conflicts" in merged)
    return refuse(
      "push-conflict",
      `has new commits that conflict in ${merged.conflicts.join(", ")}. On your branch, run: git merge ${commit}`,
    );
  return commitAsUser(root, merged.tree, [tip, commit], `Merge branch '${name}' of ${remote}`);
}

/**
 * The commits up to `tip` that neither `known` has nor a run made, newest first, with their files. What the user has
 * committed on top of a run's work is meant for its branch.
 */
export async function strayCommits(
  root: string,
  runs: { from: string; to: string }[],
  tip: string,
  known: string[],
): Promise<string[]> {
  // A run's commits may be gone, after a rebase.
  const ofRuns = runs.flatMap(({ from, to }) => [
    [`${from}..${to}`],
    ["--first-parent", "--ancestry-path", `${to}..${tip}`],
  ]);
  const own = new Set(
    (await Promise.all(ofRuns.map((range) => tryGit(root, ["rev-list", ...range, "--"])))).join("\n").split("\n"),
  );
  const all = await git(root, ["rev-list", "--no-merges", tip, "--not", ...known, "--"]);
  const stray = all.split("\n").filter((commit) => commit && !own.has(commit));
  if (stray.length === 0) return [];
  const show = ["log", "--stdin", "--no-walk=unsorted", "--no-show-signature", "--name-only", "--format=%x00%h %s"];
  return (await git(root, show, {}, stray.join("\n")))
    .split("\0")
    .slice(1)
    .map((entry) => {
      const [subject, ...files] = entry.split("\n").filter(Boolean);
      return files.length > 0 ? `${subject} (${files.join(", ")})` : `${subject}`;
    });
}

/** With the user's `pre-push` hook, which is also what uploads LFS content. `tip` is our own part of `commit`. */
export async function pushBranch(root: string, { remote, name, commit }: RemoteBranch, tip: string): Promise<void> {
  await asUser(root, "git", ["push", "--quiet", "--no-follow-tags", "--", remote, `${commit}:refs/heads/${name}`]);
  await notePush(root, name, remote, tip);
}
