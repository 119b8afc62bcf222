import type { Job, News, Outcome } from "@devflow/harness/worker";
import {
  CancellationScope,
  condition,
  executeChild,
  isCancellation,
  rootCause,
  setHandler,
} from "@temporalio/workflow";
import pLimit from "p-limit";
import { finish, news, runId, stop, submit, waitsForAnswer } from "./messages.js";
import type { devflowRun, Turn } from "./run-workflow.js";

/** Keeps a reply under Temporal's limit on size, although each outcome holds a summary. */
const CHANGES_A_LOOK = 10;

interface Task {
  job: Job;
  outcome: Partial<Outcome>;
  /** When the outcome last changed, as a count of all changes. */
  changedAt: number;
  wantsTurn: boolean;
  /** `asking` takes no place among the working tasks. */
  phase: "idle" | "queued" | "working" | "asking";
  scope?: CancellationScope;
}

function turnOf(job: Job): Promise<Turn> {
  return executeChild<typeof devflowRun>("devflowRun", { workflowId: runId(job.run), args: [job] }).catch(
    (error: unknown): Turn => ({
      outcome: isCancellation(error) ? { status: "paused" } : { status: "failed", reason: rootCause(error) },
    }),
  );
}

/** Keeps a batch to its limit on concurrency, and holds each task's outcome until the client has stored them all. */
export async function devflowBatch(): Promise<void> {
  const tasks = new Map<string, Task>();
  const limit = pLimit(1);
  let [changes, isFinished] = [0, false];
  const report = (task: Task, outcome: Partial<Outcome>): void =>
    void Object.assign(task, { outcome, changedAt: ++changes });
  const startNoMore = (): void => {
    for (const task of tasks.values()) task.wantsTurn = false;
  };

  /** Resolves once the task needs its place no more. Its turn may last longer. */
  async function work(task: Task): Promise<{ turn: Promise<void> } | undefined> {
    if (!task.wantsTurn) return undefined;
    const scope = new CancellationScope();
    Object.assign(task, { wantsTurn: false, phase: "working", scope });
    report(task, { status: "running", usage: task.outcome.usage });
    const turn = scope
      .run(() => turnOf(task.job))
      .then(({ outcome, wasAnswered, isSpent }) => {
        task.phase = "queued";
        task.wantsTurn ||= Boolean(wasAnswered);
        report(task, wasAnswered && !outcome.ended ? { status: "waiting", usage: outcome.usage } : outcome);
        if (isSpent) startNoMore();
      });
    await condition(() => task.phase !== "working");
    return { turn };
  }

  async function serve(task: Task): Promise<void> {
    task.phase = "queued";
    while (task.wantsTurn && !task.outcome.ended) await (await limit(work, task))?.turn;
    task.phase = "idle";
  }

  setHandler(submit, ({ concurrency, jobs }) => {
    limit.concurrency = concurrency;
    for (const job of jobs) {
      const task = tasks.get(job.run) ?? { job, outcome: {}, changedAt: 0, wantsTurn: false, phase: "idle" };
      tasks.set(job.run, Object.assign(task, { job }));
      // An open question needs its answer, unless the new options settle it.
      if (task.phase === "asking" && !job.abort && !job.options.yes) continue;
      task.wantsTurn = true;
      if (task.phase === "idle") void serve(task);
      else if (task.phase === "asking" || job.abort) task.scope?.cancel();
    }
  });
  setHandler(waitsForAnswer, (run, outcome) => {
    const task = tasks.get(run);
    if (task) report(Object.assign(task, { phase: "asking" }), outcome);
  });
  setHandler(stop, () => {
    startNoMore();
    for (const { phase, scope } of tasks.values()) if (phase === "working") scope?.cancel();
  });
  setHandler(finish, () => {
    isFinished = true;
  });
  setHandler(news, (since): Omit<News, "spent"> => {
    const all = [...tasks.values()];
    const changed = all.filter(({ changedAt }) => changedAt > since).sort((a, b) => a.changedAt - b.changedAt);
    const page = changed.slice(0, CHANGES_A_LOOK);
    const isAtWork = ({ phase, wantsTurn }: Task): boolean => phase !== "idle" && (phase !== "asking" || wantsTurn);
    return {
      changes: page.map(({ job, outcome }) => ({ run: job.run, outcome })),
      next: page.at(-1)?.changedAt ?? since,
      busy: changed.length > page.length || all.some(isAtWork),
    };
  });
  await condition(() => isFinished);
}
