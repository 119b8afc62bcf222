import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { plainLines } from "../checks/failures.js";
import { type CommandContext, type CommandWatch, runCommand, watched } from "../checks/run-check.js";
import type { Ecosystem } from "../ecosystems/ecosystem.js";
import { inFolder, openRepository, type Repository } from "../ecosystems/repository.js";
import { changedPaths, restore, type Snapshot, textAt } from "../git/tree.js";
import type { Shell } from "../sandbox/shell.js";

interface InstallOptions extends CommandContext, CommandWatch {
  shell: Pick<Shell, "spawn">;
  /** What the caller has looked up already. */
  repository?: Repository;
  changed?: string[];
}

export interface InstallProblem {
  /** `failed`: the lockfile disagrees. `unverified`: the packages could not be installed here. */
  status: "failed" | "unverified";
  message: string;
}

const LOCK_DISAGREES =
  /are in sync|OUTDATED_LOCKFILE|LOCKFILE_CONFIG_MISMATCH|lock ?file (.* )?(needs to be updated|would have been modified|had changes|is not up to date)|--locked was passed|changed significantly|(frozen|deployment) mode/i;
/** With no network, waiting for a second try only wastes time. */
const NO_RETRIES = "export npm_config_fetch_retries=0 PIP_RETRIES=0 UV_HTTP_RETRIES=0 YARN_HTTP_RETRY=0; ";

/** The commands that install what a changed manifest asks for, from the nearest project that installs for itself. */
async function installFor(file: string, ecosystem: Ecosystem, repository: Repository): Promise<string[]> {
  const projects = repository.projectsAbove(file, ecosystem);
  const [own] = projects;
  if (own !== path.posix.dirname(file)) return [];
  for (const name of projects) {
    const folder = repository.folder(name);
    const commands = await ecosystem.reinstall?.(folder);
    if (commands) return commands.map((command) => inFolder(name, command));
  }
  return (await ecosystem.detect(repository.folder(own))).setup.map((command) => inFolder(own, command));
}

/**
 * Installs the dependencies that changed between two trees, of which `tree` is the working one. A model wrote them, so
 * the install gets no more network and no more credentials than the model's own commands.
 */
export async function installChanges(
  base: Snapshot,
  tree: Snapshot,
  options: InstallOptions,
): Promise<InstallProblem | undefined> {
  const { dir, shell, ecosystems = [] } = options;
  const repository = options.repository ?? (await openRepository(dir, ecosystems));
  const changed = options.changed ?? (await changedPaths(dir, base, tree));
  const commands = new Set<string>();
  for (const file of changed) {
    const name = path.posix.basename(file);
    for (const ecosystem of repository.ecosystems.filter((one) => one.dependenciesIn?.(name, "") !== undefined)) {
      const texts = await Promise.all([textAt(dir, base, file), textAt(dir, tree, file)]);
      const [before, after] = texts.map((text) => ecosystem.dependenciesIn?.(name, text));
      if (isDeepStrictEqual(before, after)) continue;
      for (const command of await installFor(file, ecosystem, repository)) commands.add(command);
    }
  }
  if (commands.size === 0) return undefined;
  try {
    for (const command of commands) {
      const { result, output } = await watched(command, options, () =>
        runCommand(NO_RETRIES + command, shell.spawn, options),
      );
      if (result.exitCode === 0) continue;
      const line = plainLines(output, dir).find((text) => LOCK_DISAGREES.test(text));
      const where = `\`${command}\` (output: ${result.artifact})`;
      return line
        ? {
            status: "failed",
            message: `The lockfile disagrees with its manifest. Update it with the package manager.\n${where}: ${line}`,
          }
        : { status: "unverified", message: `the changed dependencies could not be installed by ${where}` };
    }
    return undefined;
  } finally {
    await restore(dir, tree);
  }
}
