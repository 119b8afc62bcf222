import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { git, scratchDir, scratchRepo } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { worksWithoutNpm } from "../src/checks/steps.js";
import { sandboxSupport } from "../src/sandbox/support.js";
import { manifest, nodeTests, prepared } from "./fixture.js";

const sandbox = (await sandboxSupport()).available;

/** `eslint` stands for a script, which runs beside one test. */
function linted(script, testCode) {
  const bin = path.join(scratchDir(), "bin");
  mkdirSync(bin);
  writeFileSync(path.join(bin, "eslint"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const files = {
    ".gitignore": "*.tmp\n",
    "n.txt": "1",
    "a.test.js": `const fs = require("fs");\n${nodeTests({ a: testCode })}`,
  };
  return prepared(files, {
    config: { checks: ["eslint .", "node --test"] },
    sandbox,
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
