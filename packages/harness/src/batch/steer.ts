// Looks at a batch or answers one of its runs, whoever drives it.
import { inputError } from "@devflow/core/errors";
import { createRedactor } from "@devflow/workspace/secrets";
import type { Reply } from "../engine/answers.js";
import { setBatchSpending } from "../state/shared-budget.js";
import type { Cluster, Connect } from "./cluster.js";
import { changedBy } from "./on-cluster.js";
import { findBatch, latestBatch, type Place } from "./store.js";
import { type BatchView, taskView, viewStored, WAITING } from "./view.js";

export async function onCluster<Result>(
  place: Place,
  connect: Connect | undefined,
  use: (cluster: Cluster) => Promise<Result>,
): Promise<Result> {
  if (!connect) throw inputError("bad-option", "A batch on Temporal needs the option connect, from @devflow/temporal.");
  const cluster = await connect(place);
  return use(cluster).finally(() => cluster.close());
}

export async function viewBatch(options: { cwd: string; id?: string; connect?: Connect }): Promise<BatchView> {
  const batch = findBatch(options.cwd, options.id);
  const { temporal } = batch.settings;
  if (!temporal || batch.tasks.every(({ run, outcome }) => !run || outcome?.ended)) return viewStored(batch);
  return onCluster(temporal, options.connect, async (cluster) => {
    for (let since = 0; ; ) {
      const news = await cluster.look(batch.id, since);
      for (const [task, outcome] of changedBy(news, batch)) task.outcome = outcome;
      since = news.next;
      if (news.changes.length > 0) continue;
      await setBatchSpending(batch.id, news.spent);
      return { ...(await viewStored(batch)), ...(news.busy && { status: "running" }) };
    }
  });
}

export interface BatchRun {
  batch: string;
  run: string;
  /** Where the run is, on this machine or else on Temporal. */
  folder: string | null;
  temporal?: Place | undefined;
}

/** The run of a batch that has this id or this end of an id. */
export function findBatchRun(id: string): BatchRun | undefined {
  const fits = ({ run }: { run?: string }): boolean => Boolean(run?.endsWith(id.replace(/^devflow\//, "")));
  const batch = latestBatch(({ tasks }) => tasks.some(fits));
  const [task, ...others] = batch?.tasks.filter(fits) ?? [];
  if (!batch || !task?.run) return undefined;
  if (others.length > 0) throw inputError("ambiguous-run", `"${id}" fits several runs of batch ${batch.id}.`);
  const { folder } = taskView(batch, task, WAITING);
  return { batch: batch.id, run: task.run, folder, temporal: batch.settings.temporal };
}

/** Answers the gate or question at which a run waits on Temporal. A worker goes on with it. */
export async function answerOnTemporal(options: { id: string; answer: Reply; connect: Connect }): Promise<void> {
  const { id, answer, connect } = options;
  const found = findBatchRun(id);
  if (!found?.temporal) throw inputError("no-run", `No batch from this machine has a run "${id}" on Temporal.`);
  const note = answer.note && createRedactor(process.env)(answer.note);
  await onCluster(found.temporal, connect, (cluster) => cluster.answer(found.run, { approved: answer.approved, note }));
}
