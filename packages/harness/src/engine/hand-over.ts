import { writeAtomic } from "@devflow/core/files";
import { deliver, diffBetween, findCommit, git } from "@devflow/workspace";
import type { Config } from "../state/config.js";
import { noteDelivery } from "../state/delivery.js";
import type { RunFolders } from "../state/folders.js";
import { baseCommit } from "../state/history.js";
import type { Report } from "../state/progress.js";
import type { State } from "../state/types.js";
import { writeSummary } from "./summary.js";

/**
 * To the branch that was asked for, or else to the run's own: git adds to no branch that is checked out or has moved on,
 * and unfinished work is kept off one that exists.
 */
async function deliverWork(
  { root, clone, branch: own }: RunFolders,
  { input, status }: State,
  commit: string,
): Promise<string> {
  const to = (branch: string): Promise<string> => deliver(root, clone, branch, input.commit).then(() => branch);
  if (!input.branch) return to(own);
  const tip = await findCommit(root, `refs/heads/${input.branch}`);
  if (tip === commit) return input.branch;
  return tip && status !== "completed" ? to(own) : to(input.branch).catch(() => to(own));
}

/** Leaves the summary in the run's folder, and the work, finished or not, on a branch of the user's repository. */
export async function handOver(
  folders: RunFolders,
  { config, redact }: { config: Config; redact(text: string): string },
  state: State,
  report?: Report,
): Promise<void> {
  const { input, history, status } = state;
  const hasWork = !input.reviewBase && history.length > 0 && status !== "answered";
  const patch = hasWork && (await diffBetween(folders.clone, baseCommit(state), "HEAD"));
  if (patch && !input.inPlace) {
    const commit = await git(folders.clone, ["rev-parse", "HEAD"]);
    const branch = await deliverWork(folders, state, commit);
    if (input.branch && branch !== input.branch && status === "completed")
      report?.({
        type: "note",
        text: `${input.branch} is checked out or has moved on, so the work is on ${branch}. "devflow pr" still pushes it as ${input.branch}.`,
      });
    await noteDelivery(folders, { branch, commit });
  }
  if (patch) await writeAtomic(folders.patch, redact(`${patch}\n`));
  // Last, because the summary marks the run as handed over: from then on `clean` may remove the clone.
  await writeAtomic(folders.summary, redact(await writeSummary({ folders, dir: folders.clone, config }, state)));
}
