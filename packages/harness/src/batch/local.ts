// Works through a batch on this machine.

import { messageOf } from "@devflow/core/errors";
import { allEnded } from "@devflow/core/promises";
import { sumEntries } from "@devflow/ledger/entries";
import { hasEnded } from "@devflow/workflow";
import { findCommit } from "@devflow/workspace";
import pLimit from "p-limit";
import { abortRun } from "../engine/abort.js";
import { resumeRun } from "../engine/resume.js";
import { newRunId, type RunFolders, runFolders } from "../state/folders.js";
import type { Report } from "../state/progress.js";
import { batchBudget, isOverSharedBudget } from "../state/shared-budget.js";
import { usageView, viewRun } from "../state/view.js";
import type { SortedOptions } from "./options.js";
import { cloneInto } from "./remote.js";
import {
  changeBatch,
  DEFAULT_CONCURRENCY,
  type Outcome,
  reposDir,
  type StoredBatch,
  type StoredTask,
} from "./store.js";
import { ABORTED, finishTask, lostRecords, startTask } from "./task.js";
import { checkoutOf, isUrl } from "./tasks.js";
import { outcomeOf, runOf, taskView, WAITING } from "./view.js";

/** Ends a run that can still go on. One that has ended by itself keeps its result. */
async function abortTask(folders: RunFolders | undefined): Promise<Outcome> {
  if (!folders) return ABORTED;
  const run = await viewRun(folders);
  return { ...outcomeOf(hasEnded(run) ? run : await abortRun(folders)), ended: true };
}

async function driveTask(
  batch: StoredBatch,
  task: StoredTask,
  given: SortedOptions,
  onEvent: Report,
): Promise<Outcome> {
  if (given.abort) return abortTask(runOf(batch, task));
  const { repo, base } = task;
  const root = isUrl(repo) ? await cloneInto(reposDir(batch.id), repo, base) : checkoutOf(repo);
  const options = { ...given.each, ...(await given.settingsFor?.(root)), root, batch: batch.id, onEvent };
  const known = runOf(batch, task);
  const id = task.run ?? newRunId();
  if (!task.run) changeBatch(batch, { type: "task", number: task.number, run: id });
  const job = { task, folders: known ?? runFolders(root, id), settings: batch.settings, options };
  const { branch } = job.folders;
  if (!known && (await findCommit(root, `refs/heads/${branch}`))) return lostRecords(branch);
  const run = await (known
    ? resumeRun({ ...options, id })
    : startTask({ ...job, options: { ...options, root: isUrl(repo) ? root : repo } }));
  return finishTask(job, run);
}

/** What an error leaves of a task. */
async function setback(batch: StoredBatch, task: StoredTask, error: unknown, isStopped: boolean): Promise<Outcome> {
  const folders = runOf(batch, task);
  const run = folders && (await viewRun(folders).catch(() => undefined));
  const reached = run ? outcomeOf(run) : WAITING;
  if (isStopped) return { ...reached, status: run ? "paused" : "waiting" };
  return { ...reached, status: "failed", reason: messageOf(error) };
}

export async function runLocally(batch: StoredBatch, given: SortedOptions): Promise<void> {
  const { each, onEvent } = given;
  const budget = batchBudget(batch.id);
  let isSpent = false;

  async function work(task: StoredTask): Promise<void> {
    if (each.signal?.aborted || isSpent) return;
    const { number } = task;
    // So that a kill from here on does not leave an earlier error standing.
    if (task.outcome) changeBatch(batch, { type: "task", number, outcome: WAITING });
    const report: Report = (event) => {
      onEvent?.({ type: "progress", number, event });
      if (event.type === "usage") onEvent?.({ type: "spent", usage: usageView(sumEntries(budget.read().spent)) });
    };
    if (!given.abort) onEvent?.({ type: "task", task: taskView(batch, task, { ...WAITING, status: "running" }) });
    const outcome = await driveTask(batch, task, given, report).catch((error: unknown) =>
      setback(batch, task, error, Boolean(each.signal?.aborted)),
    );
    // Later tasks would be cloned and set up for nothing.
    isSpent ||= isOverSharedBudget(outcome.reason);
    changeBatch(batch, { type: "task", number, outcome });
    onEvent?.({ type: "task", task: taskView(batch, task, outcome) });
  }

  const limit = pLimit(batch.settings.concurrency ?? DEFAULT_CONCURRENCY);
  const open = batch.tasks.filter(({ outcome }) => !outcome?.ended);
  // All must have settled before the batch's lock is let go.
  await allEnded(open.map((task) => limit(work, task)));
}
