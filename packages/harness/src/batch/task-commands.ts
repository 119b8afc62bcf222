// A task's own `setup` and `check`. Each runs in a throwaway clone, confined as a run's commands are.
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { ArtifactStore } from "@devflow/core/artifacts";
import { DevflowError } from "@devflow/core/errors";
import {
  borrowLfsObjects,
  commitAll,
  createClone,
  detectCommands,
  git,
  openShell,
  prepareClone,
  removeTree,
  runCommand,
  type Shell,
} from "@devflow/workspace";
import type { Env } from "@devflow/workspace/secrets";
import type { Config } from "../state/config.js";

/** Where a task starts, and how its commands are confined. */
export interface TaskStart {
  root: string;
  commit: string;
  config: Config;
  sandbox: boolean;
  env: Env;
  /** Keeps the commands' output. */
  artifacts: ArtifactStore;
  signal?: AbortSignal | undefined;
}

async function inThrowawayClone<Result>(
  { root, commit, config, sandbox, env }: TaskStart,
  use: (dir: string, shell: Shell) => Promise<Result>,
): Promise<Result> {
  const home = await mkdtemp(path.join(tmpdir(), "devflow-task-"));
  const [dir, scratchDir] = [path.join(home, "clone"), path.join(home, "scratch")];
  try {
    await createClone(root, dir, commit);
    const shell = await openShell({ dir, source: root, scratchDir, sandbox, config, env });
    return await use(dir, shell).finally(() => shell.close());
  } finally {
    await removeTree(home);
  }
}

/** Runs a task's `setup`, and returns the commit that holds what it changed. */
export function commitSetup(start: TaskStart, command: string): Promise<string> {
  const { root, artifacts, signal } = start;
  return inThrowawayClone(start, async (dir, shell) => {
    const { result } = await runCommand(command, shell.setupSpawn, { dir, artifacts, signal });
    if (result.exitCode !== 0)
      throw new DevflowError("setup-failed", `The task's setup failed. See ${artifacts.pathOf(result.artifact)}`);
    const commit = await commitAll(dir, "Set up");
    await git(root, ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", dir, "HEAD"]);
    return commit;
  });
}

/** Lends a fresh clone of the task's start, with its dependencies installed. `fault` says why they are not. */
export function inInstalledClone<Result>(
  start: TaskStart,
  use: (clone: { dir: string; shell: Shell; fault?: string }) => Promise<Result>,
): Promise<Result> {
  const { root, config, artifacts, signal } = start;
  return inThrowawayClone(start, async (dir, shell) => {
    const commands = { ...(await detectCommands(dir, config)), checks: [] };
    const prepared = await prepareClone({ dir, source: root, commands, shell, artifacts, signal });
    return use({ dir, shell, fault: prepared.ok ? undefined : prepared.message });
  });
}

interface Check {
  branch: string;
  command: string;
  /** Files of a commit in `repo`, which replace the branch's. */
  tests?: { repo: string; commit: string; paths: string[] } | undefined;
}

export function checkBranch(
  start: TaskStart,
  { branch, command, tests }: Check,
): Promise<{ passed: boolean; note?: string }> {
  const { root, artifacts, signal } = start;
  // Set-up has the network and registry credentials, so it runs before the model's work is checked out.
  return inInstalledClone(start, async ({ dir, shell, fault }) => {
    await git(dir, ["fetch", "--quiet", root, `refs/heads/${branch}`]);
    await borrowLfsObjects(root, dir, await git(dir, ["rev-parse", "FETCH_HEAD"]));
    await git(dir, ["checkout", "--quiet", "--force", "--detach", "FETCH_HEAD"]);
    if (tests) {
      await git(dir, ["fetch", "--quiet", "--depth=1", tests.repo, tests.commit]);
      // This also removes tests that the agent added, whose names could clash.
      await git(dir, ["checkout", "--quiet", "--no-overlay", "FETCH_HEAD", "--", ...tests.paths]);
    }
    const { result } = await runCommand(command, shell.spawn, { dir, artifacts, signal });
    signal?.throwIfAborted();
    if (result.exitCode === 0) return { passed: true };
    return { passed: false, note: fault ?? `The check's output is in ${artifacts.pathOf(result.artifact)}` };
  });
}
