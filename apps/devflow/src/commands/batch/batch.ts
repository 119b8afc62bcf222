import { inputError } from "@devflow/core/errors";
import { abortBatch, type BatchOptions, type BatchView, resumeBatch, startBatch, viewBatch } from "@devflow/harness";
import { EXIT, printResult } from "../../cli/output.js";
import { connect } from "../../config/temporal.js";
import { confirm } from "../../ui/terminal.js";
import { showBatchProgress } from "./progress.js";
import { repositorySettings } from "./settings.js";
import { stopSignal } from "./stop-signal.js";
import { describeBatch } from "./text.js";

interface BatchFlags extends Omit<BatchOptions, "cwd" | "temporal"> {
  resume?: string | true;
  status?: string | true;
  abort?: string | true;
  temporal?: string;
  namespace?: string;
  taskQueue?: string;
  fresh?: boolean;
  trust?: boolean;
  json?: boolean;
}

const EXIT_CODES = { completed: EXIT.done, failed: EXIT.failed, paused: EXIT.paused, running: EXIT.paused };

const idIn = (flag: string | true | undefined): string | undefined => (flag === true ? undefined : flag);

/** Every task would ask the same, and all at once. */
function confirmOnce(clear: () => void): (question: string) => Promise<boolean> {
  const answers = new Map<string, Promise<boolean>>();
  return (question) => {
    clear();
    return answers.set(question, answers.get(question) ?? confirm(question)).get(question) as Promise<boolean>;
  };
}

export async function batch(file: string | undefined, flags: BatchFlags): Promise<void> {
  const { resume, status, abort, fresh, trust, json, temporal: address, namespace, taskQueue, ...given } = flags;
  const cwd = process.cwd();
  const print = (view: BatchView): void => printResult(flags, view, () => describeBatch(view));
  if (status) return print(await viewBatch({ cwd, id: idIn(status), connect }));
  if (!file && !resume && !abort) throw inputError("no-tasks", "Name a task file, or pass --resume.");
  if (!address && (namespace || taskQueue))
    throw inputError("bad-option", "--namespace and --task-queue need --temporal.");

  const progress = showBatchProgress();
  const options = {
    ...{ ...given, cwd, connect },
    ...(address && { temporal: { address, ...(namespace && { namespace }), ...(taskQueue && { taskQueue }) } }),
    settingsFor: repositorySettings(trust),
    confirm: confirmOnce(progress.clear),
    onEvent: progress.report,
    signal: stopSignal(() => progress.report({ type: "note", text: "Stopping. Every task keeps its work." })),
  };
  const drive = (): Promise<BatchView> => {
    if (abort) return abortBatch({ ...options, id: idIn(abort) });
    return file && !resume
      ? startBatch({ ...options, tasks: file, fresh })
      : resumeBatch({ ...options, id: idIn(resume) });
  };
  const view = await drive().finally(progress.clear);
  print(view);
  if (!abort) process.exitCode = EXIT_CODES[view.status];
}
