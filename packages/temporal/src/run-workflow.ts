import type { Job, Outcome, Step, StepResult } from "@devflow/harness/worker";
import type { Answer, RunState } from "@devflow/workflow";
import { initialState, next } from "@devflow/workflow/machine";
import {
  ActivityCancellationType,
  type ActivityOptions,
  CancellationScope,
  condition,
  getExternalWorkflowHandle,
  isCancellation,
  proxyActivities,
  rootCause,
  setHandler,
} from "@temporalio/workflow";
import type { Activities } from "./activities.js";
import { answer, batchId, openQuestion, waitsForAnswer } from "./messages.js";

const OPTIONS: ActivityOptions = {
  startToCloseTimeout: "24 hours",
  heartbeatTimeout: "1 minute",
  // A stage that is told to stop first leaves its conversation on the remote.
  cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
  retry: { initialInterval: "2 seconds", maximumAttempts: 8 },
};

/** How a run's turn ended. */
export interface Turn {
  outcome: Partial<Outcome>;
  /** It got its answer, and needs a place among the working tasks again. */
  wasAnswered?: boolean;
  isSpent?: boolean | undefined;
}

const activities = (summary: string): Activities => proxyActivities<Activities>({ ...OPTIONS, summary });

/** Takes a run as far as it goes: to its end, a pause, or past a question. */
export async function devflowRun(job: Job): Promise<Turn> {
  let state: RunState | undefined;
  let last: Partial<StepResult> = {};
  let isAsking = false;
  let given: Answer | undefined;
  setHandler(openQuestion, () => (given || !isAsking ? undefined : state?.question?.dispatch));
  setHandler(answer, (reply) => {
    if (reply.dispatch === state?.question?.dispatch) given ??= reply;
  });

  async function take(summary: string, step: Omit<Step, "job">): Promise<void> {
    last = await activities(summary).takeStep({ job, ...step });
    state = last.outline?.events.reduce(next, initialState(last.outline.start));
  }

  try {
    await take("open", {});
    // A run that was paused gets another go at its stage; one that pauses now does not.
    for (let isFirst = true; state?.current && (isFirst || state.status === "running"); isFirst = false)
      await take(state.current.stage, { stage: state.current.id });
    if (state?.question) {
      isAsking = true;
      await getExternalWorkflowHandle(batchId(job.batch)).signal(waitsForAnswer, job.run, last.outcome as Outcome);
      await condition(() => given !== undefined).finally(() => {
        isAsking = false;
      });
      await CancellationScope.nonCancellable(() => take("answer", { answer: given }));
    }
    if (last.outcome?.ended && state) await CancellationScope.nonCancellable(() => activities("remove").removeRun(job));
    return { outcome: last.outcome ?? {}, wasAnswered: given !== undefined, isSpent: last.isSpent };
  } catch (error) {
    const reason = rootCause(error);
    if (last.outcome?.ended)
      return { outcome: { ...last.outcome, reason: `Its records are still on the remote: ${reason}` } };
    const stopped = isCancellation(error)
      ? { status: "paused" as const, reason: "Interrupted." }
      : { status: "failed" as const, reason };
    return { outcome: { ...last.outcome, ...stopped } };
  }
}
