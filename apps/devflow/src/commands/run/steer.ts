import { abortRun, type Reply, resumeRun } from "@devflow/harness";
import { harnessOptions } from "./options.js";
import { type OutputFlags, printOutcome, printRun } from "./print.js";
import { driveInTerminal, type SessionFlags } from "./session.js";

export async function resume(id: string | undefined, flags: SessionFlags, answer?: Reply): Promise<void> {
  printOutcome(await driveInTerminal(resumeRun, { ...(await harnessOptions(flags)), id, answer }), flags);
}

export async function abort(id: string | undefined, flags: OutputFlags): Promise<void> {
  printRun(await abortRun({ root: process.cwd(), id }), flags);
}
