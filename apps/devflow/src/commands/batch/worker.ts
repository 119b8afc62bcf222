import type { Progress } from "@devflow/harness";
import { createSteps, type WorkerSettings } from "@devflow/harness/worker";
import { loadTemporal } from "../../config/temporal.js";
import { say } from "../../ui/terminal.js";
import { repositorySettings } from "./settings.js";
import { stopSignal } from "./stop-signal.js";

interface WorkerFlags extends WorkerSettings {
  temporal: string;
  namespace?: string;
  taskQueue?: string;
  concurrency?: number;
  trust?: boolean;
}

/** The log names stages only, as it may be kept where a run's words should not be. */
function onEvent(run: string, event: Progress): void {
  if (event.type === "stage-start") say(`${run} ${event.stage}: started`);
  if (event.type === "stage-end") say(`${run} ${event.stage}: ${event.outcome}`);
}

export async function worker(flags: WorkerFlags): Promise<void> {
  const { temporal: address, namespace, taskQueue, concurrency, trust, ...own } = flags;
  const { runWorker } = await loadTemporal();
  await runWorker({
    ...{ address, namespace, taskQueue, concurrency },
    steps: createSteps({ ...own, settingsFor: repositorySettings(trust), onEvent }),
    signal: stopSignal(() => say("Stopping. Other workers take over unfinished stages.")),
    onReady: () => say(`Waiting for work from ${address}.`),
  });
}
