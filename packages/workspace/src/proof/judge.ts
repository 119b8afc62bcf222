import { whyBroken } from "../checks/broken.js";
import type { CheckResult, Finished } from "../checks/run-check.js";
import type { Snapshot } from "../git/tree.js";
import { startCheck } from "./baseline.js";
import { type Comparison, compare, type Failure } from "./compare.js";
import { filesOf, testsOf } from "./reports.js";
import type { CheckContext } from "./types.js";

export interface Judged extends Finished, Comparison {
  flaky: string[];
  /** The check whose definition from before the change this ran. */
  originalOf?: string;
}

const TIMED_OUT = /timed? ?out/i;

export const labelOf = ({ result, originalOf }: Judged): string =>
  originalOf ?? (result.standsIn ? undefined : result.stepOf) ?? result.command;

const isIn = (failures: Failure[], { id }: Failure): boolean => failures.some((other) => other.id === id);

/** Compares a check's `first` run with `before`. A new failure counts only if it comes back from the tree `start`. */
export async function judge(
  command: string,
  before: CheckResult[],
  { first, start, changed }: { first: Finished; start: Snapshot; changed: string[] },
  context: CheckContext,
): Promise<Judged> {
  const { dir } = context;
  if (before[0]?.unusable && first.result.exitCode !== 0) {
    const isStillBroken = first.timedOut || whyBroken(first.lines, first.result.exitCode, dir);
    if (isStillBroken)
      return { ...first, result: { ...first.result, unusable: true }, fresh: [], known: [], doubts: [], flaky: [] };
  }
  const old = before.filter(({ unusable }) => !unusable);
  const suspected = compare(first.result, old, changed);
  if (suspected.fresh.length === 0 || first.timedOut) return { ...first, ...suspected, flaky: [] };

  const again = async (only?: string[]): Promise<Finished & Comparison> => {
    // A check that mends what it finds would pass the second time.
    await context.work.restore(start);
    const finished = await startCheck(command, context, only);
    return { ...finished, ...compare(finished.result, old, changed) };
  };
  const alone = suspected.fresh.every(({ file }) => file) ? await again(filesOf(suspected.fresh)) : undefined;
  const confirmed = suspected.fresh.filter((failure) => isIn(alone?.fresh ?? [], failure));
  if (confirmed.length > 0) return { ...first, ...suspected, fresh: confirmed, flaky: [] };

  // A test that passes alone may have been broken by what another leaves behind.
  const second = await again();
  const [firstTests, aloneTests] = [testsOf([first.result]), testsOf(alone ? [alone.result] : [])];
  const wasOnlySlow = ({ id, message = "" }: Failure): boolean =>
    TIMED_OUT.test(message) && aloneTests.get(id)?.status === "passed";
  const fresh = second.fresh.filter(
    (failure) => firstTests.get(failure.id)?.status !== "passed" && !wasOnlySlow(failure),
  );
  const flaky = [...suspected.fresh, ...second.fresh].filter((failure) => !isIn(fresh, failure));
  return { ...second, fresh, flaky: [...new Set(flaky.map(({ id }) => id))] };
}
