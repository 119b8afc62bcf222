import { surplus } from "../checks/failures.js";
import type { CheckResult } from "../checks/run-check.js";
import type { SourceLine } from "../runners/report.js";
import { loadErrorsOf, testsOf } from "./reports.js";

export interface Failure {
  /** The same in two runs of the same failure. */
  id: string;
  file?: string;
  message?: string;
  places?: SourceLine[];
}

export interface Comparison {
  fresh: Failure[];
  known: string[];
  /** Failures that cannot be blamed on the change, nor cleared of it. */
  doubts: string[];
}

const loadId = (file: string | undefined): string => `${file ?? "a test file"} does not load`;

export const isLoadFailure = ({ id, file }: Failure): boolean => id === loadId(file);

/** Without a report, only what is certain counts as new. */
function compareConsole(now: CheckResult, before: CheckResult[]): Comparison {
  const failing = before.filter(({ exitCode }) => exitCode !== 0);
  const exit = [`exit code ${now.exitCode}`];
  const named = now.failures.length > 0 ? now.failures : exit;
  const found = (ids: string[]): Comparison => ({
    fresh: ids.map((id) => ({ id })),
    known: ids.length > 0 ? surplus(now.failures, ids) : named,
    doubts: [],
  });
  if (failing.length === 0) return found(named);

  // A step's failures come into view once the step before it is mended.
  const old = (pick: (result: CheckResult) => string[]): string[] =>
    failing.map(pick).reduce((all, more) => all.concat(surplus(more, all)));
  const fresh = surplus(
    now.failures,
    old(({ failures }) => failures),
  );
  if (fresh.length > 0) return found(fresh);

  const oldCount = Math.max(...failing.map(({ counted }) => counted));
  if (now.counted > oldCount) return found([`${now.counted - oldCount} more counted as failed`]);
  const crashes = surplus(
    now.traces,
    old(({ traces }) => traces),
  );
  if (crashes.length > 0) return found(crashes);
  const lostItsNames = now.failures.length === 0 && failing.every(({ failures }) => failures.length > 0);
  // From 124 up, a command was stopped or never started.
  const wasStopped = now.exitCode >= 124 && failing.every(({ exitCode }) => exitCode !== now.exitCode);
  return found(lostItsNames || wasStopped ? exit : []);
}

/** Sorts a check's failures into new and old. `before` is its result on the base, with those of its later steps. */
export function compare(now: CheckResult, before: CheckResult[], changed: readonly string[]): Comparison {
  const tests = testsOf([now]);
  const failed = [...tests.values()].filter(({ status }) => status === "failed");
  const loadErrors = loadErrorsOf([now]);
  const comparison: Comparison = { fresh: [], known: [], doubts: [] };
  if (failed.length + loadErrors.length === 0) return now.exitCode === 0 ? comparison : compareConsole(now, before);

  const old = testsOf(before);
  const movedFailures = [...old.values()].filter(({ id, status }) => status === "failed" && !tests.has(id));
  const oldLoadErrors = loadErrorsOf(before).map(({ file }) => file);
  const wasFailing = before.some(({ exitCode }) => exitCode !== 0);
  const isChanged = (file?: string): boolean => file === undefined || changed.includes(file);

  for (const { id, name, file, message, places, needs } of failed) {
    const was = old.get(id)?.status;
    if (was === "failed" || (!was && movedFailures.some((test) => test.name === name))) comparison.known.push(id);
    else if (was === "passed") comparison.fresh.push({ id, file, message, places });
    else if (needs) comparison.doubts.push(`${id} needs ${NEEDS[needs]}`);
    else if (now.exitCode === 0) comparison.doubts.push(`${id} fails, though its command passes`);
    else if (!was && wasFailing && !isChanged(file)) comparison.doubts.push(`${id} fails, and did not run before`);
    else comparison.fresh.push({ id, file, message, places });
  }
  for (const { file, message, places, needs } of loadErrors) {
    const id = loadId(file);
    const ranBefore = [...old.values()].some((test) => test.file === file);
    const cannotRunHere = needs === "secrets" || needs === "network";
    if (oldLoadErrors.includes(file)) comparison.known.push(id);
    // A new test file in a package that did not build before, and for the very same reason.
    else if (!ranBefore && loadErrorsOf(before).some((error) => error.message === message)) comparison.doubts.push(id);
    else if (cannotRunHere && !ranBefore) comparison.doubts.push(`${file ?? "A test"} needs ${NEEDS[needs]}`);
    else if (wasFailing && old.size === 0 && !isChanged(file)) comparison.doubts.push(id);
    else if (now.exitCode === 0 && !ranBefore) comparison.doubts.push(id);
    else comparison.fresh.push({ id, file, message, places });
  }
  return comparison;
}

export const NEEDS = {
  secrets: "secrets that the clone lacks",
  network: "the network",
  program: "a program that is missing",
  package: "a package that is missing",
  sandbox: "more than the sandbox allows",
} as const;
