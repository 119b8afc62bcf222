import { abortRun, resumeRun } from "@devflow/harness";
import { reachBatchRun } from "./batch-run.js";
import { harnessOptions } from "./options.js";
import { type OutputFlags, printOutcome, printRun } from "./print.js";
import { driveInTerminal, type SessionFlags } from "./session.js";

/** `approved` answers the question that the run waits at. */
export async function resume(
  id: string | undefined,
  { note, ...flags }: SessionFlags & { note?: string },
  approved?: boolean,
): Promise<void> {
  const said = approved === undefined ? { note } : { answer: { approved, note } };
  if (await reachBatchRun(id, flags, said.answer)) return;
  printOutcome(await driveInTerminal(resumeRun, { ...(await harnessOptions(flags)), id, ...said }), flags);
}

export async function abort(id: string | undefined, flags: OutputFlags): Promise<void> {
  await reachBatchRun(id, flags);
  printRun(await abortRun({ root: process.cwd(), id }), flags);
}
