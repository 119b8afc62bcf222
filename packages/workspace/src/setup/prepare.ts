import { realpath } from "node:fs/promises";
import path from "node:path";
import { messageOf } from "@devflow/core/errors";
import { whyBroken } from "../checks/broken.js";
import { plainLines } from "../checks/failures.js";
import { keepingTree } from "../checks/rewrites.js";
import {
  type CheckResult,
  type CheckRun,
  type CommandContext,
  type Finished,
  runCheck,
  runCommand,
  stepRunner,
} from "../checks/run-check.js";
import { laterSteps } from "../checks/steps.js";
import { noteCheckOutput, recordSetUp } from "../delivery/set-up-output.js";
import { type Commands, detectCommands, runsTests } from "../ecosystems/detect.js";
import { gitPaths } from "../git/git.js";
import { exactPattern, exclude, restore, type Snapshot, snapshot } from "../git/tree.js";
import type { Shell } from "../sandbox/shell.js";
import { type Reused, reuseInstalled, reuseSubmodules } from "./reuse.js";

interface PrepareOptions extends CommandContext {
  /** The user's checkout. It is only read. */
  source: string;
  commands: Commands;
  shell: Pick<Shell, "spawn" | "sharedDir" | "setupSpawn">;
  /** Called before each command, for progress. */
  onCommand?(command: string): void;
}

type Prepared = { ok: true; baseline: CheckRun } | { ok: false; message: string };

/** Never anyone's work, whether or not the project thought of ignoring them. */
const BUILD_OUTPUT = [
  "node_modules",
  ".pnpm-store/",
  ".venv/",
  "__pycache__/",
  ".pytest_cache/",
  ".mypy_cache/",
  ".ruff_cache/",
  "*.egg-info/",
];
const SHOWN_LINES = 15;
const TOO_SLOW = 'It ran out of time. Raise "commandTimeout", or name quicker commands in devflow.config.json.';

const untracked = (dir: string, ...flags: string[]): Promise<string[]> =>
  gitPaths(dir, ["ls-files", "--others", "--exclude-standard", ...flags]);

/** Whether a detected set-up command would only install what was copied from the checkout or is already active. */
function isCovered(command: string, reused: Reused[]): boolean {
  const folder = /^cd (\S+) && /.exec(command)?.[1] ?? ".";
  const has = (pattern: RegExp): boolean =>
    reused.some(({ name, current }) => current && path.posix.dirname(name) === folder && pattern.test(name));
  if (/\b(npm|pnpm|yarn|bun) install/.test(command)) return has(/node_modules$/);
  const isActive = Boolean(process.env.VIRTUAL_ENV || process.env.CONDA_PREFIX);
  return /\b(uv sync|poetry install|pip install)/.test(command) && (has(/venv$/) || isActive);
}

/** Runs set-up and returns what went wrong, if anything. What it adds stays, ignored; what it changes is put back. */
async function runSetup(commands: string[], tree: Snapshot, options: PrepareOptions): Promise<string | undefined> {
  const { dir, shell } = options;
  if (commands.length === 0) return undefined;
  const before = await untracked(dir);
  try {
    for (const command of commands) {
      options.onCommand?.(command);
      const { result, timedOut, output } = await runCommand(command, shell.setupSpawn, options);
      if (result.exitCode === 0) continue;
      const tail = plainLines(output, dir).filter(Boolean).slice(-SHOWN_LINES).join("\n");
      const where = `The whole output is in ${options.artifacts.pathOf(result.artifact)}`;
      return `Set-up failed: \`${command}\` exited with ${result.exitCode}.\n${timedOut ? TOO_SLOW : tail}\n${where}`;
    }
    return undefined;
  } finally {
    const added = (await untracked(dir, "--directory", "--no-empty-directory")).filter(
      (name) => !before.some((old) => old.startsWith(name)),
    );
    await exclude(dir, added.map(exactPattern));
    await restore(dir, tree);
  }
}

interface Attempt {
  baseline: CheckRun;
  /** Why the checks say nothing about the code. */
  broken?: string;
}

async function runBaseline(tree: Snapshot, detected: Commands, options: PrepareOptions): Promise<Attempt> {
  const { dir, commands, shell, artifacts } = options;
  const results: CheckResult[] = [];
  const faults: { command: string; message: string }[] = [];
  const run = async (command: string): Promise<Finished> => {
    options.onCommand?.(command);
    return runCheck(command, shell, options);
  };
  const startedAt = Date.now();
  const rewrites = await keepingTree(dir, tree, async (undoEdits) => {
    for (const command of commands.checks) {
      const { result, timedOut, lines } = await run(command);
      await undoEdits();
      const why = result.exitCode === 0 ? undefined : timedOut ? TOO_SLOW : whyBroken(lines, result.exitCode, dir);
      results.push(why ? { ...result, unusable: true } : result);
      if (why) {
        const where = `The whole output is in ${artifacts.pathOf(result.artifact)}`;
        faults.push({ command, message: `\`${command}\` cannot run, before any change:\n${why}\n${where}` });
      } else if (result.exitCode !== 0) {
        for (const step of await laterSteps(dir, command))
          results.push({ ...(await run(step)).result, stepOf: command });
      }
    }
  });
  // A linter that DevFlow guessed at may be missing, as long as the tests run.
  const hasTests = results.some(({ command, unusable }) => runsTests(command) && !unusable);
  const fault = faults.find(({ command }) => !hasTests || runsTests(command) || !detected.checks.includes(command));
  return {
    baseline: { version: 1, tree, startedAt, results, ...rewrites },
    broken: fault?.message,
  };
}

/** Makes a fresh clone runnable and runs its checks before any change. The tree is left as it was found. */
export async function prepareClone(given: PrepareOptions): Promise<Prepared> {
  const options = { ...given, dir: await realpath(given.dir), source: await realpath(given.source) };
  const { dir, source, commands, signal } = options;
  const crates = await gitPaths(dir, ["ls-files", "--", "Cargo.toml", "*/Cargo.toml"]);
  await exclude(dir, [...BUILD_OUTPUT, ...crates.map((file) => exactPattern(file.replace(/Cargo\.toml$/, "target/")))]);

  let reused: Reused[] = [];
  try {
    if (source !== dir) {
      await reuseSubmodules(source, dir);
      reused = await reuseInstalled(source, dir, signal);
      await exclude(
        dir,
        reused.map(({ name }) => exactPattern(name)),
      );
    }
  } catch (error) {
    signal?.throwIfAborted();
    return { ok: false, message: `Cannot copy what is installed in ${source}: ${messageOf(error)}` };
  }

  const tree = await snapshot(dir);
  const detected = await detectCommands(dir, {}, options.ecosystems);
  const isGuess = commands.setup.every((command) => detected.setup.includes(command));
  const skipped = isGuess ? commands.setup.filter((command) => isCovered(command, reused)) : [];
  const needed = commands.setup.filter((command) => !skipped.includes(command));
  let setupFault = await runSetup(needed, tree, options);
  if (setupFault && !isGuess) return { ok: false, message: setupFault };

  const takeBaseline = async (): Promise<Attempt> => {
    await recordSetUp(dir, { commands: commands.setup, run: stepRunner(options.shell.spawn, options) });
    const taken = await runBaseline(tree, detected, options);
    await noteCheckOutput(dir, tree);
    return taken;
  };
  let attempt = await takeBaseline();
  if (attempt.broken && skipped.length > 0) {
    setupFault = await runSetup(skipped, tree, options);
    if (!setupFault) attempt = await takeBaseline();
  }
  // After a failed install, only checks that pass show that it was not needed.
  const fails = attempt.baseline.results.some(({ exitCode }) => exitCode !== 0);
  const message = [(attempt.broken || fails) && setupFault, attempt.broken].filter(Boolean).join("\n\n");
  return message ? { ok: false, message } : { ok: true, baseline: attempt.baseline };
}
