import { checkBranch as checkOnBranch, inInstalledClone, type TaskStart } from "@devflow/harness/batch";
import { git } from "@devflow/workspace";
import { artifactsIn, type Checkout, testsRepository } from "./checkout.js";

async function startOf({ root, config, sandbox }: Checkout, runDir: string): Promise<TaskStart> {
  const commit = await git(root, ["rev-parse", "HEAD"]);
  return { root, commit, config, sandbox, env: process.env, artifacts: artifactsIn(runDir) };
}

/** Lends a fresh clone of the task's start, with its dependencies installed. */
export async function inClone<Result>(
  checkout: Checkout,
  runDir: string,
  use: (clone: { dir: string }) => Promise<Result>,
): Promise<Result> {
  return inInstalledClone(await startOf(checkout, runDir), use);
}

/** Runs the task's check on a delivered branch. The code is a model's, so it is confined as in a run. */
export async function checkBranch(
  checkout: Checkout,
  branch: string,
  runDir: string,
): Promise<{ passed: boolean; note?: string }> {
  const { task, folder } = checkout;
  const tests = task.tests && { repo: testsRepository(folder), commit: "HEAD", paths: task.tests.paths };
  return checkOnBranch(await startOf(checkout, runDir), { branch, command: task.check, tests });
}
