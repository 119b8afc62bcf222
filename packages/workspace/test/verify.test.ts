import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { git, scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import which from "which";
import { manifest, nodeTests, prepared } from "./fixture.js";

const script = (text) => prepared({ "check.sh": text }, { config: { checks: ["bash check.sh"] } });
const read = ({ dir }, name) => readFileSync(path.join(dir, name), "utf8");

test("an old failure is known, and a new one in the same command is caught", async () => {
  const project = await prepared({ "a.test.js": nodeTests({ old: false, fine: true }) });
  const grown = await project.change({ "a.test.js": nodeTests({ "throws an error": true, old: false, fine: true }) });
  expect(grown).toMatchObject({ status: "passed", known: ["a.test.js > old"], regressions: [] });

  const swapped = await project.change({ "a.test.js": nodeTests({ old: true, fine: false }) });
  expect(swapped).toMatchObject({ status: "failed", regressions: ["a.test.js > fine"], known: [] });
  expect(swapped.text).toMatch(/FAIL a.test.js > fine\n.*(falsy|false)/);
  expect(swapped.text).toContain('\na.test.js:3\n3 | test("fine", () => assert.ok(false));\n');
});

test("output that names no failure can neither prove nor fail a change", async () => {
  const project = await script('echo "totals differ after $RANDOM rows"; cat more 2>/dev/null; exit 1');
  expect((await project.change({ a: "" })).status).toBe("unverified");
  expect((await project.change({ more: "one more line" })).status).toBe("unverified");
});

test("an error that is only logged, or an old type error in new words, is no new failure", async () => {
  const logged = await script('echo "FAIL old"; cat more 2>/dev/null; echo "1 failed"; exit 1');
  expect((await logged.change({ more: "Error: handled\n" })).status).toBe("unverified");
  const typed = await script(`echo "a.ts(1,1): error TS2322: Type '{ a$(cat more) }' is no '$(cat name)'."; exit 2`);
  expect((await typed.change({ more: "; b" })).status).toBe("passed");
  expect((await typed.change({ name: "other" })).status).toBe("failed");
});

test("a crash beside an old named failure is a regression", async () => {
  const project = await script('echo "FAIL old"; cat more 2>/dev/null; exit 1');
  expect((await project.change({ more: "TypeError: x is not a function" })).status).toBe("failed");
});

test("steps that an old failure keeps from running are run alone", async () => {
  const project = await prepared({
    "package.json": manifest({ test: "npm run style && node --test", style: "echo a.js:1:1: bad; exit 1" }),
    "a.test.js": nodeTests({ fine: true }),
  });
  expect((await project.change({ b: "" })).status).toBe("passed");
  expect((await project.change({ "a.test.js": nodeTests({ fine: false }) })).regressions).toEqual(["a.test.js > fine"]);
});

test("mending the first step does not make the next one's old failure new", async () => {
  const checks = ["test -f mended && sh tests.sh"];
  const project = await prepared({ "tests.sh": "echo FAIL old; exit 1" }, { config: { checks } });
  expect((await project.change({ mended: "" })).status).toBe("unverified");
});

test.for([
  ["the root's script", { test: "pnpm -r --workspace-concurrency=1 run test" }],
  ["the packages' scripts", {}],
])("in a pnpm workspace, one package's old failure hides no other's (%s)", async ([, scripts], { skip }) => {
  skip(!which.sync("pnpm", { nothrow: true }), "pnpm is not installed");
  const project = await prepared(
    {
      "package.json": manifest(scripts),
      "pnpm-workspace.yaml": "packages: [a, b]",
      "a/package.json": manifest({ test: "echo FAIL old; exit 1" }, { name: "a" }),
      "b/package.json": manifest({ test: "pnpm run unit", unit: "sh check.sh" }, { name: "b" }),
      "b/check.sh": "true",
    },
    // `npm test -s` would silence pnpm's count of the failures.
    { config: { setup: [] }, env: { npm_config_loglevel: "info" } },
  );
  expect(project.result.baseline.results[0].exitCode).toBe(1);
  expect((await project.change({ "b/check.sh": "exit 1" })).status).toBe("failed");
});

test("a failure that does not come back is flaky", async () => {
  const counter = path.join(scratchDir(), "runs");
  const project = await script(`echo >> ${counter}; [ $(wc -l < ${counter}) -ne 2 ] || { echo "FAIL race"; exit 1; }`);
  expect(await project.change({ a: "" })).toMatchObject({ status: "passed", flaky: ["bash check.sh: race"] });
});

test("a check that mends what it finds is not taken for flaky", async () => {
  const project = await script("grep -q ugly code 2>/dev/null || exit 0; echo neat > code; exit 1");
  expect((await project.change({ code: "ugly" })).status).toBe("failed");
  expect(read(project, "code")).toBe("ugly");
});

test("what a check rewrites is put back, and the model's work and index stay", async () => {
  const project = await prepared(
    { "旧 [1].txt": "old", "gone.txt": "x", "mine.txt": "1" },
    { config: { checks: ['for f in *.txt; do echo formatted > "$f"; done; rm gone.txt; mkdir out; touch out/log'] } },
  );
  expect(project.status()).toBe("");
  writeFiles(project.dir, { "mine.txt": "2" });
  git(project.dir, "add", "-A");
  const verdict = await project.change({ "new.txt": "new" });
  expect(verdict.run.rewritten).toEqual(["gone.txt", "mine.txt", "new.txt", "out/log", "旧 [1].txt"]);
  expect(project.status()).toBe("M  mine.txt\n?? new.txt");
  expect([read(project, "mine.txt"), read(project, "new.txt")]).toEqual(["2", "new"]);
  expect(existsSync(path.join(project.dir, "out"))).toBe(false);
});

test("tests see the real code, not what a linter made of it", async () => {
  const project = await prepared({ code: "good" }, { config: { checks: ["echo good > code", "grep good code"] } });
  expect((await project.change({ code: "bad" })).status).toBe("failed");
});

test("a higher total of failures is a regression, whatever their names", async () => {
  const project = await script('echo "$(cat n 2>/dev/null || echo 2) checks failed"; exit 1');
  expect((await project.change({ n: "1" })).status).toBe("unverified");
  expect((await project.change({ n: "3" })).status).toBe("failed");
});

test("git never runs inside a repository that appears in the tree", async () => {
  const project = await script("true");
  const [inner, mark] = [path.join(project.dir, "inner"), path.join(scratchDir(), "mark")];
  writeFiles(inner, { a: "1", ".gitattributes": "a filter=mark" });
  for (const command of ["init -q", "add -A", "commit -qm x"]) git(inner, ...command.split(" "));
  git(inner, "config", "filter.mark.clean", `touch ${mark}`);
  const verdict = await project.change({ "inner/a": "2" });
  expect(git(project.dir, "ls-tree", "--name-only", verdict.run.tree)).toBe("check.sh");
  expect(existsSync(mark)).toBe(false);
});

test("a loosened script is reported, and its old definition still decides", async () => {
  const project = await prepared({
    "package.json": manifest({ test: "npm run unit", unit: "node --test" }),
    "a.test.js": nodeTests({ fine: true }),
  });
  const loosened = await project.change({ "package.json": manifest({ test: "npm run unit", unit: "true" }) });
  expect(loosened.status).toBe("passed");
  expect(loosened.changedChecks).toEqual(['package.json: script "test" was `(node --test)` and is `(true)`']);
  const hidden = await project.change({ "a.test.js": nodeTests({ fine: false }) });
  expect(hidden).toMatchObject({ status: "failed", regressions: ["a.test.js > fine"] });
});

test.for([
  ["make", "Makefile", (run) => `test:\n\t${run}\n`],
  ["just", "justfile", (run) => `test:\n  ${run}\n`],
  ["mise", "mise.toml", (run) => `[tasks.test]\nrun = "${run}"\n`],
])("so does a loosened %s task", async ([program, file, task], { skip }) => {
  skip(!which.sync(program, { nothrow: true }), `${program} is not installed`);
  const project = await prepared({ [file]: task("grep -q good code"), code: "good" }, { env: { MISE_OFFLINE: "1" } });
  expect(await project.change({ [file]: task("true") })).toMatchObject({
    status: "passed",
    changedChecks: [`${file} changed`],
  });
  expect((await project.change({ code: "bad" })).status).toBe("failed");
});

test("a replaced program is reported, though git ignores it", async () => {
  const project = await script("true");
  const verdict = await project.change({ "node_modules/.bin/jest": "", ".venv/bin/npm": "" });
  expect(verdict.changedChecks).toEqual(["installed programs changed: node_modules/.bin/jest, .venv/bin/npm"]);
});

test("with no checks a change is unverified, and checks that it adds must pass", async () => {
  const project = await prepared({ "a.js": "" });
  expect((await project.change({ "a.js": "1" })).status).toBe("unverified");
  expect((await project.change({ "a.test.js": nodeTests({ a: false }) })).status).toBe("failed");
  expect((await project.change({ "a.test.js": nodeTests({ a: true }) })).status).toBe("passed");
});

test("an aborted check gives no verdict and leaves no litter", async () => {
  const project = await script("[ ! -f slow ] || { touch litter; sleep 60; }");
  await expect(project.change({ slow: "" }, { signal: AbortSignal.timeout(700) })).rejects.toThrow();
  expect(project.status()).toBe("?? slow");
});

test("a key reaches neither a check nor what is kept of its output", async () => {
  const key = "k3y-0123456789abcdef";
  const project = await prepared(
    { "check.sh": `env; echo "FAIL ${key}"; exit 1` },
    { config: { checks: ["bash check.sh"] }, env: { ANTHROPIC_API_KEY: key, COPY: `x ${key}` } },
  );
  const [result] = project.result.baseline.results;
  expect(result.failures).toEqual(["[redacted]"]);
  expect(await project.artifacts.read(result.artifact)).not.toMatch(/ANTHROPIC_API_KEY|COPY=|k3y/);
});

test("a project below the root is checked once a change touches it", async () => {
  const project = await prepared({
    "package.json": manifest({ test: "node a.js" }),
    "a.js": nodeTests({ fine: true }),
    "apps/api/package.json": manifest({ test: "node check.js" }),
    "apps/api/check.js": nodeTests({ adds: 'require("./n.js") === 1' }),
    "apps/api/n.js": "module.exports = 1",
  });
  expect(project.ran).toEqual(["npm test"]);
  const { regressions } = await project.change({ "apps/api/n.js": "module.exports = 2" });
  expect(regressions).toEqual(["apps/api/check.js > adds"]);
});
