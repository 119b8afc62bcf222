import { noteCheckOutput } from "../delivery/set-up-output.js";
import { noteSetUp, type PrepareOptions, runSetup, type SetUp } from "../setup/prepare.js";
import type { Gate } from "./gate.js";
import type { Baseline } from "./types.js";

/**
 * Takes the baseline of a clone that has only been set up, and returns why its checks cannot work, if that is so.
 * It may run set-up commands, which have the network, so nobody else may have written to the clone yet.
 */
export async function firstBaseline(gate: Gate, setUp: SetUp, options: PrepareOptions): Promise<string | undefined> {
  let { fault } = setUp;
  const take = async (): Promise<Baseline> => {
    const taken = await gate.takeBaseline(options.signal);
    await noteCheckOutput(options.dir, taken.tree);
    return taken;
  };
  let baseline = await take();
  if (baseline.broken && setUp.skipped.length > 0) {
    fault = await runSetup(setUp.skipped, baseline.tree, options);
    await noteSetUp(options);
    if (!fault) baseline = await take();
  }
  // After a failed install, only checks that pass show that it was not needed.
  const fails = baseline.results.some(({ exitCode }) => exitCode !== 0);
  const problem = [fails && fault, baseline.broken].filter(Boolean).join("\n\n");
  if (problem) return problem;
  await gate.useBaseline(baseline);
  return undefined;
}
