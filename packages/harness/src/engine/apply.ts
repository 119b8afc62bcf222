import { existsSync } from "node:fs";
import path from "node:path";
import { createBatchEditor } from "@devflow/batch-edit";
import { inputError } from "@devflow/core/errors";
import { RunStore } from "@devflow/workflow";
import { type Applied, applyBranch, findCommit } from "@devflow/workspace";
import { findRun } from "../state/folders.js";
import { lineageOf } from "../state/history.js";
import type { Store } from "../state/types.js";

export interface ApplyOptions {
  root: string;
  /** The latest run by default. */
  id?: string | undefined;
  /** Applies the unfinished work of a failed run. */
  force?: boolean | undefined;
  /** Aborting it leaves the checkout as it was. */
  signal?: AbortSignal | undefined;
}

export interface AppliedRun extends Applied {
  id: string;
  branch: string;
  /** Those of `files` that pin packages: what is installed no longer matches them. */
  lockfiles: string[];
}

const LOCKFILE =
  /\.lock[bd]?$|[-.]lock\.(json|ya?ml|hcl)$|^(npm-shrinkwrap\.json|go\.sum|gradle\.lockfile|Package\.resolved|requirements.*\.txt)$/;

/** Brings a run's branch into the checkout, all or nothing. */
export async function applyRun({ root: cwd, id, force, signal }: ApplyOptions): Promise<AppliedRun> {
  const folders = findRun(cwd, id);
  const { root, branch } = folders;
  const store: Store = new RunStore(folders.dir);
  const state = await store.read();
  if (!existsSync(folders.patch))
    throw inputError("no-branch", `Run ${folders.id} has delivered no change. Its status: ${state.status}.`);
  if (state.status !== "completed" && !force)
    throw inputError("run-failed", `Run ${folders.id} did not complete. Pass --force to apply its unfinished work.`);
  if (!(await findCommit(root, branch)))
    throw inputError("no-branch", `The branch ${branch} has been deleted. Its diff is still in ${folders.patch}.`);

  const result = await applyBranch(root, {
    branch,
    signal,
    lineage: lineageOf(state),
    writerFor: (journalDir) => createBatchEditor({ roots: [root], journalDir }),
  });
  const lockfiles = result.files.filter((file) => LOCKFILE.test(path.basename(file)));
  return { id: folders.id, branch, ...result, lockfiles };
}
