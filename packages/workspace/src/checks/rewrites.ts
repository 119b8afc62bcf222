import { gitPaths } from "../git/git.js";
import { changedPaths, contentIds, type Snapshot } from "../git/tree.js";
import type { WorkingTree } from "../git/working-tree.js";

export interface Rewrites {
  /** Files that the checks changed or left behind. They have been put back. */
  rewritten: string[];
  /** The content id that the checks gave each of them; "" for a deletion. */
  rewrittenTo: Record<string, string>;
}

/** Runs one check, which is told the tree that it starts from. */
export type Guard = <T>(check: (start: Snapshot) => Promise<T>) => Promise<T>;

/**
 * Lets `checks` run on `tree`, the working one, and leaves it as it was. `guard` undoes each check's edits, so that tests
 * see the real code and not what a linter made of it. New files stay until the end: they may be build output.
 */
export async function keepingTree(
  { dir, work }: { dir: string; work: WorkingTree },
  tree: Snapshot,
  checks: (guard: Guard) => Promise<void>,
): Promise<Rewrites> {
  const ids = new Map<string, string>();
  const note = async (state: Snapshot, paths: string[]): Promise<void> => {
    for (const [name, id] of Object.entries(await contentIds(dir, state, paths))) ids.set(name, id);
  };
  let state = tree;
  try {
    await checks(async (check) => {
      const result = await check(state);
      const left = await work.snapshot();
      if (left === state) return result;
      const edited = await gitPaths(dir, ["diff-tree", "-r", "--name-only", "--diff-filter=a", tree, left]);
      await note(left, edited);
      await work.restorePaths(tree, edited);
      state = edited.length > 0 ? await work.snapshot() : left;
      return result;
    });
  } catch (error) {
    await work.restore(tree);
    throw error;
  }
  if (state !== tree) {
    await work.restore(tree);
    await note(state, await changedPaths(dir, tree, state));
  }
  return { rewritten: [...ids.keys()].sort(), rewrittenTo: Object.fromEntries(ids) };
}
