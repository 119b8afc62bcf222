import { existsSync } from "node:fs";
import { DevflowError, inputError } from "@devflow/core/errors";
import { hasEnded, RunStore } from "@devflow/workflow";
import { findRun } from "../state/folders.js";
import type { Store } from "../state/types.js";
import { type RunView, viewRun } from "../state/view.js";
import type { Reply } from "./answers.js";
import { type DriveOptions, driveRun } from "./drive.js";
import { checkOptions } from "./given-options.js";
import { checkSetup } from "./setup.js";

export interface ResumeOptions extends DriveOptions {
  /** A run's id, or the end of one. Default: the latest run. */
  id?: string;
  /** Answers the gate or question that the run waits at. */
  answer?: Reply;
}

/** Goes on from the last finished request. The run remembers its model and limits, but not its config or plugins. */
export async function resumeRun(options: ResumeOptions): Promise<RunView> {
  checkOptions(options);
  const folders = findRun(options.root, options.id);
  const store: Store = new RunStore(folders.dir);
  const { history, input, status, question } = await store.read();
  if (options.answer && !question)
    throw inputError("no-question", `Run ${folders.id} waits for no answer. Its status: ${status}.`);
  if (options.note?.trim() && hasEnded({ status }))
    throw inputError("run-ended", `Run ${folders.id} has ended. Follow it up with "devflow run --from ${folders.id}".`);
  if (hasEnded({ status })) return viewRun(folders);
  if (history.length > 0 && !existsSync(folders.clone)) {
    throw new DevflowError(
      "clone-missing",
      `The clone of run ${folders.id} is gone from ${folders.clone}. End the run with "devflow abort".`,
    );
  }
  const setup = await checkSetup(folders, options, { runsCommands: !input.reviewBase });
  // The answer names the question that is open now, so a second one at the same time cannot pass the next gate.
  const answer = options.answer && question && { ...options.answer, dispatch: question.dispatch };
  await driveRun(folders, setup, options, answer);
  return viewRun(folders);
}
