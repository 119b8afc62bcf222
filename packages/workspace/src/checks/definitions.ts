import { lstat, readdir, realpath } from "node:fs/promises";
import path from "node:path";
import { isTestPath } from "@devflow/core/test-files";
import { quote } from "shlex";
import { expandScript, parseManifest } from "../ecosystems/node-project.js";
import { TASK_RUNNERS } from "../ecosystems/task-runners.js";
import { type Snapshot, textAt } from "../git/tree.js";
import { VIRTUAL_ENVIRONMENTS } from "../sandbox/shell.js";
import type { CheckResult, CheckRun } from "./run-check.js";
import { asScript, scriptRunBy } from "./steps.js";

/** A check as it was defined before the change. */
interface OriginalCheck {
  command: string;
  /** Its result before the change. */
  before: CheckResult;
}

interface DefinitionChanges {
  /** One line for each script or settings file that decides what the checks do and that the change touched. */
  notes: string[];
  originals: OriginalCheck[];
  /** Checks whose script is gone. */
  removed: string[];
}

const CHECK_SETTINGS =
  /^((vitest|vite|jest|eslint|playwright|ava)\.(config|workspace)\.\w+|\.(mocharc|eslintrc|nycrc|golangci)(\.\w+)?|\.eslintignore|biome\.jsonc?|tsconfig[\w.-]*\.json|turbo\.json|pnpm-workspace\.yaml|\.npmrc|conftest\.py|(pytest|tox|mypy)\.ini|\.?ruff\.toml|setup\.cfg)$/;
/** Manifests change for many reasons, so only their parts about checks are compared. */
const CHECK_SECTIONS = /^\[+(tool\.(pytest|ruff|mypy|coverage)|test|lints|lib)\b.*(\n(?!\[).*)*/gm;

const SHOWN_PROGRAMS = 5;

const words = (command: string): string[] => command.split(/[\s();&|"']+/).map((word) => word.replace(/^\.\//, ""));

/** Programs that build or lint the files that they are given. */
const TAKES_SOURCES =
  /^(eslint|oxlint|xo|standard|jshint|prettier|biome|tsc|tsd|esbuild|tsup|tsdown|rollup|webpack|babel|swc|microbundle|browserify|terser|uglifyjs|ncc|cp|mypy|ruff|flake8|pylint|black|shellcheck)$/;
const NAMES_SETTINGS = /^(-[cpr]|--[\w-]*(config|project|path|file|require|plugin))$/;

/** The words of a command, without the sources that it only builds or lints. */
const decidingWords = (command: string): string[] =>
  command.split(/[;&|\n]+/).flatMap((part) => {
    const all = words(part);
    const tool = all.findIndex((word) => TAKES_SOURCES.test(word));
    return all.filter((_, at) => tool < 0 || at <= tool || NAMES_SETTINGS.test(all[at - 1] ?? ""));
  });

function changedScripts(file: string, old: string, now: string, checks: CheckResult[]): DefinitionChanges {
  const folder = path.posix.dirname(file);
  const [before, after] = [parseManifest(old).scripts, parseManifest(now).scripts];
  const changes: DefinitionChanges = { notes: [], originals: [], removed: [] };
  for (const check of checks) {
    const script = scriptRunBy(check.command);
    // A workspace's check runs the script of the same name in each package, unless the package is gone.
    const name =
      script?.name ?? /\b(?:npm|pnpm|yarn|bun)\b.* run (?:--filter \S+ )?([\w:.-]+)/.exec(check.command)?.[1];
    const isOwn = script?.folder === folder;
    if (!name || (!isOwn && (now === "" || (script && script.folder !== ".")))) continue;
    const [was, is] = [expandScript(before, name), expandScript(after, name)];
    if (was === undefined) continue;
    // Scripts that it starts in some other way, as with run-s or with arguments.
    for (const other of new Set(words(was))) {
      const isEdited = other !== name && Object.hasOwn(before, other) && before[other] !== after[other];
      if (isEdited) changes.notes.push(`${file}: script "${other}" changed`);
    }
    if (was === is) continue;
    changes.notes.push(`${file}: script "${name}" was \`${was}\` and is ${is === undefined ? "gone" : `\`${is}\``}`);
    if (isOwn && is === undefined) changes.removed.push(check.command);
    changes.originals.push({ command: asScript(folder, was), before: check });
  }
  return changes;
}

function originalTasks(file: string, old: string, now: string, base: CheckRun): OriginalCheck[] {
  const runner = TASK_RUNNERS.find(({ files }) => files.test(file));
  return base.results.flatMap((check) => {
    const task = runner && new RegExp(`^(?:${runner.run}|${runner.program}) ([\\w:-]+)$`).exec(check.command)?.[1];
    const command = task && runner.original({ task, old, now, print: `git show ${quote(`${base.tree}:${file}`)}` });
    return command ? [{ command, before: check }] : [];
  });
}

/** Installed programs that are new or edited since `time`. Git ignores them, so no diff shows a replaced test runner. */
async function changedPrograms(dir: string, time: number): Promise<string[]> {
  const changed: string[] = [];
  for (const folder of ["node_modules/.bin", ...VIRTUAL_ENVIRONMENTS.map((name) => `${name}/bin`)]) {
    for (const name of await readdir(path.join(dir, folder)).catch(() => [])) {
      const launcher = path.join(dir, folder, name);
      const target = await realpath(launcher).catch(() => launcher);
      // A launcher may lead to the project's own build output, which changes all the time.
      const files = [launcher, ...(target.includes("node_modules") ? [target] : [])];
      const times = await Promise.all(files.map(async (file) => (await lstat(file)).ctimeMs));
      if (Math.max(...times) > time) changed.push(`${folder}/${name}`);
    }
  }
  return changed;
}

/** Finds where a change touched the definition of its own checks. */
export async function findDefinitionChanges(
  dir: string,
  base: CheckRun,
  tree: Snapshot,
  changed: string[],
): Promise<DefinitionChanges> {
  const checks = base.results.filter(({ stepOf }) => !stepOf);
  const runsScripts = checks.some(({ command }) => scriptRunBy(command));
  const { scripts } = parseManifest(runsScripts ? await textAt(dir, base.tree, "package.json") : "");
  const used = checks.flatMap(({ command }) =>
    decidingWords(`${command}; ${expandScript(scripts, scriptRunBy(command)?.name ?? "") ?? ""}`),
  );
  const isUsedBy = (word: string): boolean => used.includes(word);
  const notes: string[] = [];
  const originals: OriginalCheck[] = [];
  const removed: string[] = [];
  for (const file of checks.length > 0 ? changed : []) {
    const name = path.posix.basename(file);
    const texts = (): Promise<[string, string]> => Promise.all([textAt(dir, base.tree, file), textAt(dir, tree, file)]);
    if (name === "package.json") {
      const found = changedScripts(file, ...(await texts()), checks);
      notes.push(...found.notes);
      originals.push(...found.originals);
      removed.push(...found.removed);
    } else if (name === "pyproject.toml" || name === "Cargo.toml") {
      const [old, now] = (await texts()).map((text) => text.match(CHECK_SECTIONS)?.join("").trim());
      if (old !== now) notes.push(`${file}: its settings for checks changed`);
    } else if (
      CHECK_SETTINGS.test(name) ||
      (isUsedBy(file) && !isTestPath(file, {})) ||
      TASK_RUNNERS.some((runner) => runner.files.test(name) && isUsedBy(runner.program))
    ) {
      notes.push(`${file} changed`);
      originals.push(...originalTasks(file, ...(await texts()), base));
    }
  }
  const programs = await changedPrograms(dir, base.startedAt);
  if (programs.length > 0) notes.push(`installed programs changed: ${programs.slice(0, SHOWN_PROGRAMS).join(", ")}`);
  return { notes, originals, removed };
}
