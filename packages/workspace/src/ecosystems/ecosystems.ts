import { existsSync } from "node:fs";
import path from "node:path";
import { readTextIfPresent } from "@devflow/core/files";
import { quote } from "shlex";
import {
  expandScript,
  installCommand,
  type Manifest,
  packageManagerOf,
  parseManifest,
  readManifest,
} from "./node-project.js";

export interface Commands {
  setup: string[];
  checks: string[];
}

/** A folder, with the files in it that git does not ignore. */
export interface Folder {
  dir: string;
  files: string[];
}

export const NO_COMMANDS: Commands = { setup: [], checks: [] };

export async function textOf({ dir, files }: Folder, ...names: string[]): Promise<string> {
  const texts = names.filter((name) => files.includes(name)).map((name) => readTextIfPresent(path.join(dir, name)));
  // Detection looks for ASCII words, and the tool that owns a file reports it if it cannot be read.
  return (await Promise.all(texts.map((text) => text.catch(() => "")))).join("\n");
}

/** For each kind of check, the script names to try, in the order in which the checks run. */
const SCRIPT_NAMES = [
  ["typecheck", "type-check", "check-types", "check:types", "check:type", "types:check", "test:types", "tsc"],
  ["lint", "check:lint"],
  ["test", "test:ci", "test:unit"],
];
const UNUSABLE_SCRIPT = /no test specified|--watch(All)?(?![=\w])|^\s*$/;

const scriptIn = ({ scripts }: Manifest, names: string[]): string | undefined =>
  names.find((name) => !UNUSABLE_SCRIPT.test(scripts[name] ?? ""));

export async function nodeCommands(folder: Folder): Promise<Commands> {
  const { dir, files } = folder;
  const manifest = await readManifest(dir);
  if (!manifest) return NO_COMMANDS;
  const manager = packageManagerOf(dir, manifest);
  const isWorkspace = Boolean(manifest.workspaces) || files.includes("pnpm-workspace.yaml");
  const memberFiles = isWorkspace ? files.filter((name) => name.endsWith("/package.json")) : [];
  const members = await Promise.all(memberFiles.map(async (name) => parseManifest(await textOf(folder, name))));

  const inMembers = (name: string): string =>
    ({
      npm: `npm run ${name} --workspaces --if-present`,
      pnpm: `pnpm --recursive --no-bail --if-present run ${name}`,
      yarn: files.includes(".yarnrc.yml") ? `yarn workspaces foreach -At run ${name}` : `yarn workspaces run ${name}`,
      bun: `bun run --filter '*' ${name}`,
    })[manager];
  const commandFor = (names: string[]): string[] => {
    const own = scriptIn(manifest, names);
    if (own) return [own === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${own}`];
    const shared = names.find((name) => members.some((member) => scriptIn(member, [name])));
    return shared ? [inMembers(shared)] : [];
  };

  const checks = SCRIPT_NAMES.flatMap(commandFor);
  // Packages and their tests import each other's build output. An application's build is slow and seldom needed.
  const needsBuild = isWorkspace || manifest.main || manifest.exports || manifest.bin || checks.length === 0;
  const [build, test] = ["build", "test"].map((name) => expandScript(manifest.scripts, name));
  const testsBuild = build && test?.includes(build);
  const { dependencies, devDependencies, optionalDependencies } = manifest;
  const hasPackages = Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies }).length > 0;
  return {
    setup: isWorkspace || hasPackages ? [installCommand(dir, manifest)] : [],
    checks: [...(needsBuild && !testsBuild ? commandFor(["build"]) : []), ...checks],
  };
}

/** Tests for Node's or Bun's own runner need no script, nor even a manifest. */
export async function bareTestCommands(folder: Folder): Promise<Commands> {
  const tests = folder.files.filter((name) => /(\.test\.[cm]?[jt]s|^test\/.*\.[cm]?js|^test\.[cm]?js)$/.test(name));
  const text = await textOf(folder, ...tests.slice(0, 20));
  if (/["']node:test["']/.test(text)) return { setup: [], checks: ["node --test"] };
  return /["']bun:test["']/.test(text) ? { setup: [], checks: ["bun test"] } : NO_COMMANDS;
}

const PYTHON = process.platform === "win32" ? "python" : "python3";

function pythonSetup({ files }: Folder, pyproject: string, requirements: string[]): string[] {
  if (files.includes("uv.lock")) return ["uv sync --frozen --all-extras"];
  if (files.includes("poetry.lock")) return ["POETRY_VIRTUALENVS_IN_PROJECT=true poetry install"];
  const extras = /\[project\.optional-dependencies\]/.test(pyproject)
    ? ["dev", "test", "tests"].filter((name) => new RegExp(`^${name}\\s*=`, "m").test(pyproject))
    : [];
  const hasPackages = /^dependencies\s*=\s*\[\s*[^\s\]]/m.test(pyproject) || files.includes("setup.py");
  const project = extras.length > 0 ? `.[${extras}]` : ".";
  const targets = [
    ...requirements.map((name) => `-r ${quote(name)}`),
    ...(hasPackages || extras.length > 0 ? [`-e ${quote(project)}`] : []),
  ];
  const python = process.platform === "win32" ? ".venv/Scripts/python" : ".venv/bin/python";
  const create = `${PYTHON} -m venv --system-site-packages .venv`;
  return targets.length > 0 ? [`${create} && ${python} -m pip install ${targets.join(" ")}`] : [];
}

export async function pythonCommands(folder: Folder): Promise<Commands> {
  const { dir, files } = folder;
  const requirements = files.filter((name) => /^((dev|test)[-_])?requirements([-_](dev|tests?))?\.txt$/.test(name));
  const pyproject = await textOf(folder, "pyproject.toml");
  const settings = await textOf(folder, "pyproject.toml", "setup.cfg", "setup.py", "tox.ini", ...requirements);
  const tests = files.filter((name) => /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/.test(name));
  const isPython = settings !== "" || tests.some((name) => /^((tests?|src)\/|[^/]*$)/.test(name));
  if (!isPython && !files.includes("manage.py")) return NO_COMMANDS;

  const testText = await textOf(folder, ...tests.slice(0, 50));
  const usesPytest =
    /\bpytest\b/.test(settings + testText) ||
    /^(async )?def test/m.test(testText) ||
    files.some((name) => /(^|\/)(conftest\.py|pytest\.ini)$/.test(name));
  const testFolder = ["tests", "test"].find((name) => tests.some((file) => file.startsWith(`${name}/`)));
  const start = testFolder && !files.includes(`${testFolder}/__init__.py`) ? ` -s ${testFolder}` : "";
  const pattern = tests.some((name) => name.endsWith("_test.py")) ? " -p '*test*.py'" : "";
  const unittest = files.includes("manage.py") ? "manage.py test" : `-m unittest discover${start}${pattern}`;
  const runner = usesPytest ? "-m pytest --continue-on-collection-errors --maxfail=0 -rfE" : unittest;
  // An editable install elsewhere on the machine points at the user's checkout; the clone's code must come first.
  const imports = existsSync(path.join(dir, "src")) ? "PYTHONPATH=src " : "";
  const linters = [
    ...(/\[tool\.ruff/.test(pyproject) || files.includes("ruff.toml") ? ["ruff check ."] : []),
    ...(/\[tool\.mypy\]/.test(pyproject) || files.includes("mypy.ini") ? [`${PYTHON} -m mypy .`] : []),
  ];
  return {
    setup: pythonSetup(folder, pyproject, requirements),
    checks: [...linters, ...(tests.length > 0 ? [`${imports}${PYTHON} ${runner}`] : [])],
  };
}

export async function goCommands(folder: Folder): Promise<Commands> {
  const { files } = folder;
  if (!files.includes("go.mod") && !files.includes("go.work")) return NO_COMMANDS;
  const packages = files.includes("go.work") ? "$(go list -m -f '{{.Path}}/...')" : "./...";
  const hasModules = files.some((name) => /(^|\/)go\.sum$/.test(name)) && !files.includes("vendor/modules.txt");
  return { setup: hasModules ? ["go mod download"] : [], checks: [`go vet ${packages}`, `go test ${packages}`] };
}

export async function rustCommands({ files }: Folder): Promise<Commands> {
  if (!files.includes("Cargo.toml")) return NO_COMMANDS;
  return {
    setup: ["cargo fetch --offline 2>/dev/null || cargo fetch"],
    checks: ["cargo test --workspace --no-fail-fast"],
  };
}
