import { whyBroken } from "../checks/broken.js";
import { type Guard, keepingTree } from "../checks/rewrites.js";
import { type CheckResult, type Finished, runCheck, watched } from "../checks/run-check.js";
import { laterSteps } from "../checks/steps.js";
import { runnersBehind, runsTests } from "../ecosystems/detect.js";
import { openRepository } from "../ecosystems/repository.js";
import type { Snapshot } from "../git/tree.js";
import { TOO_SLOW } from "../setup/prepare.js";
import { compare } from "./compare.js";
import { filesOf } from "./reports.js";
import { type FirstRun, firstRuns } from "./side-by-side.js";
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

/** The commands that run a check's tests in its place. */
export const standInsOf = (results: CheckResult[]): string[] =>
  results.filter(({ standsIn }) => standsIn).map(({ command }) => command);

/** A detected task may fail before any test runs, for want of a tool, while the language's own runner works. */
async function tryOwnRunners(task: CheckResult, context: CheckContext, guard: Guard): Promise<CheckResult[]> {
  const { dir, work, config, ecosystems = [] } = context;
  if (config?.checks || task.ranTests || task.report || !runsTests(task.command)) return [];
  const results: CheckResult[] = [];
  for (const command of await runnersBehind(task.command, await openRepository(dir, ecosystems, work.files))) {
    const { result } = await guard(() => startCheck(command, context));
    if (result.report?.tests.some(({ status }) => status === "passed"))
      results.push({ ...result, stepOf: task.command, standsIn: true });
  }
  return results;
}

/** A known failure excuses later ones, so it must not be the doing of a check that ran beside it. */
async function confirmed(first: FirstRun, start: Snapshot, context: CheckContext): Promise<Finished> {
  const { command, exitCode, needs } = first.result;
  if (!first.wasBesideOthers || exitCode === 0 || first.timedOut || needs === "program" || needs === "package")
    return first;
  const failures = compare(first.result, [], []).fresh;
  await context.work.restore(start);
  if (failures.length > 0 && failures.every(({ file }) => file)) {
    const again = compare((await startCheck(command, context, filesOf(failures))).result, [], []).fresh;
    const ids = new Set(again.map(({ id }) => id));
    if (failures.every(({ id }) => ids.has(id))) return first;
    await context.work.restore(start);
  }
  return startCheck(command, context);
}

/** Runs checks on `tree`, whatever the working tree holds, and leaves the working tree as it was. */
export async function runBaseline(tree: Snapshot, checks: string[], context: CheckContext): Promise<Baseline> {
  const { dir, work, artifacts, config } = context;
  const results: CheckResult[] = [];
  const faults: { command: string; message: string }[] = [];
  const startedAt = Date.now();
  const firstRun = firstRuns(checks, (command) => startCheck(command, context), context);
  const found = await work.snapshot();
  if (found !== tree) await work.restore(tree);
  try {
    const rewrites = await keepingTree(context, tree, async (guard) => {
      for (const command of checks) {
        const { result, timedOut, lines } = await guard(async (start) =>
          confirmed(await firstRun(command, start), start, context),
        );
        const works = result.exitCode === 0 || result.report?.tests.some(({ status }) => status === "passed");
        const standIns = works || timedOut ? [] : await tryOwnRunners(result, context, guard);
        const isUsable = works || standIns.length > 0;
        const why = timedOut ? TOO_SLOW : isUsable ? undefined : whyBroken(lines, result.exitCode, dir);
        results.push(why ? { ...result, unusable: true } : result, ...standIns);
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
