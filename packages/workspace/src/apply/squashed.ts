// A squash leaves no ancestry, so git cannot say that HEAD has a branch's work.
import { isAncestor } from "../git/branches.js";
import { git, tryGit } from "../git/git.js";
import { mergeTrees, withBenches } from "./merge.js";

const keyOf = (tip: string): string => `devflow.squashed.c${tip}`;

/** Content alone does not tell, once a hook or the user has changed the same lines. */
export async function noteSquash(root: string, tip: string): Promise<void> {
  await git(root, ["config", keyOf(tip), await git(root, ["rev-parse", "HEAD"])]);
}

/** Whether HEAD has the change from `start` to `tip` in commits of its own. */
export async function isSquashedInHead(root: string, start: string, tip: string): Promise<boolean> {
  const [head = "", tree] = (await git(root, ["rev-parse", "HEAD", "HEAD^{tree}"])).split("\n");
  if (head === start || tip === start) return false;
  const noted = await tryGit(root, ["config", "--get", keyOf(tip)]);
  if (noted && (await isAncestor(root, noted, head))) return true;
  if (!(await isAncestor(root, start, head))) return false;
  const merged = await withBenches(root, (open) => mergeTrees(open, [start], head, tip));
  return "tree" in merged && merged.tree === tree;
}

/** The commits of `line` from the last one that HEAD has as a squash. */
export async function afterLastSquash(root: string, line: [string, ...string[]]): Promise<string[]> {
  for (const [at, commit] of [...line.entries()].reverse())
    if (await isSquashedInHead(root, line[0], commit)) return line.slice(at);
  return line;
}
