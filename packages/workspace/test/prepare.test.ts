import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import path from "node:path";
import { git, scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { execa } from "execa";
import { expect, test } from "vitest";
import which from "which";
import { sandboxSupport } from "../src/sandbox/support.js";
import { isCurrent } from "../src/setup/install-age.js";
import { manifest, nodeTests, prepared } from "./fixture.js";

// Where there is a sandbox these run in it, as they do for users.
const sandbox = (await sandboxSupport()).available;
const lacks = (program) => !which.sync(program, { nothrow: true });

test("the checkout's packages are copied, with links and launchers pointing into the clone", async () => {
  const project = await prepared(
    {
      "package.json": manifest({ test: "tool" }, { workspaces: ["packages/*"] }),
      "packages/lib/package.json": "{}",
      "packages/lib/index.js": "module.exports = 1",
    },
    {
      sandbox,
      install(source) {
        const tool = `#!/bin/sh\nexec node "${source}/node_modules/tool/run.js"\n`;
        writeFiles(source, {
          "node_modules/.bin/tool": tool,
          "node_modules/tool/run.js": "process.exit(require('@app/lib') === 1 ? 0 : 1)",
        });
        chmodSync(path.join(source, "node_modules/.bin/tool"), 0o755);
        mkdirSync(path.join(source, "node_modules/@app"));
        symlinkSync(path.join(source, "packages/lib"), path.join(source, "node_modules/@app/lib"));
      },
    },
  );
  expect(project.ran).toEqual(["npm test"]);
  expect(project.status()).toBe("");
  expect(realpathSync(path.join(project.dir, "node_modules/@app/lib"))).toBe(path.join(project.dir, "packages/lib"));
  expect(statSync(path.join(project.source, "node_modules/tool/run.js")).nlink).toBe(1);
  expect((await project.change({ "packages/lib/index.js": "module.exports = 2" })).status).toBe("failed");
  expect(git(project.source, "status", "--porcelain")).toBe("?? node_modules/");
});

test("packages are installed when the checkout's turn out to be too few", async () => {
  const project = await prepared(
    {
      "package.json": manifest({ test: "node -e \"require('dep')\"" }, { dependencies: { dep: "file:vendor/dep" } }),
      "vendor/dep/package.json": '{"name": "dep", "version": "1.0.0"}',
      "vendor/dep/index.js": "",
      ".npmrc": "offline=true\naudit=false\nupdate-notifier=false",
    },
    { sandbox, install: (source) => writeFiles(source, { "node_modules/other/index.js": "" }) },
  );
  expect(project.ran).toEqual(["npm test", "npm install --no-package-lock --prefer-offline", "npm test"]);
  expect(project.result.baseline.results[0].exitCode).toBe(0);
  expect(project.status()).toBe("");
});

test("submodules come from the checkout", async () => {
  const library = scratchRepo({ "lib.txt": "1" });
  const install = (source) => {
    git(source, "-c", "protocol.file.allow=always", "submodule", "add", "-q", library, "库 lib");
    git(source, "commit", "-qm", "Add a submodule");
  };
  const project = await prepared({}, { sandbox, install, config: { checks: ["cat '库 lib/lib.txt'"] } });
  expect(project.result.baseline.results[0].exitCode).toBe(0);
  expect(project.status()).toBe("");
});

test("what set-up adds stays out of git, and what it changes is put back", async () => {
  const config = { setup: ["mkdir gen; echo 1 > 'gen/a b'; echo 2 > lock"], checks: ["test -f 'gen/a b'"] };
  const project = await prepared({ lock: "1" }, { config });
  expect(project.status()).toBe("");
  expect(readFileSync(path.join(project.dir, "lock"), "utf8")).toBe("1");
  expect((await project.change({ a: "" })).status).toBe("passed");
  expect(existsSync(path.join(project.dir, "gen/a b"))).toBe(true);
});

test.each([
  ["a failing set-up", { setup: ["echo no database; exit 3"], checks: ["true"] }, /Set-up failed.*3.\nno database/],
  ["a missing program", { checks: ["no-such-runner"] }, /no-such-runner: command not found\nA program is missing/],
  ["a missing package", { checks: ["node -e \"require('left-pad')\""] }, /Cannot find module 'left-pad'/],
  ["a check that hangs", { checks: ["sleep 60"], commandTimeout: 0.3 }, /commandTimeout/],
])("%s is a broken environment", async (_name, config, message) => {
  expect((await prepared({ a: "" }, { config })).result).toEqual({
    ok: false,
    message: expect.stringMatching(message),
  });
});

const BROKEN_TASK = { Makefile: "test:\n\tno-such-wrapper node --test\n" };

test.for([
  ["false", true, {}],
  ["require('left-pad')", false, {}],
  ["true", true, BROKEN_TASK],
  ["require('left-pad')", false, BROKEN_TASK],
])("after a failed install, a test of %s lets the run go on: %s %j", async ([condition, ok, task], { skip }) => {
  skip("Makefile" in task && lacks("make"), "make is not installed");
  const files = {
    ...task,
    "package.json": manifest({}, { dependencies: { absent: "file:absent.tgz" } }),
    "a.test.js": nodeTests({ fine: true, other: condition }),
  };
  const { result, ran } = await prepared(files);
  expect(ran.includes("make -k test")).toBe("Makefile" in task);
  expect(result.ok).toBe(ok);
});

test("a test of code that is still to be written is an old failure", async () => {
  const project = await prepared({ "t.js": "require('./slug.js')" }, { config: { checks: ["node t.js"] } });
  expect((await project.change({ "slug.js": "" })).status).toBe("passed");
});

test("a detected linter that is not installed does not stop a run whose tests work", async () => {
  const project = await prepared({ "package.json": manifest({ lint: "no-such-linter", test: "true" }) });
  expect(await project.change({ a: "" })).toMatchObject({ status: "passed", regressions: [] });
});

test.skipIf(lacks("python3"))("an editable install imports the clone's code (needs python3)", async () => {
  const tests = "import unittest, app\nclass T(unittest.TestCase):\n  def test_one(self): self.assertEqual(app.N, 1)\n";
  const project = await prepared(
    { "lib/app.py": "N = 1", "tests/test_app.py": tests, "requirements.txt": "absent-package" },
    {
      sandbox,
      async install(source) {
        await execa("python3", ["-m", "venv", "--without-pip", ".venv"], { cwd: source });
        const code = "import site; print(site.getsitepackages()[0])";
        const { stdout } = await execa(path.join(source, ".venv/bin/python"), ["-c", code]);
        writeFiles(stdout, { "app.pth": path.join(source, "lib") });
      },
    },
  );
  expect(project.ran).toEqual(["python3 -m unittest discover -s tests"]);
  expect((await project.change({ "lib/app.py": "N = 2" })).regressions).toEqual([expect.stringContaining("test_one")]);
});

test.skipIf(lacks("cargo"))("a Rust crate is checked and left clean (needs cargo)", async () => {
  const lib = (value) => `#[test] fn old() { panic!() }\n#[test] fn fine() { assert!(${value}) }\n`;
  const crate = '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n';
  const project = await prepared({ "Cargo.toml": crate, "src/lib.rs": lib(true) }, { sandbox });
  expect(project.status()).toBe("");
  expect(await project.change({ "src/lib.rs": lib(false) })).toMatchObject({
    regressions: [expect.stringMatching(/ fine$/)],
    known: [expect.stringMatching(/ old$/)],
  });
});

const npmLock = (packages) => JSON.stringify({ packages });
const WANTED = npmLock({ "": {}, "node_modules/a": { version: "2" }, "node_modules/mac": { optional: true } });

test.each([
  ["package-lock.json", WANTED, ".package-lock.json", npmLock({ "node_modules/a": { version: "2" } }), true],
  ["package-lock.json", WANTED, ".package-lock.json", npmLock({ "node_modules/a": { version: "1" } }), false],
  ["package-lock.json", WANTED, ".package-lock.json", npmLock({}), false],
  ["pnpm-lock.yaml", "a: 2", ".pnpm/lock.yaml", "a: 2", true],
  ["pnpm-lock.yaml", "a: 2", ".pnpm/lock.yaml", "a: 1", false],
])(
  "packages older than %s are judged by their own record (%#)",
  async (lockfile, locked, record, installed, current) => {
    const dir = scratchDir({ [lockfile]: locked, [`node_modules/${record}`]: installed });
    for (const name of [".", record]) utimesSync(path.join(dir, "node_modules", name), 0, 0);
    expect(await isCurrent(dir, dir, "node_modules")).toBe(current);
  },
);
