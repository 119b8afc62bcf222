import path from "node:path";
import type { WorkspaceConfig } from "../environment/settings.js";
import { ciTestCommand } from "./ci.js";
import { type Commands, type Ecosystem, type Folder, NO_COMMANDS } from "./ecosystem.js";
import { bareTestCommands, node } from "./node.js";
import { inFolder, openRepository, ownerOf, type Repository } from "./repository.js";
import { TASK_RUNNERS, taskRunnerChecks } from "./task-runners.js";

export type { Commands };

/** Whether a check runs tests, as far as its words tell. */
export const runsTests = (command: string): boolean =>
  /test|\b(r?spec|(php)?unit|pest|bats|prove|busted)\b|\b(make -k|just|mise run) check$/.test(
    command.replace(/^cd .+? && /, ""),
  );

const merge = (all: Commands[]): Commands => ({
  setup: all.flatMap(({ setup }) => setup),
  checks: all.flatMap(({ checks }) => checks),
});

async function commandsIn(folder: Folder, ecosystems: Ecosystem[], withTasks: boolean): Promise<Commands> {
  const [scripts, tasks, ...languages] = await Promise.all([
    node.detect(folder),
    withTasks ? taskRunnerChecks(folder) : [],
    ...ecosystems.filter((ecosystem) => ecosystem !== node).map((ecosystem) => ecosystem.detect(folder)),
  ]);
  const others = merge(languages);
  const hasTestScript = scripts.checks.some(runsTests);
  // A task runner knows better than a language's default. Beside a test script alone, it only wraps that script.
  const useTasks = tasks.length > 0 && (others.checks.length > 0 || !hasTestScript);
  const bare = hasTestScript || useTasks ? NO_COMMANDS : await bareTestCommands(folder);
  const found = merge([scripts, useTasks ? { ...others, checks: tasks } : others, bare]);
  const fromCi = found.checks.some(runsTests) || !withTasks ? undefined : ciTestCommand(folder);
  return fromCi ? merge([found, { setup: [], checks: [fromCi] }]) : found;
}

/** A project's commands, as run from the repository's root. */
export async function commandsOf(name: string, repository: Repository, withTasks = true): Promise<Commands> {
  const { setup, checks } = await commandsIn(repository.folder(name), repository.ecosystems, withTasks);
  const withVenv = (command: string): string =>
    name !== "." && /\b(python3?|ruff)\b/.test(command) ? `PATH="$PWD/.venv/bin:$PATH" ${command}` : command;
  const there = (command: string): string => inFolder(name, command);
  return { setup: setup.map(there), checks: checks.map(withVenv).map(there) };
}

/** The languages' own test commands that `check`, a task such as `make test`, was chosen over. */
export async function runnersBehind(check: string, repository: Repository): Promise<string[]> {
  const name = repository.projects.find((folder) => check.startsWith(inFolder(folder, ""))) ?? ".";
  const [chosen, own] = await Promise.all([commandsOf(name, repository), commandsOf(name, repository, false)]);
  const isTask = TASK_RUNNERS.some(({ run }) => check.startsWith(inFolder(name, `${run} `)));
  if (!isTask || !runsTests(check) || !chosen.checks.includes(check)) return [];
  return own.checks.filter((command) => runsTests(command) && !chosen.checks.includes(command));
}

/** The projects one level down, but for the members of a workspace at the root. */
async function partsOf(repository: Repository): Promise<string[]> {
  const parts: string[] = [];
  for (const name of repository.projects.filter((folder) => path.dirname(folder) === ".")) {
    const owners = await Promise.all(repository.ecosystems.map((kind) => ownerOf(`${name}/`, kind, repository)));
    if (owners.includes(name)) parts.push(name);
  }
  return parts;
}

export async function commandsOfAll(repository: Repository): Promise<Commands> {
  const root = await commandsOf(".", repository);
  // With no tests at the root, the work is in folders such as `backend/` and `frontend/`.
  const parts = root.checks.some(runsTests) ? [] : await partsOf(repository);
  return merge([root, ...(await Promise.all(parts.map((name) => commandsOf(name, repository))))]);
}

/** The set-up and check commands of the git repository in `dir`. Each key of the config replaces what is detected. */
export async function detectCommands(
  dir: string,
  config: Pick<WorkspaceConfig, "setup" | "checks">,
  extraEcosystems: readonly Ecosystem[] = [],
): Promise<Commands> {
  if (config.setup && config.checks) return { setup: config.setup, checks: config.checks };
  const found = await commandsOfAll(await openRepository(dir, extraEcosystems));
  return { setup: config.setup ?? found.setup, checks: config.checks ?? found.checks };
}
