import { inputError } from "@devflow/core/errors";
import { type BatchOptions, type BatchView, resumeBatch, startBatch, viewBatch } from "@devflow/harness";
import { EXIT, printResult } from "../../cli/output.js";
import { confirm, say } from "../../ui/terminal.js";
import { showBatchProgress } from "./progress.js";
import { repositorySettings } from "./settings.js";
import { describeBatch } from "./text.js";

interface BatchFlags extends Omit<BatchOptions, "cwd"> {
  resume?: string | true;
  status?: string | true;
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
  const { resume, status, fresh, trust, json, ...given } = flags;
  const cwd = process.cwd();
  const print = (view: BatchView): void => printResult(flags, view, () => describeBatch(view));
  if (status) return print(await viewBatch({ cwd, id: idIn(status) }));
  if (!file && !resume) throw inputError("no-tasks", "Name a task file, or pass --resume.");

  const progress = showBatchProgress();
  const interrupt = new AbortController();
  const stop = (): void => {
    progress.clear();
    say("Stopping. Every task keeps its work.");
    interrupt.abort();
  };
  // `once` leaves a second signal to end the process at once.
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, stop);
  const options = {
    ...given,
    cwd,
    settingsFor: repositorySettings(trust),
    confirm: confirmOnce(progress.clear),
    onEvent: progress.report,
    signal: interrupt.signal,
  };
  const view = await (file && !resume
    ? startBatch({ ...options, tasks: file, fresh })
    : resumeBatch({ ...options, id: idIn(resume) })
  ).finally(progress.clear);
  print(view);
  process.exitCode = EXIT_CODES[view.status];
}
