// Linters and type checkers only read, so they run beside the tests that follow them.

import { availableParallelism } from "node:os";
import { allEnded } from "@devflow/core/promises";
import type { Finished } from "../checks/run-check.js";
import { kindOfStep, stepsOf } from "../checks/steps.js";
import { gitPaths } from "../git/git.js";
import type { Snapshot } from "../git/tree.js";
import type { CheckContext } from "./types.js";

const READER =
  /^(npx |python3? -m )?(eslint|xo|standard|oxlint|stylelint|biome (check|ci|lint)|prettier .*(--check|-c)|(vue-)?tsc\b.*--noEmit|tsd|mypy|pyright|ruff check|flake8|go vet)(\s|$)/;
const MAY_WRITE = /--(fix|write|apply)|\s-w\b|[;>|&]/;
const STARVING_FACTOR = 1.1;

export interface FirstRun extends Finished {
  /** A failure may be the other check's doing. */
  wasBesideOthers?: boolean;
}

/** The first of `checks` that only read, with the tests that come next. Empty if there is no such group. */
async function groupAt(checks: string[], dir: string): Promise<string[]> {
  for (const [at, check] of checks.entries()) {
    const steps = (await stepsOf(dir, check)).map(({ text }) => text);
    if (steps.every((text) => READER.test(text) && !MAY_WRITE.test(text))) continue;
    const areTests = steps.every((text) => kindOfStep(text) === "tests") && /test/.test(check);
    return at > 0 && areTests ? checks.slice(0, at + 1) : [];
  }
  return [];
}

/** A command that loops for ever is not run again for the little time that a linter took from it. */
function mayBeStarved(runs: Finished[]): boolean {
  const timeOf = (some: Finished[]): number => some.reduce((sum, { result }) => sum + (result.ms ?? 0), 0);
  return runs.some((run) => run.timedOut && timeOf(runs) > timeOf([run]) * STARVING_FACTOR);
}

/** Gives each check's first run, asked for in the order of `checks` while the working tree is `tree`. */
export function firstRuns(
  checks: string[],
  start: (command: string) => Promise<Finished>,
  { dir, work }: Pick<CheckContext, "dir" | "work">,
): (command: string, tree: Snapshot) => Promise<FirstRun> {
  const done = new Map<string, FirstRun>();
  let mayOverlap = availableParallelism() > 1;
  const inTurn = async (commands: string[]): Promise<void> => {
    for (const command of commands) done.set(command, { ...(await start(command)), wasBesideOthers: true });
  };
  return async (command, tree) => {
    const at = checks.indexOf(command);
    const group = mayOverlap && at >= 0 && !done.has(command) ? await groupAt(checks.slice(at), dir) : [];
    if (group.length > 0) {
      // Neither may outlive the other's failure, as the tree is then put back.
      await allEnded([inTurn(group.slice(0, -1)), inTurn(group.slice(-1))]);
      const left = await work.snapshot();
      const edited =
        left === tree ? [] : await gitPaths(dir, ["diff-tree", "-r", "--name-only", "--diff-filter=a", tree, left]);
      // One of them may have seen the other's edits, or have run out of time for sharing the machine.
      if (edited.length > 0 || mayBeStarved([...done.values()])) {
        mayOverlap = false;
        done.clear();
        await work.restore(tree);
      }
    }
    const finished = done.get(command);
    done.delete(command);
    return finished ?? start(command);
  };
}
