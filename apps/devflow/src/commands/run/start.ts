import { type StartOptions, startReview, startRun } from "@devflow/harness";
import { checkoutRoot } from "@devflow/harness/runs";
import { readPlan, readRequirement } from "./inputs.js";
import { harnessOptions } from "./options.js";
import { printOutcome } from "./print.js";
import { driveInTerminal, type SessionFlags } from "./session.js";

interface StartFlags extends SessionFlags, Pick<StartOptions, "size" | "from" | "gates" | "includeDirty"> {
  file?: string;
  plan?: string;
}

export async function run(words: string[], { file, ...flags }: StartFlags): Promise<void> {
  // Outside a repository, say so before waiting for stdin.
  checkoutRoot(process.cwd());
  const requirement = await readRequirement(words, file);
  const plan = flags.plan === undefined ? undefined : await readPlan(flags.plan);
  printOutcome(await driveInTerminal(startRun, { ...(await harnessOptions(flags)), requirement, plan }), flags);
}

export async function review(words: string[], flags: SessionFlags & { base: string }): Promise<void> {
  const options = { ...(await harnessOptions(flags)), requirement: words.join(" ") };
  printOutcome(await driveInTerminal(startReview, options), flags);
}
