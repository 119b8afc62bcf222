import { existsSync } from "node:fs";
import { inputError } from "@devflow/core/errors";
import { hasEnded, RunStore } from "@devflow/workflow";
import { clearStaleLocks, commitAll } from "@devflow/workspace";
import { createRedactor } from "@devflow/workspace/secrets";
import { retireRun } from "../disk/retire.js";
import { undoKilledChecks } from "../stages/checker.js";
import { findRun } from "../state/folders.js";
import type { Store } from "../state/types.js";
import { type RunView, viewRun } from "../state/view.js";
import { handOver } from "./hand-over.js";
import { recoverFolder } from "./in-place.js";

/** Ends a run, keeping its work on its branch. */
export async function abortRun({ root, id }: { root: string; id?: string }): Promise<RunView> {
  const folders = findRun(root, id);
  const store: Store = new RunStore(folders.dir);
  const before = await store.read();
  // An abort that was itself cut short has no summary yet, and is finished now.
  if (hasEnded(before) && existsSync(folders.summary))
    throw inputError("run-ended", `Run ${folders.id} has already ended: ${before.status}.`);
  const state = await store.append({ type: "aborted" });
  await store.claim(async () => {
    const hasClone = state.history.length > 0 && existsSync(folders.clone);
    if (hasClone) {
      await clearStaleLocks(folders.clone);
      if (state.input.inPlace) await recoverFolder(folders);
      await undoKilledChecks(folders);
      await commitAll(folders.clone, "Keep unfinished work");
    }
    const settings = { config: {}, redact: createRedactor(process.env) };
    await handOver(folders, settings, hasClone ? state : { ...state, history: [] });
  });
  await retireRun(folders, state.status);
  return viewRun(folders);
}
