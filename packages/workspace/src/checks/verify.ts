import { realpath } from "node:fs/promises";
import { checkVersion } from "@devflow/core/version";
import { type Commands, detectCommands, runsTests } from "../ecosystems/detect.js";
import type { WorkspaceConfig } from "../environment/settings.js";
import { restore, snapshot } from "../git/tree.js";
import type { Shell } from "../sandbox/shell.js";
import { findDefinitionChanges } from "./definitions.js";
import { surplus } from "./failures.js";
import { keepingTree } from "./rewrites.js";
import { type CheckResult, type CheckRun, type CommandContext, type Finished, runCheck } from "./run-check.js";
import { describeVerdict, type Fold, type Judged, labelOf } from "./verdict-text.js";

interface VerifyOptions extends CommandContext {
  commands: Commands;
  shell: Pick<Shell, "spawn" | "sharedDir">;
  baseline: CheckRun;
  /** Shortens a failing command's output for the model. */
  fold: Fold;
  /** The config that the run started with. Unless it names the checks, those that the change adds run too. */
  config?: Pick<WorkspaceConfig, "checks">;
  /** Called before each command, for progress. */
  onCommand?(command: string): void;
}

export interface Verdict {
  /** `unverified`: nothing new failed, but no check could have shown it. */
  status: "passed" | "failed" | "unverified";
  run: CheckRun;
  /** Failures that are new and came back when run again. */
  regressions: string[];
  /** Failures that are new and did not come back. */
  flaky: string[];
  /** Failures that were there before the change. */
  known: string[];
  /** Edits to scripts and settings that define the checks, for the Reviewer and the summary. */
  changedChecks: string[];
  /** Why checks that pass in the clone may fail on a fresh checkout. */
  doubts?: string[];
  text: string;
}

/** What is wrong in `now` that was not before. Output that names no failure must repeat itself line for line. */
function newFailures(now: CheckResult, before: CheckResult | undefined): string[] {
  if (now.exitCode === 0) return [];
  const unnamed = [`exit code ${now.exitCode}`];
  if (!before || before.exitCode === 0) return now.failures.length > 0 ? now.failures : unnamed;
  const named = surplus(now.failures, before.failures);
  if (named.length > 0) return named;
  const traces = surplus(now.traces, before.traces);
  if (traces.length > 0) return traces;
  if (now.counted > before.counted) return [`${now.counted - before.counted} more counted as failed`];
  const lostItsNames = now.failures.length === 0 && before.failures.length > 0;
  // From 124 up, a command was stopped or never started.
  const endedOtherwise = now.exitCode !== before.exitCode && (now.failures.length === 0 || now.exitCode >= 124);
  return lostItsNames || endedOtherwise ? unnamed : [];
}

async function judge(command: string, before: CheckResult | undefined, options: VerifyOptions): Promise<Judged> {
  const { dir, shell } = options;
  const run = (): Promise<Finished> => {
    options.onCommand?.(command);
    return runCheck(command, shell, options);
  };
  const start = await snapshot(dir);
  const first = await run();
  const suspects = newFailures(first.result, before);
  if (suspects.length === 0 || first.timedOut) return { ...first, regressions: suspects, flaky: [] };

  // A check that mends what it finds would pass the second time.
  await restore(dir, start);
  const second = await run();
  const again = newFailures(second.result, before);
  const flaky = surplus(suspects, again);
  const both = surplus(suspects, flaky);
  // Two runs that fail in different new ways prove nothing good.
  if (both.length === 0 && again.length > 0) return { ...second, regressions: again, flaky: [] };
  return { ...second, regressions: both, flaky };
}

/** A check's old failures with those of its later steps, which come into view once the first step is mended. */
function oldResultOf(command: string, { results }: CheckRun): CheckResult | undefined {
  const own = results.find((result) => result.command === command && !result.stepOf);
  if (!own) return undefined;
  const all = structuredClone(own);
  for (const step of results.filter(({ stepOf }) => stepOf === command)) {
    all.failures = all.failures.concat(surplus(step.failures, all.failures));
    all.traces = all.traces.concat(surplus(step.traces, all.traces));
    all.counted = Math.max(all.counted, step.counted);
  }
  return all;
}

async function checksToRun({ dir, commands, config, ecosystems }: VerifyOptions): Promise<string[]> {
  const mayGrow = config ? !config.checks : commands.checks.length === 0;
  const detected = mayGrow ? (await detectCommands(dir, {}, ecosystems)).checks : [];
  return [...new Set([...commands.checks, ...detected])];
}

/** Whether a result would have shown a new failure. */
const isTelling = ({ exitCode, failures, unusable }: CheckResult): boolean =>
  exitCode === 0 || (failures.length > 0 && !unusable);

function statusOf(judged: Judged[]): Verdict["status"] {
  if (judged.some(({ regressions }) => regressions.length > 0)) return "failed";
  const results = judged.map(({ result }) => result);
  const testsAreTelling = (check: CheckResult): boolean =>
    check.exitCode === 0 ||
    (isTelling(check) && check.ranTests) ||
    results.some((step) => step.stepOf === check.command && isTelling(step));
  const tests = results.filter(({ command, stepOf }) => !stepOf && runsTests(command));
  return results.some(isTelling) && tests.every(testsAreTelling) ? "passed" : "unverified";
}

/** Runs the checks on the working tree and compares them with the baseline. The tree is left as the model had it. */
export async function verify(given: VerifyOptions): Promise<Verdict> {
  const options = { ...given, dir: await realpath(given.dir) };
  const { dir, baseline } = options;
  checkVersion("The record of this run's checks", baseline.version, 1);
  const tree = await snapshot(dir);
  const definitions = await findDefinitionChanges(dir, baseline, tree);
  const judged: Judged[] = [];
  const startedAt = Date.now();
  const rewrites = await keepingTree(dir, tree, async (undoEdits) => {
    for (const command of await checksToRun(options)) {
      const before = oldResultOf(command, baseline);
      const check = await judge(command, before, options);
      judged.push(check);
      await undoEdits();
      if (check.result.exitCode === 0) continue;
      check.result.unusable = before?.unusable;
      if (check.regressions.length > 0) continue;
      for (const old of baseline.results.filter(({ stepOf }) => stepOf === command)) {
        const step = await judge(old.command, old, options);
        judged.push({ ...step, result: { ...step.result, stepOf: command } });
      }
    }
    for (const { command, before } of statusOf(judged) === "failed" ? [] : definitions.originals) {
      judged.push({ ...(await judge(command, before, options)), originalOf: before.command });
    }
  });

  const listed = (pick: (check: Judged) => string[]): string[] => [
    ...new Set(judged.flatMap((check) => pick(check).map((name) => `${labelOf(check)}: ${name}`))),
  ];
  const verdict = {
    status: statusOf(judged),
    run: { version: 1 as const, tree, startedAt, results: judged.map(({ result }) => result), ...rewrites },
    regressions: listed(({ regressions }) => regressions),
    flaky: listed(({ flaky }) => flaky),
    known: listed(({ result, regressions }) =>
      result.exitCode !== 0 && result.failures.length + regressions.length === 0
        ? [`exit code ${result.exitCode}`]
        : surplus(result.failures, regressions),
    ),
    changedChecks: definitions.notes,
  };
  return { ...verdict, text: await describeVerdict(verdict, judged, options.fold) };
}
