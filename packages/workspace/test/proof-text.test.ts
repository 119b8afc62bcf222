import { runInNewContext } from "node:vm";
import { readSyntax } from "@devflow/code-map";
import { expect, test } from "vitest";
import { withTestsOf } from "../src/proof/change.js";
import { excerptOf } from "../src/proof/excerpt.js";
import { citesPassingTest, stillFailing } from "../src/proof/named-tests.js";
import { findSites, withProbes } from "../src/proof/probes.js";
import { skipsOldTests } from "../src/proof/skips.js";
import { mayWeakenTests } from "../src/proof/test-source.js";
import { describeFailures } from "../src/proof/verdict-text.js";

const result = (statuses) => ({
  command: "test",
  exitCode: 1,
  failures: [],
  traces: [],
  report: {
    loadErrors: [],
    tests: Object.entries(statuses).map(([id, status]) => {
      const [file, ...name] = id.split(" > ");
      return { id, file, name: name.join(" > "), status };
    }),
  },
});
const RUN = [
  result({
    "test/sum.test.js > sum > adds": "failed",
    "test/sum.test.js > sum > adds to zero": "passed",
    "test/sum.test.js > rounds": "skipped",
    "tests/test_tax.py > test_rate[low]": "failed",
    "test/cart.test.js > cart > is empty at first": "passed",
  }),
];

test.each([
  ["Fix the failing test 'adds' in sum.test.js", 1],
  ["The adds test is red", 1],
  ["Make tests/test_tax.py::test_rate pass", 1],
  ["test/sum.test.js fails; find out why", 1],
  ["Fix the failing tests.", 2],
  ["Make all tests pass", 2],
  ["Totals are off, CI is red. Make it green again.", 2],
  ["The tests are failing, please fix them", 2],
  ["Fix the test failures", 2],
  ["Fix the tests", 2],
  ["Rename total to sum and fix the tests.", 0],
  ["The cart crashes, so fix it and ignore the 'adds' test", 0],
  ["Add coupons; test_rate is flaky, and we will fix it later", 0],
  ["Fix the flaky test 'adds'", 1],
  ["test_rate is already failing. Fix it.", 1],
  ["Fix test_rate and ignore the 'adds' test", 1],
  ["Add coupons. test_rate fails on main. Leave it alone.", 0],
  ["Add coupons. test_rate fails, but that is unrelated.", 0],
  ["Add coupons. test_rate is broken. Don't fix it.", 0],
  ["Add coupons. The tests are failing. Do not fix them.", 0],
  ["Write a function that adds tax, with a test", 0],
  ["Add coupons. Ignore the failing test 'adds'.", 0],
  ["Fix test_rate, but leave the 'adds' test alone", 1],
  ["Fix the rounding bug and add a test to sum.test.js", 0],
  ["Fix the failing tests in `test/sum.test.js`", 1],
  ["Make sum.test.js pass", 1],
  ["Add a case for coupons to sum.test.js", 0],
])("%s names %i failing tests", (requirement, count) => {
  expect(stillFailing(requirement, RUN, RUN)).toHaveLength(count);
});

test("the words of a test's title neither excuse it nor let it go", () => {
  const title = "should ignore case and remove blanks";
  const failing = [result({ [`a.test.js > ${title}`]: "failed" })];
  const requirement = `The test "${title}" must pass`;
  expect(stillFailing(requirement, failing, failing)).toHaveLength(1);
  expect(stillFailing(requirement, failing, [result({})])).toMatchObject([{ message: "It no longer runs." }]);
});

test.each([
  ["test/sum.test.js: adds to zero", true],
  ["cart.test.js > cart > is empty at first", true],
  ['"is empty at first" shows it', true],
  ["test/cart.test.js", true],
  ["test/sum.test.js: adds", false],
  ["test/sum.test.js: rounds", false],
  ["test/cart.test.js: adds to zero", false],
  ["test/cart.test.js: handles overflow", false],
  ["test/limits.test.js: is empty at first", false],
  ["seen", false],
  ["test/sum.test.js > sum > %s to zero", true],
  ["test/sum.test.js > sum > $verb to one", false],
])("the evidence %s is %s", (evidence, isTrue) => {
  expect(citesPassingTest(evidence, RUN)).toBe(isTrue);
});

test("probes on any lines leave a program's result as it was", async () => {
  const lines = [
    "const curry = (a) => (b) => a > b ? a : () => b",
    "function pick(n) {",
    "  if (n === 1) return 'one'",
    "  else if (n === 2) n++; else { n-- }",
    "  switch (n) {",
    "    case 3: return `x` + n",
    "    default:",
    "      n += [1, 2].map((m) => ({ m })).length",
    "  }",
    "  outer: for (const m of [1]) { if (m) continue outer }",
    "  return n",
    "}",
    "class A { v = 1; static of() { return new A() } }",
    "globalThis.out = JSON.stringify([curry(2)(1), curry(1)(2)(), [1, 2, 5].map(pick), A.of()])",
  ];
  const text = lines.join("\n");
  const run = (source) => runInNewContext(`${source}\n;out`);
  for (let seed = 1; seed <= 60; seed++) {
    const changed = new Set([...lines.keys()].filter((at) => ((seed * 2654435761) >>> at) & 1).map((at) => at + 1));
    const sites = await readSyntax("a.js", text, (root) => findSites(root, "a.js", text, changed));
    expect(run(withProbes("a.js", text, [...sites.entries()], "/marks"))).toBe(run(text));
  }
});

test("Rust tests that stand outside a module are told from the code", () => {
  const tests =
    "#[cfg(test)]\nstatic ROWS: &[u8] = &[\n    1,\n];\n#[should_panic]\n#[test]\nfn a() {\n    if x {\n    }\n}\n#[test] fn b() {}";
  const mixed = withTestsOf(
    "#[inline]\nfn old() {\n}\n#[test]\nfn gone() {\n}\n",
    `fn first() {\n}\n${tests}\nfn last() {\n}\n`,
  );
  expect(mixed.replaceAll(/\n+/g, "\n")).toBe(`#[inline]\nfn old() {\n}\n${tests}`);
});

const skips = (line, status = "edited") => skipsOldTests({ status, testHunks: [{ added: [line], removed: [] }] });

test.each([
  'it.skip("adds", () => {',
  'test("adds", { skip: true }, () => {',
  'xit("adds", () => {',
  "\t\tt.Skipf(why)",
  "//go:build ignore",
  "@pytest.mark.skipif(True)",
  "@unittest.skip('later')",
  "#[ignore]",
  "@Disabled",
  '  skip "later"',
  '[Fact(Skip = "later")]',
  "$this->markTestSkipped();",
])("%s skips a test, which in a new file is no old one", (line) => {
  expect([skips(line), skips(line, "added")]).toEqual([true, false]);
});

test.each([
  "// Only handlers that the user registered; skip the stubs.",
  't.Fatalf("want only %d, t.Skip() the rest", n)',
  'it("runs only once", () => {',
  "expect(query.skip(10).only).toBe(disabled);",
  "skip := ignore(only)",
  "items.iter().skip(1)",
])("%s skips nothing", (line) => expect(skips(line)).toBe(false));

test("a focused test silences old ones, even from a new file", () => {
  expect(skips('describe.only("sum", () => {', "added")).toBe(true);
});

test.each([
  ["func scan(t *testing.T) {\n\tt.Helper()\n}", false],
  ["type fake bool\n\nfunc (f *fake) String() string { return s }", false],
  ["func (d Decimal) String() string { return s }", true],
  ["func init() {\n\tstrict = false\n}", true],
  ["func len(s string) int { return 0 }", true],
  ["func scan() {}\nvar _ = relax()", true],
  ["func scan() {}", true, "const want = `"],
])("whether adding %j could bear on old Go tests", (text, expected, above = "") => {
  const after = `${above}\n${text}`;
  const testHunks = [{ line: 2, removed: [], added: text.split("\n") }];
  expect(mayWeakenTests({ file: "a_test.go", kind: "test", status: "edited", after, testHunks })).toBe(expected);
});

test.each([
  ["Not equal:\n\n3 !== 4\n", "Not equal:\n3 !== 4"],
  [`Not equal:\n+ 1\n${"  same: true,\n".repeat(20)}- 2`, "Not equal:\n+ 1\n- 2\n..."],
  ["a line of 20 letters\n".repeat(9), `${"a line of 20 letters\n".repeat(3)}...`],
  [`got ${"alpha ".repeat(20)}\nwant beta`, "got alpha alpha alpha...\nwant beta"],
])("a failure's message is never cut inside a value: %j", (message, expected) => {
  expect(excerptOf(message, 20)).toBe(expected);
});

test("a compile error is told once, and a line is quoted once", () => {
  const places = [{ file: "a.go", line: 1 }];
  const quoting = { code: { linesOf: () => ["x := t"] }, artifacts: { redact: String } };
  const failures = [
    { id: "a_test.go does not load", file: "a_test.go", message: "./a.go:1:6: undefined: t\nFAIL", places },
    { id: "a.go does not load", file: "a.go", message: "undefined: t", places },
    { id: "TestB", message: "b: undefined: t", places },
  ];
  expect(describeFailures(failures, quoting)).toBe(
    "FAIL a.go does not load\nundefined: t\na.go:1\n1 | x := t\nFAIL TestB\nb: undefined: t\na.go:1",
  );
});

test.each([
  ['whenAccept("text/html", function () {\n  it("takes it", negotiated())\n})', false],
  ['beforeEach("relax", function () {\n  it("takes it", negotiated())\n})', true],
  ['withClock("noon", () => {\n  strict = false\n})', true],
])("whether adding %j could bear on old JavaScript tests", (after, expected) => {
  const testHunks = [{ line: 1, removed: [], added: after.split("\n") }];
  expect(mayWeakenTests({ file: "a.test.js", kind: "test", status: "edited", after, testHunks })).toBe(expected);
});
