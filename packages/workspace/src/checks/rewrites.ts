import { gitPaths } from "../git/git.js";
import { changedPaths, contentIds, restore, restorePaths, type Snapshot, snapshot } from "../git/tree.js";

export interface Rewrites {
  /** Files that the checks changed or left behind. They have been put back. */
  rewritten: string[];
  /** The content id that the checks gave each of them; "" for a deletion. */
  rewrittenTo: Record<string, string>;
}

/**
 * Lets `work` run checks on `tree`, and leaves the tree as it was. After each check `work` calls `undoEdits`, so that
 * tests see the real code and not what a linter made of it. New files stay until the end: they may be build output.
 */
export async function keepingTree(
  dir: string,
  tree: Snapshot,
  work: (undoEdits: () => Promise<void>) => Promise<void>,
): Promise<Rewrites> {
  const ids = new Map<string, string>();
  const note = async (state: Snapshot, paths: string[]): Promise<void> => {
    for (const [name, id] of Object.entries(await contentIds(dir, state, paths))) ids.set(name, id);
  };
  let left: Snapshot;
  try {
    await work(async () => {
      const state = await snapshot(dir);
      if (state === tree) return;
      const edited = await gitPaths(dir, ["diff-tree", "-r", "--name-only", "--diff-filter=a", tree, state]);
      await note(state, edited);
      await restorePaths(dir, tree, edited);
    });
  } finally {
    left = await restore(dir, tree);
  }
  await note(left, await changedPaths(dir, tree, left));
  return { rewritten: [...ids.keys()].sort(), rewrittenTo: Object.fromEntries(ids) };
}
