import { messageOf } from "@devflow/core/errors";
import type { Job, SharedBudget, Step, StepResult, Steps } from "@devflow/harness/worker";
import { ApplicationFailure, Context } from "@temporalio/activity";
import type { Client } from "@temporalio/client";
import { budgetId, type Spending, spend, spending } from "./messages.js";

export const HEARTBEAT_MS = 3000;

export interface Activities {
  takeStep(step: Step): Promise<StepResult>;
  removeRun(job: Job): Promise<void>;
}

interface RemoteBudget extends SharedBudget {
  /** Resolves once every request has been counted. Rejects if the budget was out of reach at any time. */
  settled(): Promise<unknown>;
}

/** No request goes out before those of all workers have been counted, so none does while the server is down. */
function remoteBudget(client: Client, batch: string, signal: AbortSignal): RemoteBudget {
  const workflow = client.workflow.getHandle(budgetId(batch));
  let known: Spending = { limits: {}, spent: [] };
  let calls: Promise<unknown> = Promise.resolve();
  const track = (call: Promise<unknown>): void => {
    calls = Promise.all([calls, call]);
    calls.catch(() => {});
  };
  const stopped = new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve(), { once: true }));
  return {
    read: () => known,
    record: (entry) => track(workflow.signal(spend, entry)),
    async refresh(): Promise<void> {
      const ask = async (): Promise<void> => {
        known = await workflow.query(spending);
      };
      track(calls.then(ask));
      await Promise.race([calls, stopped]);
    },
    settled: () => calls,
  };
}

async function withHeartbeat<Result>(work: (context: Context) => Promise<Result>): Promise<Result> {
  const context = Context.current();
  const timer = setInterval(() => context.heartbeat(), HEARTBEAT_MS);
  try {
    return await work(context);
  } catch (error) {
    if (context.cancellationDetails?.cancelRequested) await context.cancelled;
    // Without its cause and stack, which nobody has redacted.
    const nonRetryable = Boolean((error as { badInput?: boolean }).badInput);
    throw Object.assign(ApplicationFailure.create({ message: messageOf(error), nonRetryable }), { stack: "" });
  } finally {
    clearInterval(timer);
  }
}

export function activitiesOf(steps: Steps, client: Client): Activities {
  return {
    takeStep: (step) =>
      withHeartbeat(async (context) => {
        const signal = context.cancellationSignal;
        const budget = remoteBudget(client, step.job.batch, signal);
        const result = await steps.take(step, { signal, budget }).finally(budget.settled);
        // The stage's conversation is on the remote by now. Failing has Temporal hand it to another worker.
        if (context.cancellationDetails?.workerShutdown) throw new Error("The worker was stopped.");
        return result;
      }),
    removeRun: (job) => withHeartbeat(() => steps.remove(job)),
  };
}
