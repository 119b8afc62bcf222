import { existsSync } from "node:fs";
import { inputError } from "@devflow/core/errors";
import { hasEnded, RunStore } from "@devflow/workflow";
import { clearStaleLocks, commitAll } from "@devflow/workspace";
import { createRedactor } from "@devflow/workspace/secrets";
import { findRun } from "../../run/folders.js";
import { handOver } from "../../run/hand-over.js";
import type { Store } from "../../run/types.js";
import { undoKilledChecks } from "../../stages/checker.js";
import { type OutputFlags, printRun } from "./print.js";
import { continueRun, type SessionFlags } from "./session.js";

export function resume(id: string | undefined, flags: SessionFlags): Promise<void> {
  return continueRun(findRun(process.cwd(), id), flags);
}

export async function answer(
  id: string | undefined,
  approved: boolean,
  flags: SessionFlags & { note?: string },
): Promise<void> {
  const folders = findRun(process.cwd(), id);
  // The answer names the question that is open now, so a second one at the same time cannot pass the next gate.
  const { question, status } = await new RunStore(folders.dir).read();
  if (!question) throw inputError("no-question", `Run ${folders.id} waits for no answer. Its status: ${status}.`);
  await continueRun(folders, flags, { dispatch: question.dispatch, approved, note: flags.note?.trim() || undefined });
}

export async function abort(id: string | undefined, flags: OutputFlags): Promise<void> {
  const folders = findRun(process.cwd(), id);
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
      await undoKilledChecks(folders);
      await commitAll(folders.clone, "Keep unfinished work");
    }
    const bench = { dir: folders.clone, config: {}, redact: createRedactor(process.env) };
    await handOver(folders, bench, hasClone ? state : { ...state, history: [] });
  });
  await printRun(folders, flags);
}
