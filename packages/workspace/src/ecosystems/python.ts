import { existsSync } from "node:fs";
import path from "node:path";
import { quote } from "shlex";
import { type Commands, type Ecosystem, type Folder, NO_COMMANDS, textOf, tomlEntries } from "./ecosystem.js";

const REQUIREMENTS = /^((dev|test)[-_])?requirements([-_](dev|tests?))?\.txt$/;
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

async function detect(folder: Folder): Promise<Commands> {
  const { dir, files } = folder;
  const requirements = files.filter((name) => REQUIREMENTS.test(name));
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

async function reinstall(folder: Folder): Promise<string[]> {
  const { files } = folder;
  const { setup } = await detect(folder);
  if (files.includes("uv.lock")) return ["uv lock --check", ...setup];
  return files.includes("poetry.lock") ? ["poetry check --lock", ...setup] : setup;
}

export const python: Ecosystem = {
  name: "python",
  manifests: /^(pyproject\.toml|requirements\.txt|setup\.(py|cfg)|manage\.py|pytest\.ini)$/,
  sources: /\.pyi?$/,
  detect,
  dependenciesIn(name, text): unknown {
    if (name === "pyproject.toml") return tomlEntries(text, /dependenc/);
    return REQUIREMENTS.test(name) || /^(uv|poetry)\.lock$/.test(name) ? text : undefined;
  },
  reinstall,
};
