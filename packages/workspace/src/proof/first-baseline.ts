import type { CheckResult } from "../checks/run-check.js";
import { noteCheckOutput } from "../delivery/set-up-output.js";
import { noteSetUp, type PrepareOptions, runSetup, type SetUp } from "../setup/prepare.js";
import type { Gate } from "./gate.js";
import type { Baseline } from "./types.js";

const MISSING_CODE = /ModuleNotFound|ImportError|LoadError|Cannot find (module|package)|ClassNotFound|NoClassDefFound/;

/** Whether a failed install may be why a check fails. Not if its tests load, and only some fail, on their own account. */
function mayLackPackages({ command, exitCode, report }: CheckResult, all: CheckResult[]): boolean {
  // A runner that stands in for a check answers for it.
  if (exitCode === 0 || all.some(({ standsIn, stepOf }) => standsIn && stepOf === command)) return false;
  if (!report?.tests.some(({ status }) => status === "passed") || report.loadErrors.length > 0) return true;
  const failed = report.tests.filter(({ status }) => status === "failed");
  return failed.length === 0 || failed.some(({ needs, message = "" }) => needs || MISSING_CODE.test(message));
}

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
  const { results, broken } = baseline;
  const problem = [results.some((result) => mayLackPackages(result, results)) && fault, broken]
    .filter(Boolean)
    .join("\n\n");
  if (problem) return problem;
  await gate.useBaseline(baseline);
  return undefined;
}
