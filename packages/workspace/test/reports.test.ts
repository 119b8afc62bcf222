import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import which from "which";
import { placesInTrace } from "../src/runners/places.js";
import { readTap } from "../src/runners/tap-reports.js";
import { readJunit, readTrx } from "../src/runners/xml-reports.js";
import { sandboxSupport } from "../src/sandbox/support.js";
import { nodeTests } from "./fixture.js";
import { checked, describeProject, expectReport } from "./runner-cases.js";

const sandbox = (await sandboxSupport()).available;
const modules = path.resolve(import.meta.dirname, "../../../node_modules");
const NODE_TEST = 'const { describe, it } = require("node:test");';

test("node:test, behind scripts and with a reporter of the project's", () =>
  expectReport({
    ...describeProject("npm run unit", NODE_TEST, {
      unit: "NODE_OPTIONS=--no-warnings node --test --test-reporter=dot",
    }),
    sandbox,
  }));

test("vitest, told to bail and given flags that we add too", () =>
  expectReport({
    ...describeProject("vitest --run --globals --bail 1 --no-file-parallelism --passWithNoTests"),
    loaded: "test/b.test.js",
    modules,
  }));

test.skipIf(!which.sync("python3", { nothrow: true }))("unittest, told to stop at a failure", () =>
  expectReport({
    command: "PYTHONPATH=lib python3 -m unittest discover -f -s tests",
    files: {
      "lib/calc.py": "",
      "tests/test_a.py": 'import unittest\nclass A(unittest.TestCase):\n  def test_old(self): self.fail("wrong total")',
      "tests/test_b.py":
        'import unittest, calc\nclass B(unittest.TestCase):\n  def test_adds(self): pass\n  @unittest.skip("")\n  def test_later(self): pass',
    },
    tests: {
      "tests/test_a.py > A > test_old": "failed",
      "tests/test_b.py > B > test_adds": "passed",
      "tests/test_b.py > B > test_later": "skipped",
    },
    only: "tests/test_b.py",
    broken: { "tests/test_a.py": "import gone" },
    loaded: "lib/calc.py",
    sandbox,
  }),
);

test("runners in one command give one report, and a file that exits early gives no test", async () => {
  const { run } = await checked({
    "a.js": nodeTests({ one: true }),
    "b.js": nodeTests({ two: true }),
    "c.test.js": `process.exit(0);${nodeTests({ three: true })}`,
  });
  expect((await run("node a.js && node b.js && node --test")).statuses).toEqual({
    "a.js > one": "passed",
    "b.js > two": "passed",
  });
  expect((await run("node -e 0")).report).toBeUndefined();
});

test("a runner that a test starts is not the project's", async () => {
  const start = 'require("child_process").spawnSync("node", ["inner.js"]).status === 1';
  const { run } = await checked({ "a.js": nodeTests({ outer: start }), "inner.js": nodeTests({ inner: false }) });
  expect((await run("node a.js")).statuses).toEqual({ "a.js > outer": "passed" });
});

test("a failure says what it needs, and shows no secret", async () => {
  const key = "k3y-0123456789abcdef";
  const raising = (text) => `(() => { throw new Error(${JSON.stringify(text)}) })()`;
  const tests = {
    file: 'require("fs").readFileSync(".env")',
    host: raising("getaddrinfo EAI_AGAIN shop.example"),
    plain: raising(`expected a token, got ${key}`),
    variable: raising("STRIPE_API_KEY is not set"),
  };
  const { run } = await checked({ "a.js": nodeTests(tests) }, { env: { ANTHROPIC_API_KEY: key } });
  const { report } = await run("node a.js");
  expect(report.tests.map(({ needs }) => needs)).toEqual(["secrets", "network", undefined, "secrets"]);
  expect(report.tests[2].message).toBe("Error: expected a token, got [redacted]");
});

test("any command can write a report, but a link or a torn one is not read", async () => {
  const { run } = await checked({ "r.xml": '<testsuite><testcase name="a"/></testsuite>' });
  expect((await run('cp r.xml "$DEVFLOW_REPORTS"')).statuses).toEqual({ a: "passed" });
  const { report } = await run('ln -s "$PWD/r.xml" "$DEVFLOW_REPORTS"; echo "{" > "$DEVFLOW_REPORTS/a.jest.json"');
  expect(report).toBeUndefined();
});

test("a runner that refuses our flags runs again without them", async () => {
  const jest = '#!/usr/bin/env node\nif (process.argv[2]) { console.log("Unknown option"); process.exit(1); }';
  expect((await (await checked({ jest })).run("./jest")).exitCode).toBe(0);
});

test("only tests leaves out the linter, and the exit code stays the command's", async () => {
  const project = await checked({ "a.js": nodeTests({ one: true }) });
  project.write({ "node_modules/eslint/bin.js": "process.exit(3)" });
  const command = "node a.js && node node_modules/eslint/bin.js";
  expect(await project.run(command)).toMatchObject({ exitCode: 3, statuses: { "a.js > one": "passed" } });
  expect((await project.run(command, { testsOnly: true })).exitCode).toBe(0);
});

test("TRX gives each test's class, outcome and message", () => {
  const result = (id, name, outcome, inner = "") =>
    `<UnitTestResult testId="${id}" testName="${name}" outcome="${outcome}">${inner}</UnitTestResult>`;
  const trx = `<TestRun><Results>
    ${result(1, "Shop.TaxTests.Adds(n: 1.5)", "Failed", "<Output><ErrorInfo><Message>1 &lt; 2</Message></ErrorInfo></Output>")}
    ${result(1, "Later", "NotExecuted")}</Results>
    <TestDefinitions><UnitTest id="1"><TestMethod className="Shop.TaxTests, Shop"/></UnitTest></TestDefinitions></TestRun>`;
  expect(readTrx(trx).map(({ test }) => test)).toEqual([
    { owner: "Shop.TaxTests", name: "TaxTests > Adds(n: 1.5)", status: "failed", message: "1 < 2" },
    { owner: "Shop.TaxTests", name: "TaxTests > Later", status: "skipped" },
  ]);
});

test("tape's assertions are grouped under their test", () => {
  const tap = "TAP version 13\n# adds\nok 1 equal\nnot ok 2 equal\n# rounds\nok 3 equal\n1..3\n";
  expect(readTap(tap).map(({ test }) => `${test.name} ${test.status}`)).toEqual(["adds failed", "rounds passed"]);
});

test("every test in JUnit XML and TAP comes back with its name and status", () => {
  const name = fc.stringMatching(/^[a-z0-9中][a-z0-9<&"' ]{0,8}[a-z0-9]$/);
  const tests = fc.array(fc.record({ name, status: fc.constantFrom("passed", "failed", "skipped") }));
  fc.assert(
    fc.property(tests, (wanted) => {
      const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&#34;");
      const inner = { passed: "", failed: "<failure/>", skipped: "<skipped/>" };
      const xml = wanted.map(({ name, status }) => `<testcase name="${escaped(name)}">${inner[status]}</testcase>`);
      const tap = wanted.map(
        ({ name, status }, at) =>
          `${status === "failed" ? "not " : ""}ok ${at + 1} - ${name}${status === "skipped" ? " # SKIP" : ""}\n`,
      );
      expect(readJunit(`<testsuite>${xml.join("")}</testsuite>`).map(({ test }) => test)).toMatchObject(wanted);
      expect(readTap(`${tap.join("")}1..${tap.length}\n`).map(({ test }) => test)).toMatchObject(wanted);
    }),
  );
});

test.each([
  [
    "at sum (src/sum.js:4:9)\nat node_modules/a/b.js:1:1\nat pkg/a.test.js:7:3",
    "pkg/a.test.js",
    "src/sum.js:4 pkg/a.test.js:7",
  ],
  ["    a_test.go:12: got 3\n    a_test.go:15: got 4", "pkg/a_test.go", "pkg/a_test.go:12"],
  ['File "/usr/lib/a_test.go", line 3\nat node:internal/a.js:1:1\nconnect to shop.example:80', "pkg/a_test.go", ""],
])("where %j happened", (trace, file, expected) => {
  const files = new Set(["src/sum.js", "pkg/a.test.js", "a_test.go", "pkg/a_test.go"]);
  expect(
    placesInTrace(trace, file, files)
      .map(({ file, line }) => `${file}:${line}`)
      .join(" "),
  ).toBe(expected);
});
