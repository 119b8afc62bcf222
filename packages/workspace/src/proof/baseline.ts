import { whyBroken } from "../checks/broken.js";
import { keepingTree } from "../checks/rewrites.js";
import { type CheckResult, type Finished, runCheck, watched } from "../checks/run-check.js";
import { laterSteps } from "../checks/steps.js";
import { runsTests } from "../ecosystems/detect.js";
import type { Snapshot } from "../git/tree.js";
import { TOO_SLOW } from "../setup/prepare.js";
import type { Baseline, CheckContext } from "./types.js";

export function startCheck(command: string, context: CheckContext, only?: string[]): Promise<Finished> {
  return watched(command, context, () =>
    runCheck(command, context.shell, { ...context, only, files: context.work.files }),
  );
}

/** A check's result, with those of the steps that its failure kept from running. */
export const resultsFor = (command: string, results: CheckResult[]): CheckResult[] =>
  results.filter((result) => (result.stepOf ?? result.command) === command);

/** Checks that were only guessed at, run no tests and are not installed. They are dropped without a word. */
export const missingLinters = (results: CheckResult[], { config }: Pick<CheckContext, "config">): string[] =>
  results
    .filter(
      ({ command, unusable, needs }) =>
        unusable && (needs === "program" || needs === "package") && !runsTests(command) && !config?.checks,
    )
    .map(({ command }) => command);

/** Runs checks on `tree`, whatever the working tree holds, and leaves the working tree as it was. */
export async function runBaseline(tree: Snapshot, checks: string[], context: CheckContext): Promise<Baseline> {
  const { dir, work, artifacts, config } = context;
  const results: CheckResult[] = [];
  const faults: { command: string; message: string }[] = [];
  const startedAt = Date.now();
  const found = await work.snapshot();
  if (found !== tree) await work.restore(tree);
  try {
    const rewrites = await keepingTree(context, tree, async (guard) => {
      for (const command of checks) {
        const { result, timedOut, lines } = await guard(() => startCheck(command, context));
        const works = result.exitCode === 0 || result.report?.tests.some(({ status }) => status === "passed");
        const why = timedOut ? TOO_SLOW : works ? undefined : whyBroken(lines, result.exitCode, dir);
        results.push(why ? { ...result, unusable: true } : result);
        if (why) {
          const where = `The whole output is in ${artifacts.pathOf(result.artifact)}`;
          faults.push({ command, message: `\`${command}\` cannot run, before any change:\n${why}\n${where}` });
        } else if (result.exitCode !== 0) {
          for (const step of await laterSteps(dir, command, result.report))
            results.push({ ...(await guard(() => startCheck(step, context))).result, stepOf: command });
        }
      }
    });
    // A check that DevFlow guessed at may be unable to run, as long as some tests do.
    const hasTests = results.some(({ command, unusable }) => runsTests(command) && !unusable);
    const broken = hasTests && !config?.checks ? undefined : faults[0]?.message;
    return { version: 1, tree, startedAt, ms: Date.now() - startedAt, results, broken, ...rewrites };
  } finally {
    if (found !== tree) await work.restore(found);
  }
}
