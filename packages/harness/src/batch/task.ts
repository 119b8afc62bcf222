// What happens to one task before and after its run, on this machine or on a worker.
import path from "node:path";
import { ArtifactStore } from "@devflow/core/artifacts";
import { hasEnded, readRun } from "@devflow/workflow";
import type { DriveOptions } from "../engine/drive.js";
import { checkSetup } from "../engine/setup.js";
import { startRun } from "../engine/start.js";
import type { RunFolders } from "../state/folders.js";
import type { State } from "../state/types.js";
import type { RunView } from "../state/view.js";
import { commitIn, pushBranch } from "./remote.js";
import type { BatchSettings, Outcome, StoredTask } from "./store.js";
import { checkBranch, commitSetup, type TaskStart } from "./task-commands.js";
import { isUrl } from "./tasks.js";
import { outcomeOf, WAITING } from "./view.js";

export interface TaskJob {
  task: StoredTask;
  folders: RunFolders;
  settings: BatchSettings;
  options: DriveOptions;
}

/** Of a task that had no run yet. */
export const ABORTED: Outcome = { ...WAITING, status: "failed", reason: "Aborted by the user.", ended: true };

/** A run whose branch exists is not paid for again. */
export const lostRecords = (branch: string): Outcome => ({
  ...ABORTED,
  branch,
  reason: "Its run ended, but the records are gone.",
});

async function startAt(commit: string, { folders, options }: TaskJob): Promise<TaskStart> {
  const { config, sandbox, env, redact } = await checkSetup(
    folders,
    { ...options, warn: () => {} },
    { runsCommands: true },
  );
  const artifacts = new ArtifactStore(path.join(folders.dir, "artifacts"), { redact });
  return { root: folders.root, commit, config, sandbox, env, artifacts, signal: options.signal };
}

export async function startTask(job: TaskJob): Promise<RunView> {
  const { task, folders, settings, options } = job;
  const { size, review, gates } = settings;
  const commit = task.commit ?? (await commitIn(folders.root, (!isUrl(task.repo) && task.base) || "HEAD"));
  if (task.tests) await commitIn(folders.root, task.tests.from);
  const base = task.setup ? await commitSetup(await startAt(commit, job), task.setup) : commit;
  return startRun({
    ...options,
    id: folders.id,
    requirement: task.requirement,
    base,
    startBranch: task.base ?? task.startBranch,
    size,
    review,
    gates,
  });
}

/** Runs the task's check on a completed run, and pushes what passes. */
export async function finishTask(job: TaskJob, run: RunView): Promise<Outcome> {
  const { task, folders, settings } = job;
  const { root } = folders;
  const outcome = { ...outcomeOf(run), ended: hasEnded(run) };
  if (task.check && run.status === "answered")
    return { ...outcome, status: "failed", reason: "The run changed nothing, so there is no branch to check." };
  if (run.status !== "completed" || !run.branch) return outcome;
  if (task.check) {
    const { input }: State = readRun(folders.dir);
    const tests = task.tests && { repo: root, commit: await commitIn(root, task.tests.from), paths: task.tests.paths };
    const start = await startAt(input.commit, job);
    const { passed, note } = await checkBranch(start, { branch: run.branch, command: task.check, tests });
    if (!passed) return { ...outcome, status: "failed", check: "failed", reason: `The task's check failed. ${note}` };
    outcome.check = "passed";
  }
  if (settings.push) await pushBranch(root, run.branch);
  return { ...outcome, pushed: Boolean(settings.push) };
}
