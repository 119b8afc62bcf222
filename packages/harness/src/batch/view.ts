import { existsSync } from "node:fs";
import { isLocked } from "@devflow/core/lock";
import { findCheckout } from "@devflow/core/project";
import { sumEntries } from "@devflow/ledger/entries";
import { RunStore } from "@devflow/workflow";
import { listRunIds, type RunFolders, runFolders } from "../state/folders.js";
import { batchBudget } from "../state/shared-budget.js";
import { titleOf } from "../state/title.js";
import { type RunView, type UsageView, usageView, viewRun } from "../state/view.js";
import { cloneFolder } from "./remote.js";
import { driverLock, type Outcome, reposDir, type StoredBatch, type StoredTask } from "./store.js";
import { isUrl } from "./tasks.js";

export interface TaskView extends Outcome {
  number: number;
  name: string;
  repo: string;
  /** The repository on this machine that has the run and its branch. */
  folder: string | null;
  run: string | null;
}

/** A batch as `--json` prints it. */
export interface BatchView {
  id: string;
  /** `paused` while a task can go on, and otherwise `failed` if one has. */
  status: "running" | "paused" | "failed" | "completed";
  startedAt: string;
  tasks: TaskView[];
  usage: UsageView;
  budget: { maxCost: number | null; maxTokens: number | null };
}

export const WAITING: Outcome = {
  ...{ status: "waiting", proof: null, branch: null, check: null, pushed: false, ended: false },
  usage: usageView(sumEntries([])),
};

export function outcomeOf({ status, proof, branch, reason, question, summary, usage }: RunView): Outcome {
  return { ...WAITING, status, proof, branch, reason, question, summary, usage };
}

function folderOf(batch: StoredBatch, { repo, run, base }: StoredTask): string | undefined {
  if (!run) return undefined;
  if (!isUrl(repo)) return findCheckout(repo);
  return batch.settings.temporal ? undefined : cloneFolder(reposDir(batch.id), repo, base);
}

/** The task's run, if it has come to exist. */
export function runOf(batch: StoredBatch, task: StoredTask): RunFolders | undefined {
  const root = folderOf(batch, task);
  if (!root || !task.run || batch.settings.temporal) return undefined;
  const folders = runFolders(root, task.run);
  // Listing brings back a run whose folder was deleted.
  return existsSync(new RunStore(folders.dir).file) || listRunIds(root).includes(task.run) ? folders : undefined;
}

export function taskView(batch: StoredBatch, task: StoredTask, outcome: Outcome): TaskView {
  const { number, name = titleOf(task.requirement), repo, run = null } = task;
  return { number, name, repo, folder: folderOf(batch, task) ?? null, run, ...outcome };
}

/** A run can go on without its batch, as after `approve`, so what the batch stored is only final once it has ended. */
async function currentOutcome(batch: StoredBatch, task: StoredTask): Promise<Outcome> {
  const { outcome = WAITING } = task;
  const folders = outcome.ended || outcome.status === "failed" ? undefined : runOf(batch, task);
  const run = folders && (await viewRun(folders).catch(() => undefined));
  if (!run) return outcome;
  const isUnfinished = run.status === "completed" && (task.check || batch.settings.push);
  return { ...outcomeOf(run), ...(isUnfinished && { status: "paused", reason: "Its check or push is still to do." }) };
}

export async function viewStored(batch: StoredBatch): Promise<BatchView> {
  const tasks: TaskView[] = [];
  for (const task of batch.tasks) tasks.push(taskView(batch, task, await currentOutcome(batch, task)));
  const has = (...statuses: string[]): boolean => tasks.some(({ status }) => statuses.includes(status));
  const ending = has("waiting", "running", "paused") ? "paused" : has("failed") ? "failed" : "completed";
  const { limits, spent } = batchBudget(batch.id).read();
  return {
    id: batch.id,
    status: (await isLocked(driverLock(batch.id))) ? "running" : ending,
    startedAt: batch.startedAt,
    tasks,
    usage: usageView(sumEntries(spent)),
    budget: { maxCost: limits.maxCost ?? null, maxTokens: limits.maxTokens ?? null },
  };
}
