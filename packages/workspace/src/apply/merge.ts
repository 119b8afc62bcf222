// Works out what a checkout is to become. Nothing here touches its files, its index or its refs.
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { portableFilters } from "../git/filters.js";
import { git } from "../git/git.js";
import { usersEnv } from "../git/users-git.js";

/** An index and an empty working tree of their own, on the user's repository. */
export interface Bench {
  index: string;
  workTree: string;
  /** Runs git on both, with the checkout's filters. */
  git(args: string[], input?: string): Promise<string>;
  /** Runs git on this index and the checkout's own files. */
  gitOnCheckout(args: string[], input?: string): Promise<string>;
}

export type OpenBench = (tree?: string) => Promise<Bench>;
type Merged = { tree: string } | { conflicts: string[] };

export async function benchesIn(root: string, scratch: string): Promise<OpenBench> {
  const filters = (await portableFilters(root)).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
  const settings = [...filters, "-c", "core.splitIndex=false"];
  return async (tree) => {
    const folder = await mkdtemp(path.join(scratch, "bench-"));
    const [index, workTree] = [path.join(folder, "index"), path.join(folder, "files")];
    await mkdir(workTree);
    const env = { ...usersEnv(), GIT_LFS_SKIP_SMUDGE: "0", GIT_INDEX_FILE: index };
    const apart = [...settings, "-c", "core.sparseCheckout=false", "--work-tree", workTree];
    const bench: Bench = {
      index,
      workTree,
      git: (args, input) => git(root, [...apart, ...args], env, input),
      gitOnCheckout: (args, input) => git(root, [...settings, ...args], env, input),
    };
    if (tree) await bench.git(["read-tree", tree]);
    return bench;
  };
}

export async function withBenches<T>(root: string, work: (open: OpenBench) => Promise<T>): Promise<T> {
  const scratch = await mkdtemp(path.join(tmpdir(), "devflow-merge-"));
  try {
    return await work(await benchesIn(root, scratch));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** A three-way merge of trees or commits. `merge-tree` could do it without a working tree, but needs git 2.40. */
export async function mergeTrees(open: OpenBench, bases: string[], ours: string, theirs: string): Promise<Merged> {
  const bench = await open(ours);
  try {
    await bench.git(["merge-recursive", ...bases, "--", ours, theirs]);
    return { tree: await bench.git(["write-tree"]) };
  } catch (error) {
    const rows = (await bench.git(["ls-files", "--unmerged", "-z"])).split("\0").filter(Boolean);
    if (rows.length === 0) throw error;
    return { conflicts: [...new Set(rows.map((row) => row.slice(row.indexOf("\t") + 1)))] };
  }
}

/**
 * Merges into `ours` each step from one commit of `line` to the next. A step that conflicts is passed over only if `ours`
 * already has a later one, as after the user applied it.
 */
export async function mergeSteps(open: OpenBench, line: string[], ours: string): Promise<Merged> {
  let tree = ours;
  let stuck: Merged | undefined;
  for (const [at, next] of line.slice(1).entries()) {
    if (next === line[at]) continue;
    const merged = await mergeTrees(open, line.slice(at, at + 1), tree, next);
    if ("conflicts" in merged) stuck ??= merged;
    else if (merged.tree === tree) stuck = undefined;
    else if (!stuck) tree = merged.tree;
  }
  return stuck ?? { tree };
}
