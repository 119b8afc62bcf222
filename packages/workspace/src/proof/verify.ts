import { whyBroken } from "../checks/broken.js";
import { findDefinitionChanges } from "../checks/definitions.js";
import { keepingTree } from "../checks/rewrites.js";
import type { CheckResult } from "../checks/run-check.js";
import { laterSteps } from "../checks/steps.js";
import { runsTests } from "../ecosystems/detect.js";
import type { Snapshot } from "../git/tree.js";
import { missingLinters, resultsFor, standInsOf, startCheck } from "./baseline.js";
import { type Judged, judge, labelOf } from "./judge.js";
import { countsOf, testsWith } from "./reports.js";
import { firstRuns } from "./side-by-side.js";
import type { Baseline, CheckContext, TimedRun, Verdict } from "./types.js";
import { describeVerdict } from "./verdict-text.js";

interface Subject {
  tree: Snapshot;
  changed: string[];
  checks: string[];
  baseline: Baseline;
  /** What is already known to stand in the way of proof. */
  doubts: string[];
}

export interface Verified extends Verdict {
  run: TimedRun;
  /** Why the checks could have missed a failure. */
  doubts: string[];
}

/** Why a check that has no new failure could still be hiding one. */
function doubtsAbout({ result, doubts, flaky, known }: Judged, all: Judged[]): string[] {
  const { command, exitCode, report, failures, stepOf, unusable, ranTests } = result;
  const isTests = runsTests(command) || ranTests;
  if (unusable) return [`\`${command}\` cannot run in the clone`];
  if (exitCode === 0 || stepOf || report?.tests.length || (flaky.length > 0 && known.length === 0)) return doubts;
  const later = all.map((check) => check.result).filter((step) => step.stepOf === command);
  const showsTests = !ranTests && later.some((step) => step.exitCode === 0 || step.report?.tests.length);
  const isCertain = isTests ? showsTests : failures.length > 0;
  return isCertain ? doubts : [`\`${command}\` fails as it did before, in a way that could hide a new failure`];
}

/** Whether the reports show that a check, however it is defined now, still runs every test that passed. */
function runsSameTests(before: CheckResult, judged: Judged[]): boolean {
  const results = judged.map(({ result }) => result);
  const names = new Set(testsWith("passed", results).map(({ name }) => name));
  const old = testsWith("passed", [before]);
  return old.length > 0 && old.every(({ name }) => names.has(name));
}

/** Runs every check on the working tree and compares it with the baseline. The tree is left as it was. */
export async function verify(subject: Subject, context: CheckContext): Promise<Verified> {
  const { tree, changed, checks, baseline } = subject;
  const { dir } = context;
  const definitions = await findDefinitionChanges(dir, baseline, tree, changed);
  const dropped = [...definitions.removed, ...missingLinters(baseline.results, context)];
  const judged: Judged[] = [];
  const originals: Judged[] = [];
  const hasFailed = (): boolean => [...judged, ...originals].some(({ fresh }) => fresh.length > 0);
  const startedAt = Date.now();
  const kept = checks.filter((check) => !dropped.includes(check));
  const edits = baseline.rewritten.some((file) => context.work.files.includes(file));
  const firstRun = firstRuns(edits ? [] : kept, (command) => startCheck(command, context), context);
  const rewrites = await keepingTree(context, tree, async (guard) => {
    const run = (command: string, before: CheckResult[]): Promise<Judged> =>
      guard(async (start) =>
        judge(command, before, { first: await firstRun(command, start), start, changed }, context),
      );
    for (const command of kept) {
      const before = resultsFor(command, baseline.results);
      const check = await run(command, before);
      judged.push(check);
      if (check.result.exitCode === 0 || check.result.unusable || check.fresh.length > 0) continue;
      const standIns = check.result.report ? [] : standInsOf(before);
      for (const step of [...(await laterSteps(dir, command, check.result.report)), ...standIns]) {
        const same = before.filter((old) => old.command === step);
        const later = await run(step, same.length > 0 ? same : before);
        const role = { stepOf: command, ...(standIns.includes(step) && { standsIn: true }) };
        judged.push({ ...later, result: { ...later.result, ...role } });
      }
    }
    for (const { command, before } of definitions.originals) {
      if (hasFailed() || runsSameTests(before, judged)) continue;
      const check = await run(command, [before]);
      // The change may have removed the very tool, which is for a reader to judge.
      const isGone = check.fresh.length > 0 && whyBroken(check.lines, check.result.exitCode, dir);
      if (!isGone) originals.push({ ...check, originalOf: before.command });
    }
  });

  const results = judged.map(({ result }) => result);
  const doubts = [
    ...subject.doubts,
    ...(judged.length === 0 ? ["the project has no checks to run"] : []),
    ...judged.flatMap((check) => doubtsAbout(check, judged)),
  ];
  const all = [...judged, ...originals];
  const listed = (pick: (check: Judged) => string[]): string[] => [
    ...new Set(
      all.flatMap((check) => pick(check).map((id) => (check.result.report ? id : `${labelOf(check)}: ${id}`))),
    ),
  ];
  const verdict = {
    status: hasFailed() ? ("failed" as const) : doubts.length > 0 ? ("unverified" as const) : ("passed" as const),
    run: { version: 1 as const, tree, startedAt, ms: Date.now() - startedAt, results, ...rewrites },
    counts: countsOf(results),
    regressions: listed(({ fresh }) => fresh.map(({ id }) => id)),
    flaky: listed(({ flaky }) => flaky),
    known: listed(({ known }) => known),
    changedChecks: definitions.notes,
    doubts,
  };
  return { ...verdict, text: await describeVerdict(verdict, all, doubts, context) };
}
