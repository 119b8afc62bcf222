import { fileURLToPath } from "node:url";
import type { Place, Steps } from "@devflow/harness/worker";
import { activitiesOf, HEARTBEAT_MS } from "./activities.js";
import { accessTo, openClient, taskQueueOf } from "./connection.js";

export interface WorkerOptions extends Place {
  /** From `createSteps` of `@devflow/harness/worker`. */
  steps: Steps;
  /** How many stages this worker takes at once. Default: 4. */
  concurrency?: number | undefined;
  /** Aborting it hands unfinished stages to other workers. */
  signal?: AbortSignal;
  onReady?(): void;
}

let isInstalled = false;

/** Takes stages until `signal` aborts. */
export async function runWorker({ steps, concurrency = 4, signal, onReady, ...place }: WorkerOptions): Promise<void> {
  // The native library and webpack are slow to load, and a client needs neither.
  const { DefaultLogger, NativeConnection, Runtime, Worker } = await import("@temporalio/worker");
  if (!isInstalled) Runtime.install({ logger: new DefaultLogger("ERROR"), shutdownSignals: [] });
  isInstalled = true;
  const client = await openClient(place);
  const connection = await NativeConnection.connect(accessTo(place));
  try {
    const worker = await Worker.create({
      connection,
      namespace: client.options.namespace,
      taskQueue: taskQueueOf(place),
      workflowsPath: fileURLToPath(new URL("workflows.js", import.meta.url)),
      activities: activitiesOf(steps, client),
      maxConcurrentActivityTaskExecutions: concurrency,
      // A stage hears of a stop in the reply to a heartbeat.
      maxHeartbeatThrottleInterval: HEARTBEAT_MS,
    });
    if (signal?.aborted) return await worker.runUntil(Promise.resolve());
    onReady?.();
    await worker.runUntil(new Promise((resolve) => signal?.addEventListener("abort", resolve, { once: true })));
  } finally {
    await Promise.allSettled([connection.close(), client.connection.close()]);
  }
}
