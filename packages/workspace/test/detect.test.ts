import { scratchRepo } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import which from "which";
import { detectCommands } from "../src/ecosystems/detect.js";
import { openRepository } from "../src/ecosystems/repository.js";
import { checksOfTouched } from "../src/ecosystems/touched.js";
import { manifest, nodeTests, prepared } from "./fixture.js";

const needs = { devDependencies: { x: "1" } };
const workflow = (...runs) => JSON.stringify({ on: ["push"], jobs: { a: { steps: runs.map((run) => ({ run })) } } });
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
  [
    "a script named types, and a linter that the tests run",
    { "package.json": manifest({ types: "tsc", lint: "xo", test: "npm run lint && ava" }) },
    [],
    ["npm run types", "npm test"],
  ],
  [
    "scripts that only CI names",
    {
      "package.json": manifest({ static: "tsc --noEmit", "ci:unit": "vitest run", ship: "np" }),
      ".github/workflows/ci.yml": workflow("npm run static && npm run ci:unit", "npm run ship"),
    },
    [],
    ["npm run static", "npm run ci:unit"],
  ],
  [
    "CI's own test command",
    {
      ".github/workflows/a.yml": workflow("sudo apt-get install libtest", "./scripts/run-tests.sh -q"),
      ".gitlab-ci.yml": "a: [",
    },
    [],
    ["./scripts/run-tests.sh -q"],
  ],
  [
    "PHP beside a package.json",
    { "package.json": manifest({ build: "vite build" }), "composer.json": "{}", "phpunit.xml.dist": "" },
    ["composer install --no-interaction --no-progress"],
    ["npm run build", "vendor/bin/phpunit"],
  ],
  ["Maven", { "pom.xml": "", mvnw: "" }, [expect.any(String)], ["./mvnw --batch-mode --offline --fail-at-end test"]],
  ["Gradle", { "build.gradle.kts": "" }, [expect.any(String)], ["gradle --no-daemon --offline --continue test"]],
  [".NET", { "A b.sln": "" }, ["dotnet restore 'A b.sln'"], ["dotnet test 'A b.sln' --no-restore"]],
  ["RSpec", { Gemfile: "", "spec/a_spec.rb": "" }, [expect.stringMatching(/^bundle check/)], ["bundle exec rspec"]],
  ["a Gemfile with no tests", { Gemfile: "" }, [], []],
  ["CMake", { "CMakeLists.txt": "enable_testing()" }, [expect.any(String)], [expect.stringContaining("ctest")]],
  [
    "tests below a root that only lints",
    { "package.json": manifest({ lint: "xo" }), "backend/package.json": manifest({ test: "ava" }) },
    [],
    ["npm run lint", "cd backend && npm test"],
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
  expect(regressions).toEqual(["fine"]);
});

test("a change brings in the checks of the projects that it touches, unless the root's cover them", async () => {
  const dir = scratchRepo({
    "package.json": manifest({ test: "turbo run test" }, { workspaces: ["packages/*"] }),
    "packages/a/package.json": manifest({ test: "ava" }),
    "services/go/go.mod": "",
    "services/rs/Cargo.toml": '[workspace]\nmembers = ["a"]',
    "services/rs/a/Cargo.toml": "",
    "test/fixtures/app/go.mod": "",
  });
  const checks = async (changed, tested = []) => checksOfTouched(await openRepository(dir, []), changed, tested);
  expect(await checks(["packages/a/a.js", "services/go/README.md", "test/fixtures/app/a.go"])).toEqual([]);
  expect(await checks(["services/go/data.json"])).toContain("cd services/go && go test ./...");
  expect(await checks(["services/go/a.go"], ["services/go/a_test.go"])).toEqual([]);
  expect(await checks(["services/rs/a/src/lib.rs"])).toEqual([expect.stringMatching(/^cd services\/rs && cargo test/)]);
});
