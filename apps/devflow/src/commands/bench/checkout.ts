import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { ArtifactStore } from "@devflow/core/artifacts";
import { inputError, messageOf } from "@devflow/core/errors";
import { isUrl } from "@devflow/harness/batch";
import { commitAll, git, openShell, runCommand, type Shell } from "@devflow/workspace";
import { createRedactor } from "@devflow/workspace/secrets";
import type { Config } from "../../config/schema.js";
import { loadSettings } from "../../config/settings.js";
import type { Task } from "./tasks.js";

/** A task, with the repository in which every agent starts it. */
export interface Checkout {
  task: Task;
  root: string;
  /** For what the task's runs leave outside the repository. */
  folder: string;
  config: Config;
  sandbox: boolean;
}

/** A repository beside the checkout, so that the solution is not in the history that an agent sees. */
export const testsRepository = (folder: string): string => path.join(folder, "tests.git");

export const artifactsIn = (folder: string): ArtifactStore =>
  new ArtifactStore(path.join(folder, "bench"), { redact: createRedactor(process.env) });

async function withShell<Result>(
  { root, config, sandbox }: Checkout,
  dir: string,
  use: (shell: Shell) => Promise<Result>,
): Promise<Result> {
  const scratchDir = await mkdtemp(path.join(tmpdir(), "devflow-bench-"));
  try {
    const shell = await openShell({ dir, source: root, scratchDir, sandbox, config, env: process.env });
    return await use(shell).finally(() => shell.close());
  } finally {
    await rm(scratchDir, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function fetchInto(dir: string, { name, repo }: Task, revision: string, ...flags: string[]): Promise<void> {
  try {
    // Git fetches only refs and whole ids, so `HEAD~3` is resolved first.
    const commit = isUrl(repo) ? revision : await git(repo, ["rev-parse", "--verify", `${revision}^{commit}`]);
    await git(dir, ["fetch", "--quiet", "--no-tags", ...flags, "--", repo, commit]);
  } catch (error) {
    throw inputError("bad-tasks", `"${name}": cannot get ${revision} from ${repo}: ${messageOf(error)}`, error);
  }
}

async function runSetup(checkout: Checkout, command: string): Promise<void> {
  const { task, root: dir, folder } = checkout;
  const artifacts = artifactsIn(folder);
  const { result } = await withShell(checkout, dir, (shell) =>
    runCommand(command, shell.setupSpawn, { dir, artifacts }),
  );
  if (result.exitCode !== 0) {
    throw inputError("bad-tasks", `"${task.name}": set-up failed. See ${artifacts.pathOf(result.artifact)}`);
  }
  if (await git(dir, ["status", "--porcelain"])) await git(dir, ["reset", "--quiet", await commitAll(dir, "Set up")]);
}

/** A task that is only a requirement and a check runs in the user's own repository; any other gets one in `folder`. */
export async function checkOut(task: Task, folder: string, sandbox: boolean): Promise<Checkout> {
  const isCopy = isUrl(task.repo) || task.base || task.setup;
  const root = isCopy ? path.join(folder, "repo") : task.repo;
  if (isCopy) {
    await mkdir(root, { recursive: true });
    await git(root, ["init", "--quiet"]);
    await git(root, ["config", "user.name", "DevFlow"]);
    await git(root, ["config", "user.email", "devflow@localhost"]);
    await fetchInto(root, task, task.base ?? "HEAD");
    await git(root, ["checkout", "--quiet", "-B", "main", "FETCH_HEAD"]);
  }
  if (task.tests) {
    const tests = testsRepository(folder);
    await mkdir(tests, { recursive: true });
    await git(tests, ["init", "--quiet", "--bare"]);
    await fetchInto(tests, task, task.tests.from, "--depth=1");
    await git(tests, ["update-ref", "HEAD", "FETCH_HEAD"]);
  }
  const checkout = { task, root, folder, sandbox, config: (await loadSettings(root, "ask")).config };
  if (task.setup) await runSetup(checkout, task.setup);
  return checkout;
}
