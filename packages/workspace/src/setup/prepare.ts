import { realpath } from "node:fs/promises";
import path from "node:path";
import { messageOf } from "@devflow/core/errors";
import { plainLines } from "../checks/failures.js";
import { type CommandContext, type CommandWatch, runCommand, stepRunner, watched } from "../checks/run-check.js";
import { recordSetUp } from "../delivery/set-up-output.js";
import { type Commands, detectCommands } from "../ecosystems/detect.js";
import { gitPaths } from "../git/git.js";
import { standInFor } from "../git/stand-in.js";
import { exactPattern, exclude, restore, type Snapshot, snapshot } from "../git/tree.js";
import { linkNeighbours } from "../sandbox/neighbours.js";
import type { Shell } from "../sandbox/shell.js";
import { type Reused, reuseInstalled, reuseSubmodules } from "./reuse.js";

export interface PrepareOptions extends CommandContext, CommandWatch {
  /** The user's checkout. It is only read. */
  source: string;
  commands: Commands;
  shell: Pick<Shell, "spawn" | "setupSpawn">;
}

export interface SetUp {
  /** Detected commands that the copied packages seemed to make needless. */
  skipped: string[];
  /** How a detected command failed. The checks may not need it. */
  fault?: string;
}

type Prepared = ({ ok: true } & SetUp) | { ok: false; message: string };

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
export const TOO_SLOW = 'It ran out of time. Raise "commandTimeout", or name quicker commands in devflow.config.json.';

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
export async function runSetup(
  commands: string[],
  tree: Snapshot,
  options: PrepareOptions,
): Promise<string | undefined> {
  const { dir, shell } = options;
  if (commands.length === 0) return undefined;
  const before = await untracked(dir);
  try {
    for (const command of commands) {
      const { result, timedOut, output } = await watched(command, options, () =>
        runCommand(command, shell.setupSpawn, options),
      );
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

export const excludeBuildOutput = (dir: string, crates: string[]): Promise<void> =>
  exclude(dir, [...BUILD_OUTPUT, ...crates.map((file) => exactPattern(file.replace(/Cargo\.toml$/, "target/")))]);

/** Makes a fresh clone runnable. The tree is left as it was found. */
export async function prepareClone(given: PrepareOptions): Promise<Prepared> {
  const options = { ...given, dir: await realpath(given.dir), source: await realpath(given.source) };
  const { dir, source, commands, signal } = options;
  await excludeBuildOutput(dir, await gitPaths(dir, ["ls-files", "--", "Cargo.toml", "*/Cargo.toml"]));

  let reused: Reused[] = [];
  try {
    if (source !== dir) {
      await linkNeighbours(source, dir);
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
  // The user's own folder counts as set up, until a check misses a package.
  const skipped = isGuess ? commands.setup.filter((command) => standInFor(dir) || isCovered(command, reused)) : [];
  const needed = commands.setup.filter((command) => !skipped.includes(command));
  const fault = await runSetup(needed, tree, options);
  if (fault && !isGuess) return { ok: false, message: fault };
  await noteSetUp(options);
  return { ok: true, skipped, fault };
}

export async function noteSetUp(options: PrepareOptions): Promise<void> {
  await recordSetUp(options.dir, { commands: options.commands.setup, run: stepRunner(options.shell.spawn, options) });
}
