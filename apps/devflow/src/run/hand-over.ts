import { writeAtomic } from "@devflow/core/files";
import { deliver, diffBetween } from "@devflow/workspace";
import type { Workbench } from "../harness/workbench.js";
import type { RunFolders } from "./folders.js";
import { baseCommit } from "./history.js";
import { writeSummary } from "./summary.js";
import type { State } from "./types.js";

/** Leaves the summary in the run's folder, and the work, finished or not, on a branch of the user's repository. */
export async function handOver(
  folders: RunFolders,
  bench: Pick<Workbench, "dir" | "config" | "redact">,
  state: State,
): Promise<void> {
  const { input, history, status } = state;
  const hasWork = !input.reviewBase && history.length > 0 && status !== "answered";
  const patch = hasWork && (await diffBetween(folders.clone, baseCommit(state), "HEAD"));
  if (patch) {
    await deliver(folders.root, folders.clone, folders.branch);
    await writeAtomic(folders.patch, bench.redact(`${patch}\n`));
  }
  // Last, because the summary marks the run as handed over: from then on `clean` may remove the clone.
  await writeAtomic(folders.summary, bench.redact(await writeSummary(bench, state)));
}
