// A worker's side of a batch: fetch a run from the remote, take it one step on, and leave it there again.
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { DevflowError, inputError, messageOf } from "@devflow/core/errors";
import { withLock } from "@devflow/core/lock";
import { type Answer, hasEnded, outlineOf, type RunOutline, readRun } from "@devflow/workflow";
import { removeTree } from "@devflow/workspace";
import { createRedactor } from "@devflow/workspace/secrets";
import type { Job } from "../batch/cluster.js";
import type { BatchOptions, EachRun } from "../batch/options.js";
import { commitIn, pushBranch, remoteGit } from "../batch/remote.js";
import type { Outcome } from "../batch/store.js";
import { ABORTED, finishTask, lostRecords, startTask, type TaskJob } from "../batch/task.js";
import { abortRun } from "../engine/abort.js";
import { resumeRun } from "../engine/resume.js";
import { checkedId, type RunFolders, runFolders } from "../state/folders.js";
import type { Progress } from "../state/progress.js";
import { isOverSharedBudget, type SharedBudget } from "../state/shared-budget.js";
import type { State } from "../state/types.js";
import { viewRun } from "../state/view.js";
import { checkoutFor } from "./checkouts.js";
import { forgetRun, packRun, unpackCode, unpackRecords } from "./packing.js";
import { type Address, fetchParcel, removeParcel, sendParcel } from "./parcel.js";

/** An earlier attempt on this machine first has to notice that it was given up. */
const LONGEST_WAIT_MS = 10 * 60 * 1000;

/** With neither `stage` nor `answer`, it starts the run or finds it again. Each step is safe to repeat. */
export interface Step {
  job: Job;
  /** The dispatch to carry out. */
  stage?: string;
  answer?: Answer;
}

export interface StepResult {
  /** Missing if the task has ended with no run to show. */
  outline?: RunOutline;
  outcome: Outcome;
  /** The batch's budget is what paused it. */
  isSpent?: boolean;
}

export interface Steps {
  take(step: Step, context: { signal: AbortSignal; budget: SharedBudget }): Promise<StepResult>;
  /** Takes an ended run off the remote. Its branch stays. */
  remove(job: Job): Promise<void>;
}

/** What stays on a worker. `model` or `ladder` serves a batch that names neither. */
export interface WorkerSettings
  extends Pick<EachRun, "model" | "ladder" | "baseUrl" | "executor" | "sandbox" | "config" | "plugins" | "env">,
    Pick<BatchOptions, "settingsFor"> {
  onEvent?(run: string, event: Progress): void;
}

const progressOf = ({ history, answers, status }: State): number =>
  history.length + answers.length + Number(hasEnded({ status }));

/** What is left to do of the step. Nothing, if an earlier attempt did it and could not report back. */
function workFor({ job, stage, answer }: Step, state: State): "abort" | "stage" | "answer" | undefined {
  if (hasEnded(state)) return undefined;
  if (job.abort) return "abort";
  if (stage) return state.current?.id === stage ? "stage" : undefined;
  return state.question && (answer ? answer.dispatch === state.question.dispatch : job.options.yes)
    ? "answer"
    : undefined;
}

/** Sends the run on. False if another attempt has got as far meanwhile: then that one's work counts. */
async function send(address: Address, folders: RunFolders, commit: string, replaces?: string): Promise<boolean> {
  const parcel = await packRun(folders, commit);
  try {
    await sendParcel(address, parcel, replaces);
  } catch (error) {
    const theirs = await fetchParcel(address);
    if (!theirs || theirs.id === replaces) throw error;
    const ours = progressOf(readRun(folders.dir));
    await unpackRecords(folders, theirs.parcel);
    if (progressOf(readRun(folders.dir)) >= ours) return false;
    await unpackRecords(folders, parcel);
    await sendParcel(address, parcel, theirs.id);
  }
  return true;
}

async function advance(step: Step, taskJob: TaskJob, address: Address): Promise<StepResult> {
  const { job } = step;
  const { folders, options } = taskJob;
  const { root, id } = folders;
  await forgetRun(folders);
  const found = await fetchParcel(address);
  const commit = await commitIn(root, found?.parcel.commit ?? "HEAD");
  let work: ReturnType<typeof workFor>;
  if (found) {
    await unpackRecords(folders, found.parcel);
    const state: State = readRun(folders.dir);
    work = workFor(step, state);
    if (work || hasEnded(state)) await unpackCode(folders, found.parcel, work === "stage" ? options : undefined);
  } else if (await remoteGit(root, ["ls-remote", "origin", `refs/heads/${folders.branch}`])) {
    return { outcome: { ...lostRecords(folders.branch), pushed: true } };
  } else if (job.abort) {
    return { outcome: ABORTED };
  } else if (step.stage || step.answer) {
    throw inputError("no-parcel", `Run ${id} is gone from the remote. A resume starts it anew.`);
  } else {
    await startTask({ ...taskJob, task: { ...job.task, commit }, options: { ...options, maxStages: 0 } });
  }

  const answer = step.answer && { approved: step.answer.approved, note: step.answer.note };
  if (work === "abort") await abortRun({ root, id });
  else if (work) await resumeRun({ ...options, id, answer, maxStages: work === "stage" ? 1 : 0 });
  if ((work || !found) && !(await send(address, folders, commit, found?.id))) {
    // Only looks: the stage that was asked for may still be open, and the next step takes it up.
    return advance({ job }, taskJob, address);
  }

  const run = await viewRun(folders);
  if (run.branch) await pushBranch(root, run.branch);
  const outcome = { ...(await finishTask(taskJob, run)), pushed: Boolean(run.branch) };
  return { outline: outlineOf(folders.dir), outcome, isSpent: isOverSharedBudget(run.reason) };
}

/** The steps that a worker of `@devflow/temporal` takes. What they return or throw holds no secret of `env`. */
export function createSteps({ settingsFor, onEvent, ...own }: WorkerSettings = {}): Steps {
  const redact = createRedactor(own.env ?? process.env);
  const rethrow = (error: unknown): never => {
    const badInput = error instanceof DevflowError && error.badInput;
    throw new DevflowError("step-failed", redact(messageOf(error)), { badInput });
  };

  async function take(step: Step, { signal, budget }: Parameters<Steps["take"]>[1]): Promise<StepResult> {
    const { job } = step;
    const { task, settings, seal } = job;
    const run = checkedId(job.run);
    const root = await checkoutFor(job);
    const folders = runFolders(root, run);
    const { model, ladder, tier, yes, maxWait, maxCost, maxTokens } = job.options;
    const options = {
      ...{ ...own, ...(await settingsFor?.(root)), ...((model || ladder) && { model, ladder }) },
      ...{ tier, yes, maxWait, maxCost, maxTokens, signal, sharedBudget: budget },
      root: path.join(root, path.join("/", job.folder ?? "")),
      onEvent: (event: Progress): void => onEvent?.(run, event),
    };
    const { size, review, gates } = settings;
    const work = async (): Promise<StepResult> => {
      const scratch = await mkdtemp(path.join(tmpdir(), "devflow-step-"));
      try {
        const taskJob = { task, folders, settings: { size, review, gates }, options };
        return await advance(step, taskJob, { root, run, seal, scratch });
      } finally {
        // The step's result stands, and the next one here tries again.
        await Promise.allSettled([forgetRun(folders), removeTree(scratch)]);
      }
    };
    const result = await withLock(path.join(path.dirname(root), run), work, { waitMs: LONGEST_WAIT_MS });
    const { reason, question, summary } = result.outcome;
    const texts = Object.entries({ reason, question, summary }).map(([key, text]) => [key, text && redact(text)]);
    return { ...result, outcome: { ...result.outcome, ...Object.fromEntries(texts) } };
  }

  return {
    take: (step, context) => take(step, context).catch(rethrow),
    remove: (job) =>
      checkoutFor(job)
        .then((root) => removeParcel(root, checkedId(job.run)))
        .catch(rethrow),
  };
}
