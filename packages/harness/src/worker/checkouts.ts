// A worker's own clones of the remotes: one for each batch, repository and starting point.
import { utimes } from "node:fs/promises";
import { devflowHome } from "@devflow/core/home";
import { removeTree } from "@devflow/workspace";
import type { Job } from "../batch/cluster.js";
import { cloneInto } from "../batch/remote.js";
import { ageOf, namesIn } from "../disk/leftovers.js";
import { checkedId } from "../state/folders.js";

/** Longer than a stage may take. */
const UNUSED_MS = 25 * 60 * 60 * 1000;

/** No worker learns that a batch is over, so its clones go once they lie unused. */
export async function removeUnusedCheckouts(): Promise<void> {
  for (const holder of namesIn(devflowHome("worker")).map((batch) => devflowHome("worker", batch)))
    if (ageOf(holder) > UNUSED_MS) await removeTree(holder);
}

export async function checkoutFor({ batch, task }: Job): Promise<string> {
  const holder = devflowHome("worker", checkedId(batch));
  await utimes(holder, new Date(), new Date()).catch(removeUnusedCheckouts);
  return cloneInto(holder, task.repo, task.commit ?? task.base);
}
