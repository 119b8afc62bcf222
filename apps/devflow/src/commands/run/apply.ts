import { existsSync } from "node:fs";
import { inputError } from "@devflow/core/errors";
import type { Store } from "@devflow/harness/runs";
import { findRun, lineageOf } from "@devflow/harness/runs";
import { RunStore } from "@devflow/workflow";
import { findCommit, isInHead, merge, patch, requireIdle } from "@devflow/workspace";
import { printResult } from "../../cli/output.js";
import type { OutputFlags } from "./print.js";

export async function apply(id: string | undefined, flags: OutputFlags & { force?: boolean }): Promise<void> {
  const folders = findRun(process.cwd(), id);
  const { root, branch } = folders;
  const store: Store = new RunStore(folders.dir);
  const state = await store.read();
  if (!existsSync(folders.patch))
    throw inputError("no-branch", `Run ${folders.id} has delivered no change. Its status: ${state.status}.`);
  if (state.status !== "completed" && !flags.force)
    throw inputError("run-failed", `Run ${folders.id} did not complete. Pass --force to apply its unfinished work.`);
  if (!(await findCommit(root, branch)))
    throw inputError("no-branch", `The branch ${branch} has been deleted. Its diff is still in ${folders.patch}.`);
  await requireIdle(root);

  // A merge would also bring whatever the run began from: uncommitted changes, or the commits of another branch.
  const lineage = lineageOf(state);
  const applied = (await isInHead(root, lineage[0])) ? "merged" : "patched";
  await (applied === "merged" ? merge(root, branch) : patch(root, branch, lineage));
  printResult(flags, { id: folders.id, branch, applied }, () =>
    applied === "merged"
      ? `Merged ${branch}.`
      : `Applied the change of ${branch} to your working tree, uncommitted: the run began from work that HEAD lacks.`,
  );
}
