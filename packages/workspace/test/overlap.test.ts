import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { git, scratchDir, scratchRepo } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import which from "which";
import { holdCheck } from "../src/checks/held-check.js";
import { worksWithoutNpm } from "../src/checks/steps.js";
import { manifest, nodeTests, prepared } from "./fixture.js";

const having = (program) => test.skipIf(!which.sync(program, { nothrow: true }));
const unchecked = (files, more = {}) => prepared(files, { config: { checks: [] }, ...more });
const statusesOf = (finished) => finished?.result.report.tests.map(({ name, status }) => `${name} ${status}`);
const release = (held, tests = {}, ms = 60_000) => held.release(tests, ms, new AbortController().signal);
const UNITTEST = "python3 -m unittest discover";
const PYTHON = {
  "m.py": "n = 1\n",
  "test_m.py":
    "import unittest, m\n\nclass T(unittest.TestCase):\n    def test_a(self):\n        self.assertEqual(m.n, 1)\n    def test_b(self):\n        pass\n",
};

having("python3")("a held Python check sees the files, and runs the tests, that it is released with", async () => {
  const project = await unchecked(PYTHON);
  const [first, second, third] = [0, 1, 2].map(() => holdCheck(UNITTEST, project.shell, project));
  await setTimeout(200);
  project.write({ "m.py": "n = 2\n" });
  expect(statusesOf(await release(first, { names: ["T > test_a"] }))).toEqual(["T > test_a failed"]);
  project.write({ "m.py": "while True: pass\n" });
  expect((await release(second, {}, 100)).timedOut).toBe(true);
  // The runner has loaded another module by this name.
  project.write({ "m.py": "n = 1\n", "argparse.py": "" });
  expect(await release(third)).toBeUndefined();
});

test("a command that does not wait gives no result", async () => {
  const project = await unchecked({ "a.txt": "" });
  expect(await release(holdCheck("true", project.shell, project))).toBeUndefined();
});

having("go")("a held Go check compiles its overlay, and runs no test until it is released", async () => {
  const sign = path.join(scratchDir(), "ran");
  const project = await unchecked({
    "go.mod": "module m\n",
    "m.go": "package m\n\nconst n = 1\n",
    "m_test.go": `package m\n\nimport ("os"; "testing")\n\nfunc TestA(t *testing.T) {\n\tos.Mkdir(${JSON.stringify(sign)}, 0700)\n\tif n != 1 {\n\t\tt.Fail()\n\t}\n}\nfunc TestB(t *testing.T) {}\n`,
  });
  const hold = (text) => holdCheck("go test ./...", project.shell, project, { "m.go": text });
  const held = hold("package m\n\nconst n = 2\n");
  const { report } = (await release(hold("package m\n\nconst n = gone\n"))).result;
  expect(report.loadErrors.map(({ file }) => file).sort()).toEqual(["m.go", "m_test.go"]);
  await setTimeout(500);
  expect(existsSync(sign)).toBe(false);
  expect(statusesOf(await release(held, { names: ["TestA/row"] }))).toEqual(["TestA failed"]);
});

/** `eslint` stands for a script, which runs beside one test. */
function linted(script, testCode) {
  const bin = scratchDir();
  writeFileSync(path.join(bin, "eslint"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const files = {
    ".gitignore": "*.tmp\n",
    "n.txt": "1",
    "a.test.js": `const fs = require("fs");\n${nodeTests({ a: testCode })}`,
  };
  return prepared(files, {
    config: { checks: ["eslint .", "node --test"] },
    env: { PATH: `${bin}:${process.env.PATH}` },
  });
}
const onTwoCores = test.skipIf(availableParallelism() < 2);

onTwoCores("a failure that comes only beside the linter is not taken for a known one", async () => {
  const waits = "touch busy.tmp; until [ -e seen.tmp ]; do sleep 0.02; done; rm busy.tmp";
  const looks =
    '(() => { if (fs.existsSync("seen.tmp")) return true; while (!fs.existsSync("busy.tmp")); fs.writeFileSync("seen.tmp", ""); })()';
  const { result } = await linted(waits, looks);
  expect(result.baseline.results.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
});

onTwoCores("tests do not count if a linter edited the tree beside them", async () => {
  const { result, dir, ran } = await linted("printf 2 > n.txt", 'fs.readFileSync("n.txt", "utf8") === "2"');
  expect(result.baseline.results.map(({ exitCode }) => exitCode)).toEqual([0, 1]);
  expect([readFileSync(path.join(dir, "n.txt"), "utf8"), ran.length]).toEqual(["1", 4]);
});

test.each([
  [{ test: "mocha test/" }, {}, true],
  [{ test: "mocha", pretest: "tsc" }, {}, false],
  [{ test: "mocha $FLAGS" }, {}, false],
  [{ test: "mocha" }, { "a.js": "process.env.npm_package_version" }, false],
  [{ test: "mocha" }, { ".npmrc": "node-options=--expose-gc" }, false],
])("whether %j beside %j works without npm", async (scripts, files, expected) => {
  const dir = scratchRepo({ "package.json": manifest(scripts), ...files });
  expect(await worksWithoutNpm(dir, git(dir, "write-tree"), "npm test")).toBe(expected);
});
