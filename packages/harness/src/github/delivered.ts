// A run whose change is on a branch, and the runs that it builds on.
import { inputError } from "@devflow/core/errors";
import { readRun } from "@devflow/workflow";
import { changesBetween, findCommit, subjectFor } from "@devflow/workspace";
import { type Delivery, deliveryOf } from "../state/delivery.js";
import { findRun, type RunFolders, runFolders } from "../state/folders.js";
import { lineageOf } from "../state/history.js";
import { titleOf } from "../state/title.js";
import type { State } from "../state/types.js";

export interface DeliveredRun extends Delivery {
  folders: RunFolders;
  state: State;
}

/** Undefined for a run that delivered nothing, or whose record is gone or unreadable. */
export function readDelivered(root: string, id: string): DeliveredRun | undefined {
  try {
    const folders = runFolders(root, id);
    const state: State = readRun(folders.dir);
    const delivery = deliveryOf(folders, state);
    return delivery && { folders, state, ...delivery };
  } catch {
    return undefined;
  }
}

/** `tip` is where its branch is now. */
export async function requireDelivered(
  { root, id, force }: { root: string; id?: string | undefined; force?: boolean | undefined },
  verb: string,
): Promise<DeliveredRun & { tip: string }> {
  const folders = findRun(root, id);
  const state: State = readRun(folders.dir);
  const delivery = deliveryOf(folders, state);
  if (state.input.inPlace)
    throw inputError("no-branch", `Run ${folders.id} worked in place: its change is in ${folders.root}, on no branch.`);
  if (!delivery)
    throw inputError("no-branch", `Run ${folders.id} has delivered no change. Its status: ${state.status}.`);
  if (state.status !== "completed" && !force)
    throw inputError("run-failed", `Run ${folders.id} did not complete. Pass --force to ${verb} its unfinished work.`);
  const tip = await findCommit(folders.root, `refs/heads/${delivery.branch}`);
  if (!tip)
    throw inputError(
      "no-branch",
      `The branch ${delivery.branch} has been deleted. Its diff is still in ${folders.patch}.`,
    );
  return { folders, state, ...delivery, tip };
}

/** The run and those under it on its branch, oldest first. */
export function withEarlierRuns(run: DeliveredRun): [DeliveredRun, ...DeliveredRun[]] {
  const earlier = (run.state.input.buildsOn ?? []).flatMap((id) => readDelivered(run.folders.root, id) ?? []);
  const [first = run, ...rest] = [...earlier, run];
  return [first, ...rest];
}

/** One subject for the work of `first` and all that follows it up to `tip`. */
export async function subjectOf({ folders: { root }, state }: DeliveredRun, tip: string): Promise<string> {
  const [start] = lineageOf(state);
  const files = (await changesBetween(root, start, tip)).map(({ file }) => file);
  return subjectFor(root, start, titleOf(state.input.requirement), files);
}
