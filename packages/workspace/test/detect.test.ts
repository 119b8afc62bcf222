import { scratchRepo } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import which from "which";
import { detectCommands } from "../src/ecosystems/detect.js";
import { manifest, nodeTests, prepared } from "./fixture.js";

const needs = { devDependencies: { x: "1" } };
const PYTEST = "python3 -m pytest --continue-on-collection-errors --maxfail=0 -rfE";

test.each([
  ["nothing", { "README.md": "" }, [], []],
  ["npm's placeholder", { "package.json": manifest({ test: 'echo "Error: no test specified" && exit 1' }) }, [], []],
  [
    "npm, saved with a BOM",
    { "package.json": `\uFEFF${manifest({ test: "jest", lint: "eslint .", build: "next build" }, needs)}\r\n` },
    ["npm install --no-package-lock --prefer-offline"],
    ["npm run lint", "npm test"],
  ],
  [
    "a library that watches by default",
    { "package.json": manifest({ build: "tsc", test: "jest --watch", "test:ci": "jest" }, { main: "dist/a.js" }) },
    [],
    ["npm run build", "npm run test:ci"],
  ],
  [
    "a pnpm workspace whose scripts are in its packages",
    {
      "package.json": manifest({}),
      "pnpm-workspace.yaml": "",
      "pnpm-lock.yaml": "",
      "packages/a/package.json": manifest({ test: "vitest" }),
    },
    ["pnpm install --frozen-lockfile --prefer-offline"],
    ["pnpm --recursive --no-bail --if-present run test"],
  ],
  [
    "yarn 4",
    { "package.json": manifest({ test: "jest" }, { ...needs, packageManager: "yarn@4.1.0" }), "yarn.lock": "" },
    ["yarn install --immutable"],
    ["yarn test"],
  ],
  [
    "bun",
    { "package.json": manifest({ test: "vitest" }, needs), "bun.lock": "" },
    ["bun install --frozen-lockfile"],
    ["bun run test"],
  ],
  [
    "tests that build first",
    { "package.json": manifest({ build: "tsc", pretest: "npm run build", test: "ava" }, { bin: "a" }) },
    [],
    ["npm test"],
  ],
  ["tests with no manifest", { "a.test.js": nodeTests({ a: true }) }, [], ["node --test"]],
  [
    "uv",
    { "pyproject.toml": "[tool.ruff]", "uv.lock": "", "src/a.py": "", "tests/test_a.py": "def test_a(): pass" },
    ["uv sync --frozen --all-extras"],
    ["ruff check .", `PYTHONPATH=src ${PYTEST}`],
  ],
  ["unittest", { "tests/test_a.py": "import unittest" }, [], ["python3 -m unittest discover -s tests"]],
  ["Go", { "go.mod": "", "go.sum": "" }, ["go mod download"], ["go vet ./...", "go test ./..."]],
  [
    "parts in folders",
    { "后端 api/go.mod": "", "web/package.json": manifest({ test: "jest" }), "examples/go.mod": "" },
    [],
    ["cd web && npm test", "cd '后端 api' && go vet ./...", "cd '后端 api' && go test ./..."],
  ],
])("detects %s", async (_name, files, setup, checks) => {
  expect(await detectCommands(scratchRepo(files), {})).toEqual({ setup, checks });
});

test.for([
  ["make", { Makefile: "test := x\n.PHONY: lint\nlint check: deps\r\n\ttrue\n" }, ["make -k lint", "make -k check"]],
  ["just", { justfile: "lint file:\n  true\n@test *args:\n  true\n" }, ["just test"]],
  ["mise", { "mise.toml": '[tasks.test]\nrun = "true"\n' }, ["mise run test"]],
])("prefers %s to the language's default where it is installed", async ([program, files, checks]) => {
  const found = await detectCommands(scratchRepo({ "go.mod": "", ...files }), {});
  expect(found.checks).toEqual(which.sync(program, { nothrow: true }) ? checks : ["go vet ./...", "go test ./..."]);
});

test("each key of the config replaces what is detected", async () => {
  const dir = scratchRepo({ "go.mod": "", "go.sum": "" });
  expect(await detectCommands(dir, { checks: [] })).toEqual({ setup: ["go mod download"], checks: [] });
  expect((await detectCommands(dir, { setup: ["./boot"] })).setup).toEqual(["./boot"]);
});

test("a plugin's ecosystem is detected, run and read", async () => {
  const lists = {
    name: "lists",
    manifests: /^list$/,
    detect: ({ files }) => ({ setup: [], checks: files.includes("list") ? ["! grep = list"] : [] }),
    readTests: ({ output }) =>
      output
        .split("\n")
        .filter(Boolean)
        .map((line) => ({ name: line.slice(1), status: line[0] === "=" ? "failed" : "passed" })),
  };
  const project = await prepared({ "part/list": "=old\n+fine\n" }, { ecosystems: [lists] });
  const { regressions } = await project.change({ "part/list": "=old\n=fine\n" });
  expect(regressions).toEqual([expect.stringMatching(/: fine$/)]);
});
