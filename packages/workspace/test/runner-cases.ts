import { chmodSync, existsSync, symlinkSync } from "node:fs";
import path from "node:path";
import { ArtifactStore } from "@devflow/core/artifacts";
import { git, scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { expect, onTestFinished } from "vitest";
import { runCheck } from "../src/checks/run-check.js";
import { createRedactor } from "../src/environment/secrets.js";
import { openShell } from "../src/sandbox/shell.js";

/** A repository whose checks can be run. `modules` is linked as its node_modules. */
export async function checked(files, { modules = "", sandbox = false, env = {} } = {}) {
  const ignored =
    "node_modules\ntarget\nbuild\n.*_cache\n.phpunit*\n.tap\n.nyc_output\ncoverage\ntest-results\n.gradle\nCargo.lock";
  const dir = scratchRepo({ ".gitignore": ignored, ...files }, "项目 a-");
  for (const [name, text] of Object.entries(files)) if (text.startsWith("#!")) chmodSync(path.join(dir, name), 0o755);
  git(dir, "commit", "-qam", "Modes", "--allow-empty");
  if (existsSync(modules)) symlinkSync(modules, path.join(dir, "node_modules"));
  const parentEnv = { ...process.env, ...env };
  const scratch = path.join(scratchDir(), "草稿 b");
  const shell = await openShell({ dir, scratchDir: scratch, sandbox, config: {}, env: parentEnv });
  onTestFinished(() => shell.close());
  const artifacts = new ArtifactStore(scratchDir(), { redact: createRedactor(parentEnv) });
  return {
    dir,
    write: (changes) => writeFiles(dir, changes),
    async run(command, options = {}) {
      const { result, output } = await runCheck(command, shell, { dir, artifacts, ...options });
      expect(git(dir, "status", "--porcelain").match(/^\?\?.*/gm)).toBeNull();
      const statuses = Object.fromEntries(result.report?.tests.map(({ id, status }) => [id, status]) ?? []);
      return { ...result, output, statuses };
    },
  };
}

/**
 * Each project has a failing test that comes first, whose message holds "wrong total", then a passing and a skipped
 * one. `only` is the file of the passing test, and `broken` an edit that keeps a test file from loading.
 */
export async function expectReport({
  files,
  command = "npm test",
  tests,
  only,
  broken,
  loaded,
  hasNoTrace,
  ...options
}) {
  const project = await checked(files, options);
  const all = await project.run(command);
  expect(all.statuses, all.output).toEqual(tests);
  expect(all.exitCode).not.toBe(0);
  expect(all.report.loadErrors).toEqual([]);
  expect(all.output).not.toContain("devflow-report");
  const { message, file, places } = all.report.tests.find(({ status }) => status === "failed");
  expect(message).toContain("wrong total");
  expect(message).not.toContain(project.dir);
  expect(message).not.toMatch(/thread .* panicked|backtrace/);
  if (!hasNoTrace) {
    const line = files[file].split("\n").findIndex((text) => text.includes("wrong total")) + 1;
    expect(places, all.output).toEqual([{ file, line }]);
  }
  if (loaded) expect(all.report.loaded).toContain(loaded);
  if (only) {
    const some = await project.run(command, { only: [only] });
    expect(some.statuses, some.output).toEqual(
      Object.fromEntries(Object.entries(tests).filter(([id]) => id.startsWith(only))),
    );
    expect(some.exitCode, some.output).toBe(0);
  }
  const timed = all.report.tests.find(({ status, ms }) => status === "passed" && ms !== undefined);
  if (timed) {
    const { statuses, output } = await project.run(command, { names: [timed.name] });
    expect(statuses, output).toMatchObject({ [timed.id]: "passed" });
    expect(Object.values(statuses), output).not.toContain("failed");
  }
  if (broken) {
    project.write(broken);
    const { report, output } = await project.run(command);
    expect(
      report?.loadErrors.map(({ file }) => file),
      output,
    ).toContain(Object.keys(broken)[0]);
  }
}

const JS_TESTS = {
  "test/a.test.js > old": "failed",
  "test/b.test.js > sum > adds": "passed",
  "test/b.test.js > sum > later": "skipped",
};

/** A project for a runner with `describe` and `it`, which `head` provides. */
export const describeProject = (script, head = "", more = {}) => ({
  files: {
    "package.json": JSON.stringify({ scripts: { test: script, ...more } }),
    "sum.js": "exports.sum = (a, b) => a + b;",
    "test/a.test.js": `${head}\nit("old", () => { throw new Error("wrong total"); });`,
    "test/b.test.js": `${head}\nconst { sum } = require("../sum.js");
      describe("sum", () => { it("adds", () => { sum(1, 2); }); it.skip("later", () => {}); });`,
  },
  tests: JS_TESTS,
  only: "test/b.test.js",
  broken: { "test/a.test.js": 'require("./gone.js");' },
  loaded: "sum.js",
});
