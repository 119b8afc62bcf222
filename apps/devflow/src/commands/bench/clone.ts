import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { ArtifactStore } from "@devflow/core/artifacts";
import { createClone, detectCommands, git, prepareClone, runCommand, type Shell } from "@devflow/workspace";
import { artifactsIn, type Checkout, testsRepository, withShell } from "./checkout.js";

interface Clone {
  dir: string;
  shell: Shell;
  artifacts: ArtifactStore;
  /** Why set-up failed, if it did. */
  fault?: string;
}

/** Lends a fresh clone of the task's start, with its dependencies installed. */
export async function inClone<Result>(
  checkout: Checkout,
  runDir: string,
  use: (clone: Clone) => Promise<Result>,
): Promise<Result> {
  const { root, config } = checkout;
  const home = await mkdtemp(path.join(tmpdir(), "devflow-bench-"));
  const dir = path.join(home, "clone");
  try {
    await createClone(root, dir, await git(root, ["rev-parse", "HEAD"]));
    return await withShell(checkout, dir, async (shell) => {
      const commands = { ...(await detectCommands(dir, config)), checks: [] };
      const artifacts = artifactsIn(runDir);
      const prepared = await prepareClone({ dir, source: root, commands, shell, artifacts });
      return use({ dir, shell, artifacts, fault: prepared.ok ? undefined : prepared.message });
    });
  } finally {
    await rm(home, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Runs the task's check on a delivered branch. The code is a model's, so it is confined as in a run. */
export function checkBranch(
  checkout: Checkout,
  branch: string,
  runDir: string,
): Promise<{ passed: boolean; note?: string }> {
  const { task, root, folder } = checkout;
  // Set-up has the network and registry credentials, so it runs before the model's work is checked out.
  return inClone(checkout, runDir, async ({ dir, shell, artifacts, fault }) => {
    await git(dir, ["fetch", "--quiet", root, `refs/heads/${branch}`]);
    await git(dir, ["checkout", "--quiet", "--force", "--detach", "FETCH_HEAD"]);
    if (task.tests) {
      await git(dir, ["fetch", "--quiet", "--depth=1", testsRepository(folder), "HEAD"]);
      // This also removes tests that the agent added, whose names could clash.
      await git(dir, ["checkout", "--quiet", "--no-overlay", "FETCH_HEAD", "--", ...task.tests.paths]);
    }
    const { result } = await runCommand(task.check, shell.spawn, { dir, artifacts });
    if (result.exitCode === 0) return { passed: true };
    return { passed: false, note: fault ?? `The check's output is in ${artifacts.pathOf(result.artifact)}` };
  });
}
