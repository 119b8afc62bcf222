import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { ArtifactStore } from "@devflow/core/artifacts";
import { detectCommands, git, openShell, prepareClone, runCommand } from "@devflow/workspace";
import { createRedactor } from "@devflow/workspace/secrets";
import type { Config } from "../../../config/schema.js";
import type { Task } from "./tasks.js";

interface CheckOptions {
  branch: string;
  runDir: string;
  config: Config;
  sandbox: boolean;
}

/** Runs the task's check in a fresh clone of the delivered branch. The code is a model's, so it is confined as in a run. */
export async function checkBranch(
  task: Task,
  { branch, runDir, config, sandbox }: CheckOptions,
): Promise<{ passed: boolean; note?: string }> {
  const home = await mkdtemp(path.join(tmpdir(), "devflow-bench-"));
  const dir = path.join(home, "clone");
  try {
    await git(home, ["clone", "--quiet", "--no-hardlinks", "--", task.repo, dir]);
    const shell = await openShell({
      dir,
      source: task.repo,
      scratchDir: path.join(home, "scratch"),
      sandbox,
      config,
      env: process.env,
    });
    try {
      // Set-up has the network and registry credentials, so it runs before the model's work is checked out.
      const commands = { ...(await detectCommands(dir, config)), checks: [] };
      const artifacts = new ArtifactStore(path.join(runDir, "bench"), { redact: createRedactor(process.env) });
      const prepared = await prepareClone({ dir, source: task.repo, commands, shell, artifacts });
      await git(dir, ["checkout", "--quiet", "--force", "--detach", `origin/${branch}`]);
      const { result } = await runCommand(task.check, shell.spawn, { dir, artifacts });
      if (result.exitCode === 0) return { passed: true };
      return {
        passed: false,
        note: prepared.ok ? `The check's output is in ${artifacts.pathOf(result.artifact)}` : prepared.message,
      };
    } finally {
      await shell.close();
    }
  } finally {
    await rm(home, { recursive: true, force: true, maxRetries: 3 });
  }
}
