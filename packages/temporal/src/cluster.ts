import { DevflowError, inputError } from "@devflow/core/errors";
import type { Cluster, News, Place } from "@devflow/harness/worker";
import { isGrpcServiceError, ServiceError, WorkflowNotFoundError } from "@temporalio/client";
import { openClient, taskQueueOf } from "./connection.js";
import * as messages from "./messages.js";

const { batchId, budgetId, runId } = messages;

/** Ten of the longest requirements stay under Temporal's limit on a message's size. */
const JOBS_A_SIGNAL = 10;
/** Long enough for Temporal to give up on a worker that has died, and to ask another. */
const ANSWER_MS = 15_000;

/** The `connect` option of a batch. */
export async function connect(place: Place): Promise<Cluster> {
  const client = await openClient(place);
  const taskQueue = taskQueueOf(place);
  const handle = (id: string): ReturnType<typeof client.workflow.getHandle> => client.workflow.getHandle(id);

  /** Workers answer queries, so there is no answer while none runs. */
  const ask = <Result>(query: () => Promise<Result>): Promise<Result> =>
    client.withDeadline(Date.now() + ANSWER_MS, query).catch((error: unknown) => {
      if (!(error instanceof ServiceError && isGrpcServiceError(error.cause))) throw error;
      const text = `No worker answers through ${place.address}. "devflow worker" starts one. Temporal says: ${error.cause.details}`;
      throw new DevflowError("no-worker", text, { cause: error });
    });

  return {
    async submit({ id, concurrency, limits, spent, jobs }): Promise<void> {
      await client.workflow.signalWithStart("devflowBudget", {
        ...{ taskQueue, workflowId: budgetId(id), args: [{ limits, spent }] },
        ...{ signal: messages.setLimits, signalArgs: [limits] },
      });
      for (let at = 0; at === 0 || at < jobs.length; at += JOBS_A_SIGNAL)
        await client.workflow.signalWithStart("devflowBatch", {
          ...{ taskQueue, workflowId: batchId(id), signal: messages.submit },
          signalArgs: [{ concurrency, jobs: jobs.slice(at, at + JOBS_A_SIGNAL) }],
        });
    },
    look: (id, since) =>
      ask(async (): Promise<News> => {
        const news = await handle(batchId(id)).query(messages.news, since);
        return { ...news, spent: (await handle(budgetId(id)).query(messages.spending)).spent };
      }),
    stop: (id) => handle(batchId(id)).signal(messages.stop),
    async finish(id): Promise<void> {
      for (const workflow of [batchId(id), budgetId(id)]) await handle(workflow).signal(messages.finish);
    },
    async answer(run, reply): Promise<void> {
      const dispatch = await ask(() => handle(runId(run)).query(messages.openQuestion)).catch((error: unknown) => {
        if (!(error instanceof WorkflowNotFoundError)) throw error;
      });
      if (!dispatch) throw inputError("no-question", `Run ${run} waits for no answer.`);
      // It names the question that is open now, so a second answer at the same time cannot pass the next gate.
      await handle(runId(run)).signal(messages.answer, { ...reply, dispatch });
    },
    close: () => client.connection.close(),
  };
}
