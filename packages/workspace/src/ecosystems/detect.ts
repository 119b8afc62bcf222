import path from "node:path";
import { quote } from "shlex";
import type { WorkspaceConfig } from "../environment/settings.js";
import { gitPaths } from "../git/git.js";
import { type Commands, type Ecosystem, type Folder, NO_COMMANDS } from "./ecosystem.js";
import { go } from "./go.js";
import { bareTestCommands, node } from "./node.js";
import { python } from "./python.js";
import { rust } from "./rust.js";
import { taskRunnerChecks } from "./task-runners.js";

export type { Commands };

const LANGUAGES = [python, go, rust];
const NOT_A_PART = /^(\.|(examples?|docs?|website|vendor|third.party|fixtures|testdata|node_modules)$)/;

/** Whether a check runs tests, as far as its words tell. */
export const runsTests = (command: string): boolean => /test|\bspec\b|\b(make -k|just|mise run) check$/.test(command);

const merge = (all: Commands[]): Commands => ({
  setup: all.flatMap(({ setup }) => setup),
  checks: all.flatMap(({ checks }) => checks),
});

async function commandsIn(folder: Folder, extra: readonly Ecosystem[]): Promise<Commands> {
  const [scripts, tasks, ...languages] = await Promise.all([
    node.detect(folder),
    taskRunnerChecks(folder),
    ...[...LANGUAGES, ...extra].map((ecosystem) => ecosystem.detect(folder)),
  ]);
  const others = merge(languages);
  const hasTestScript = scripts.checks.some(runsTests);
  // A task runner knows better than a language's default. Beside a test script alone, it only wraps that script.
  const useTasks = tasks.length > 0 && (others.checks.length > 0 || !hasTestScript);
  const bare = hasTestScript || useTasks ? NO_COMMANDS : await bareTestCommands(folder);
  return merge([scripts, useTasks ? { ...others, checks: tasks } : others, bare]);
}

/** Projects one level down, as in `backend/` and `frontend/`. */
async function commandsInParts({ dir, files }: Folder, extra: readonly Ecosystem[]): Promise<Commands> {
  const isManifest = (file: string): boolean =>
    file.split("/").length === 2 &&
    [node, ...LANGUAGES, ...extra].some(({ manifests }) => manifests.test(path.basename(file)));
  const names = new Set(files.filter(isManifest).map((file) => path.dirname(file)));
  const parts = [...names]
    .filter((name) => !NOT_A_PART.test(name))
    .map(async (name) => {
      const inside = files.filter((file) => file.startsWith(`${name}/`)).map((file) => file.slice(name.length + 1));
      const { setup, checks } = await commandsIn({ dir: path.join(dir, name), files: inside }, extra);
      const there = (command: string): string =>
        `cd ${quote(name)} && ${command.includes("||") ? `{ ${command}; }` : command}`;
      const withVenv = (command: string): string =>
        /\b(python3?|ruff)\b/.test(command) ? `PATH="$PWD/.venv/bin:$PATH" ${command}` : command;
      return { setup: setup.map(there), checks: checks.map(withVenv).map(there) };
    });
  return merge(await Promise.all(parts));
}

/** The set-up and check commands of the git repository in `dir`. Each key of the config replaces what is detected. */
export async function detectCommands(
  dir: string,
  config: Pick<WorkspaceConfig, "setup" | "checks">,
  extraEcosystems: readonly Ecosystem[] = [],
): Promise<Commands> {
  if (config.setup && config.checks) return { setup: config.setup, checks: config.checks };
  const listed = await gitPaths(dir, ["ls-files", "--cached", "--others", "--exclude-standard"]);
  const folder = { dir, files: listed.filter((name) => !/(^|\/)(node_modules|\.?venv)\//.test(name)) };
  const root = await commandsIn(folder, extraEcosystems);
  const found = root.checks.length > 0 ? root : merge([root, await commandsInParts(folder, extraEcosystems)]);
  return { setup: config.setup ?? found.setup, checks: config.checks ?? found.checks };
}
