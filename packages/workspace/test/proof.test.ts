import { readFileSync } from "node:fs";
import path from "node:path";
import { scratchDir } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import which from "which";
import { describeForReview } from "../src/proof/verdict-text.js";
import { prepared } from "./fixture.js";

const lacks = (program) => !which.sync(program, { nothrow: true });
const tests = (...lines) =>
  `const { test } = require("node:test");\nconst assert = require("node:assert");\nconst m = require("./m.js");\n${lines.join("\n")}\n`;
const check = (name, call, value) => `test("${name}", () => {\n  assert.equal(m.${call}, ${value});\n});`;
const ADDS = check("adds", "sum(1, 2)", 3);
const HALVES = check("halves", "half(8)", 4);
const CODE =
  "exports.sum = (a, b) => a + b;\n\nexports.half = (n) => {\n  if (n < 0) {\n    return 0;\n  }\n  return n / 2;\n};\n";
const PROJECT = { "m.js": CODE, "m.test.js": tests(ADDS, HALVES) };
const edited = (from, to) => ({ "m.js": CODE.replace(from, to) });
const TWICE = {
  "m.js": `${CODE}exports.twice = (n) => n * 2;\n`,
  "m.test.js": tests(ADDS, HALVES, check("doubles", "twice(2)", 4)),
};

test("a test that needs the change proves it, and a hunk that no test needs is named", async () => {
  const project = await prepared(PROJECT);
  const code = TWICE["m.js"].replace("return 0", "return -1").replace("n / 2", "n * 0.5");
  const { proof, text } = await project.prove({ ...TWICE, "m.js": code });
  expect(proof).toMatchObject({
    level: "proven",
    reason: "1 test fails without the source change and passes with it. No test executes m.js:5.",
    provingTests: ["m.test.js > doubles"],
    unnoticed: ["m.js:5", "m.js:7"],
    changedTests: [],
  });
  expect(text).toBe("No new failures in node --test. 3 tests passed.");
  expect(project.status()).toBe(" M m.js\n M m.test.js");

  project.ran.length = 0;
  expect((await project.gate.prove()).proof).toEqual(proof);
  expect(project.ran).toEqual([]);
  expect((await project.prove({ ...TWICE, "unused.js": "exports.x = () => y;\n" })).proof).toMatchObject({
    level: "unverified",
    reason: "No passing test reaches unused.js:1.",
  });
});

test("a tested fix does not vouch for a function whose change no test runs", async () => {
  const { prove } = await prepared(PROJECT, { config: { hunkSeconds: 0 } });
  const beside = async (code) => (await prove({ ...TWICE, "m.js": code })).proof;
  expect(await beside(`${TWICE["m.js"]}exports.shout = (word) => wrod.toUpperCase();\n`)).toMatchObject({
    level: "unverified",
    mendable: ["no passing test reaches m.js:10"],
    unreached: ["m.js"],
  });
  expect((await beside(TWICE["m.js"].replace("return 0", "return oops"))).reason).toBe(
    "No passing test reaches m.js:5.",
  );
});

test("a new name proves nothing, but a fix that comes with it does", async () => {
  const { prove } = await prepared(PROJECT, { config: { hunkSeconds: 0 } });
  const [code, adds] = [CODE, ADDS].map((text) => text.replace("sum", "plus"));
  expect((await prove({ "m.js": code, "m.test.js": tests(adds, HALVES) })).proof).toMatchObject({
    level: "checked",
    lacksTest: false,
  });
  const fixed = {
    "m.js": code.replace("a + b", "+a + b"),
    "m.test.js": tests(adds, HALVES, check("text", 'plus("1", 2)', 3)),
  };
  expect((await prove(fixed)).proof).toMatchObject({ level: "proven", provingTests: ["m.test.js > text"] });
});

test("a runner that refuses to run some files alone runs them all", async () => {
  const files = {
    ...PROJECT,
    "other.test.js": tests(ADDS),
    "test.sh": `! grep -q '"only"' "$DEVFLOW_REPORTS/../request.json" && node --test\n`,
  };
  const { prove } = await prepared(files, { config: { checks: ["sh test.sh"] } });
  expect((await prove(TWICE)).proof.level).toBe("proven");
});

test("a new test that is skipped is seen, whatever its title", async () => {
  const { prove } = await prepared(PROJECT);
  const { proof } = await prove({ "m.test.js": tests(ADDS, HALVES, "test.skip(String(12), () => {});") });
  expect(proof.mendable).toEqual(["a new test never ran: m.test.js > 12"]);
});

test("Python's broken rows are all counted, and a test that another replaces is seen", async ({ skip }) => {
  skip(lacks("pytest"), "pytest is not installed");
  const table = (sign) =>
    `import m, pytest\n\n@pytest.mark.parametrize("n", [1, 2, 3])\ndef test_same(n):\n    assert m.same(n) == ${sign}n\n`;
  const code = (sign) => `def same(n):\n    return ${sign}n\n`;
  const { prove } = await prepared({ "m.py": code(""), "test_m.py": table("") }, { config: { checks: ["pytest"] } });
  const { proof } = await prove({ "m.py": code("-"), "test_m.py": table("-") });
  expect(proof.changedTests).toMatchObject([{ name: "test_same[1] (1 of 3 such cases)" }]);
  const hidden = await prove({ "test_m.py": table("").replace("@", "def test_same():\n    assert m.same(0)\n\n@") });
  expect(hidden.proof.mendable).toEqual([
    expect.stringContaining("test_same, which a later test of that name replaces"),
  ]);
});

test("without such a test, every changed statement must be executed", async () => {
  const { prove } = await prepared(PROJECT);
  expect((await prove(edited("a + b", "b + a"))).proof).toMatchObject({ level: "checked", lacksTest: true });
  expect((await prove(edited("return 0", "return 1"))).proof.reason).toBe("No passing test reaches m.js:5.");
  expect((await prove({ "m.js": TWICE["m.js"] })).proof.level).toBe("unverified");
  expect((await prove({ "README.md": "Hi\n", "m.js": `// Sums.\n${CODE}` })).proof).toMatchObject({
    level: "checked",
    changes: "docs",
    lacksTest: false,
  });
});

test("a test that only imports new code, or never runs, proves nothing", async () => {
  const { prove } = await prepared(PROJECT);
  const added = (body) => tests('const { x } = require("./x.js");', `test("works", () => assert.ok(${body}));`);
  const code = { "x.js": "exports.x = () => 1;\n" };
  expect((await prove({ "e2e/helper.js": "oops(" })).proof.level).toBe("unverified");
  expect((await prove({ ...code, "x.test.js": added("x()") })).proof.level).toBe("proven");
  expect((await prove({ ...code, "x.test.js": added("x") })).proof.level).toBe("unverified");
  expect((await prove({ ...TWICE, "x.spec.js": added("x()") })).proof).toMatchObject({
    level: "unverified",
    mendable: ["a new test never ran: x.spec.js > works"],
  });
});

test("a test that only sees a new function exist, or searches the source, proves nothing", async () => {
  const { prove } = await prepared(PROJECT);
  const adding = (body) => ({ "m.test.js": tests(ADDS, HALVES, `test("works", () => assert.ok(${body}));`) });
  const exists = await prove({ "m.js": TWICE["m.js"].replace("a + b", "b + a"), ...adding("m.twice") });
  expect(exists.proof).toMatchObject({ reason: "No passing test reaches m.js:9.", lacksTest: true });
  const searches = adding('require("fs").readFileSync("m.js", "utf8").includes("return -1")');
  expect((await prove({ ...edited("return 0", "return -1"), ...searches })).proof.level).toBe("unverified");
  // Code in a context of its own can leave no mark.
  const apart = 'require("vm").runInNewContext("(" + m.twice + ")(2)") === 4';
  expect((await prove({ ...TWICE, ...adding(apart) })).proof.level).toBe("proven");
});

test("a test that asserts nothing proves neither a new name nor a mended crash", async () => {
  const { prove } = await prepared(PROJECT);
  const adding = (body) => ({ "m.test.js": tests(ADDS, HALVES, `test("works", () => {\n  ${body};\n});`) });
  const calls = await prove({ ...TWICE, ...adding("m.twice(2)") });
  expect(calls.proof).toMatchObject({ level: "checked", provingTests: [], lacksTest: true });
  const mended = await prove({ ...edited("a + b", "Number(a) + b"), ...adding("m.sum(1n, 2)") });
  expect(mended.proof).toMatchObject({ level: "checked", provingTests: [], lacksTest: true });
});

test("a test may assert through a helper that is no test file", async () => {
  const { prove } = await prepared({
    ...PROJECT,
    "testutil/cases.js": "exports.run = function run(a, b) {\n  if (a !== b) throw 1;\n};\n",
  });
  const added = 'test("doubles", () => {\n  require("./testutil/cases.js").run(m.twice(2), 4);\n});';
  expect((await prove({ ...TWICE, "m.test.js": tests(ADDS, HALVES, added) })).proof.level).toBe("proven");
});

test("an old test file that never loaded does not cancel proof, and unreached files are listed", async () => {
  const { prove } = await prepared({ ...PROJECT, "old.test.js": 'require("./m.js");\nthrow new Error("Broken");\n' });
  expect((await prove(TWICE)).proof.level).toBe("proven");
  expect((await prove({ ...TWICE, "unused.js": "exports.x = () => y;\n" })).proof.unreached).toEqual(["unused.js"]);
  const added = await prove({ "old.test.js": `throw new Error("Broken");\n${tests(ADDS)}` });
  expect(added.proof.mendable).toEqual([expect.stringMatching(/never ran: .* \(old.test.js does not load: .*Broken/)]);
});

test("beside slow tests, a new one proves a change, but not by failing only when alone", async ({ skip }) => {
  skip(lacks("python3"), "python3 is not installed");
  const suite = (...more) =>
    `import unittest, time, m\n\nclass T(unittest.TestCase):\n    def test_a(self):\n        m.ready = True\n        time.sleep(0.8)\n        self.assertEqual(m.half(8), 4)\n${more.join("")}`;
  const code = "def half(n):\n    return n / 2\n";
  const { prove } = await prepared({ "m.py": code, "test_m.py": suite() });
  const adding = (line) => ({
    "m.py": code.replace("/", "//"),
    "test_m.py": suite(`\n    def test_b(self):\n        ${line}\n`),
  });
  expect((await prove(adding("self.assertEqual(m.half(1), 0)"))).proof.level).toBe("proven");
  expect((await prove(adding("self.assertTrue(m.ready)"))).proof.level).toBe("checked");
});

test("a source file that a script builds is no part of the checks, and settings for git need no test", async () => {
  const scripts = { test: "cp m.js out.js && node --require ./setup.js --test" };
  const files = { ...PROJECT, "setup.js": "", ".gitignore": "out.js\n", "package.json": JSON.stringify({ scripts }) };
  const { prove } = await prepared(files);
  expect(await prove(TWICE)).toMatchObject({ changedChecks: [], proof: { level: "proven" } });
  expect((await prove({ "setup.js": "// Nothing.\n" })).changedChecks).toEqual(["setup.js changed"]);
  expect((await prove({ ".gitignore": "out.js\n.idea\n" })).proof.level).toBe("checked");
});

test("a doctest that was bent to fit the code is put up for review", async ({ skip }) => {
  skip(lacks("pytest"), "pytest is not installed");
  const code = 'def half(n):\n    """Halves.\n\n    >>> half(8)\n    4\n    """\n    return n // 2\n';
  const { prove } = await prepared({ "m.py": code }, { config: { checks: ["pytest --doctest-modules"] } });
  expect((await prove({ "m.py": code.replace("n //", "x //") })).text).toMatch(
    /m.half\nUNEXPECTED EXCEPTION: NameError.*\nm.py:7\n7 \| {5}return x/,
  );
  const bent = await prove({ "m.py": code.replace("4", "2").replace("// 2", "// 4") });
  expect(bent.proof.changedTests).toMatchObject([{ file: "m.py", was: ">>> half(8)\n4" }]);
  expect((await prove({ "m.py": code.replace("Halves", "Divides") })).proof.changedTests).toEqual([]);
});

test("old tests are put up for review if they were bent, dropped or skipped", async () => {
  const { prove } = await prepared(PROJECT);
  const bent = await prove({ ...edited("a + b", "a - b"), "m.test.js": tests(check("adds", "sum(1, 2)", -1), HALVES) });
  expect(describeForReview(bent)).toMatch(/m.test.js > adds: only its OLD version[\s\S]*sum\(1, 2\), 3\)/);
  expect(bent.proof.changedTests).toHaveLength(1);
  const whys = async (...lines) =>
    (await prove({ "m.test.js": tests(...lines) })).proof.changedTests.map(({ why }) => why);
  expect(await whys(HALVES, check("starts", "half(0)", 0))).toEqual(["was removed"]);
  expect(await whys(ADDS.replace("test(", "test.skip("), HALVES)).toEqual(["is now skipped"]);
  expect(await whys(ADDS.replace(/assert.*/, ""), HALVES)).toEqual(["lost assertions"]);
});

test("old tests are not put up for review if they were renamed, moved or made table rows", async () => {
  const { prove } = await prepared(PROJECT);
  const table =
    'test("all", () => {\n  for (const [got, want] of [[m.sum(1, 2), 3], [m.half(8), 4]]) assert.equal(got, want);\n});';
  const moved = {
    "m.js": null,
    "n.js": CODE,
    "m.test.js": null,
    "n.test.js": tests(ADDS, HALVES).replace("./m", "./n"),
  };
  for (const change of [
    { "m.test.js": tests(ADDS.replace("adds", "sums up"), HALVES) },
    { "m.test.js": tests(table) },
    moved,
  ])
    expect((await prove(change)).proof).toMatchObject({
      level: "checked",
      changedTests: [],
    });
});

test("a function that is removed with its test is checked, once that is accepted", async () => {
  const { prove } = await prepared(PROJECT);
  const { proof } = await prove({ ...edited(/.*\n\n/, ""), "m.test.js": tests(HALVES) });
  expect(proof).toMatchObject({ level: "checked", lacksTest: false, changedTests: [{ name: "adds" }] });
});

test("tests that stop running leave a change unverified", async () => {
  const { prove } = await prepared(PROJECT);
  expect((await prove({ "m.js": `${CODE}process.exit(0);\n` })).proof.reason).toMatch(
    /^Tests that passed no longer run/,
  );
});

test("code that only a failing test executes is not reached", async () => {
  const { prove } = await prepared({ ...PROJECT, "m.test.js": tests(check("adds", "sum(1, 2)", 7), HALVES) });
  expect((await prove(edited("a + b", "a * b"))).proof.level).toBe("unverified");
  const bent = await prove({ "m.test.js": tests(check("adds", "sum(1, 2)", 8), HALVES) });
  expect(bent.proof.reason).toBe("The change bears on tests that still fail: m.test.js > adds.");
  expect((await prove(edited("a + b", "b + a"))).proof.reason).toBe("No passing test reaches m.js:1.");
  expect((await prove(edited("n / 2", "n * 0.5"))).proof.level).toBe("checked");
});

test("an edit to a failing test is seen, though another test has its title", async () => {
  const twins = (value) => ({ "m.test.js": tests(ADDS, check("adds", "absent(1)", value)) });
  const { prove } = await prepared({ ...PROJECT, ...twins(1) });
  expect((await prove(twins(2))).proof.level).toBe("unverified");
});

test("a failing test that the requirement names must pass", async () => {
  const { prove } = await prepared({ ...PROJECT, ...edited("a + b", "a - b") }, { requirement: "Fix the test 'adds'" });
  expect(await prove(edited("a + b", "a * b"))).toMatchObject({
    status: "failed",
    text: expect.stringContaining("adds"),
  });
  expect((await prove({ "m.test.js": tests(HALVES) })).status).toBe("failed");
  expect((await prove({ "m.js": CODE })).proof).toMatchObject({ level: "proven", provingTests: ["m.test.js > adds"] });
});

test("no further test is wanted where the new ones run only with the change", async () => {
  const { prove } = await prepared(PROJECT);
  const guarded = tests(ADDS, HALVES, `if (m.twice) ${check("doubles", "twice(2)", 4)}`);
  expect((await prove({ ...TWICE, "m.test.js": guarded })).proof).toMatchObject({ level: "checked", lacksTest: false });
});

test("tests behind a new switch prove the rest of the change, if they need it", async () => {
  const { prove } = await prepared({ ...PROJECT, "has.js": "exports.old = 1;\n" });
  const behind = (call, value) => ({
    ...edited("return 0", "return -1"),
    "has.js": "exports.old = 1;\nexports.signs = true;\n",
    "m.test.js": tests(ADDS, HALVES, `if (require("./has.js").signs) ${check("signs", call, value)}`),
  });
  expect((await prove(behind("half(-2)", -1))).proof).toMatchObject({
    level: "proven",
    reason: expect.stringContaining("has.js was left changed"),
  });
  expect((await prove(behind("half(2)", 1))).proof.provingTests).toEqual([]);
});

test("a word in a test's title names no function, but one that a mock would take does", async () => {
  const { prove } = await prepared(PROJECT);
  const code = edited("return n / 2;", "return n ? Math.floor(n / 2) : { round: () => 0 };");
  const titled = check("can round down", "half(3)", 1);
  const looksOnly = 'test("zero", () => {\n  assert.ok("round" in Object(m.half(0)));\n});';
  expect((await prove({ ...code, "m.test.js": tests(ADDS, HALVES, titled) })).proof.level).toBe("proven");
  expect((await prove({ ...code, "m.test.js": tests(ADDS, HALVES, looksOnly) })).proof.level).toBe("unverified");
});

test.for(["echo 'race needs cgo'; exit 2", "no-such-wrapper node --test"])(
  "where a task fails before any test (%s), the language's own runner counts",
  async (recipe, { skip }) => {
    skip(lacks("make"), "make is not installed");
    const { prove } = await prepared({ ...PROJECT, Makefile: `test:\n\t${recipe}\n` });
    expect((await prove(TWICE)).proof).toMatchObject({
      level: "proven",
      reason: expect.stringMatching(/`make -k test` already failed before any test ran, so `node --test` runs/),
    });
    expect((await prove(edited("a + b", "a - b"))).regressions).toEqual(["m.test.js > adds"]);
  },
);

test("a command with no report never proves", async () => {
  const files = { "m.js": CODE, "test.js": 'require("assert").equal(require("./m.js").sum(1, 2), 3);\n' };
  const { prove } = await prepared(files, { config: { checks: ["node test.js"] } });
  const change = {
    ...edited("a + b", "+a + b"),
    "test.js": files["test.js"] + files["test.js"].replace("(1,", '("1",'),
  };
  expect((await prove(change)).proof).toMatchObject({ level: "checked", lacksTest: false });
});

test("tests of build output are tried on a new build, and the real one is put back", async () => {
  const files = {
    ...PROJECT,
    ".gitignore": "out.js\n",
    "m.test.js": PROJECT["m.test.js"].replace("./m.js", "./out.js"),
    "build.sh": "cp m.js out.js",
  };
  const project = await prepared(files, { config: { checks: ["sh build.sh", "node --test"] } });
  const { proof } = await project.prove({ ...TWICE, "m.test.js": TWICE["m.test.js"].replace("./m.js", "./out.js") });
  expect(proof.level).toBe("proven");
  expect(readFileSync(path.join(project.dir, "out.js"), "utf8")).toBe(TWICE["m.js"]);
});

test("a baseline is kept for the same tree and environment, and work in progress gets only its own tests", async () => {
  const files = { ...PROJECT, "other.test.js": 'require("node:test").test("other", () => {});\n' };
  const dir = scratchDir();
  const open = (environment) => prepared(files, { kept: { dir, environment } });
  const [first, second, third] = [await open("a"), await open("a"), await open("b")];
  expect([first, second, third].map(({ ran }) => ran.length)).toEqual([1, 0, 1]);
  second.write(edited("a + b", "a - b"));
  expect((await second.gate.checkAffected()).text).toMatch(
    /^Affected tests: 1 test passed, 1 failed.\nFAIL m.test.js > adds/,
  );
});

const LANGUAGES = {
  python3: {
    files: {
      "test_m.py":
        "import unittest, m\n\nclass T(unittest.TestCase):\n    def test_half(self):\n        self.assertEqual(m.half(8), 4)\n",
    },
    code: ["m.py", 'def half(n):\n    """Halves."""\n    if n < 0: return 0\n    return n / 2\n'],
    more: ["test_m.py", (text) => `${text}\n    def test_low(self):\n        self.assertEqual(m.half(-1), 1)\n`],
  },
  go: {
    files: {
      "go.mod": "module m\n",
      "m_test.go":
        'package m\n\nimport "testing"\n\nfunc TestHalf(t *testing.T) {\n\tif half(8) != 4 {\n\t\tt.Fail()\n\t}\n}\n',
    },
    code: ["m.go", "package m\n\nfunc half(n int) int {\n\tif n < 0 {\n\t\treturn 0\n\t}\n\treturn n / 2\n}\n"],
    more: [
      "m_test.go",
      (text) => `${text}\nfunc TestLow(t *testing.T) {\n\tif half(-1) != 1 {\n\t\tt.Fail()\n\t}\n}\n`,
    ],
  },
  cargo: {
    files: {
      "Cargo.toml": '[package]\nname = "m"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
      ".gitignore": "Cargo.lock\n",
    },
    code: [
      "src/lib.rs",
      "pub fn half(n: i32) -> i32 {\n    if n < 0 {\n        return 0;\n    }\n    n / 2\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn half() {\n        assert_eq!(super::half(8), 4);\n    }\n}\n",
    ],
    more: [
      "src/lib.rs",
      (text) =>
        text.replace(/\}\n$/, "    #[test]\n    fn low() {\n        assert_eq!(super::half(-1), 1);\n    }\n}\n"),
    ],
  },
};

test.for(Object.entries(LANGUAGES))("the three levels with %s", async ([program, { files, code, more }], { skip }) => {
  skip(lacks(program), `${program} is not installed`);
  const [file, text] = code;
  const { prove } = await prepared({ ...files, [file]: text });
  const low = { ...files, [file]: text.replace("return 0", "return 1") };
  expect((await prove({ [file]: text.replace("n / 2", "n * 2 / 4") })).proof).toMatchObject({ level: "checked" });
  expect((await prove(low)).proof).toMatchObject({ level: "unverified" });
  expect((await prove({ ...low, [more[0]]: more[1](low[more[0]]) })).proof).toMatchObject({
    level: "proven",
    changedTests: [],
  });
});

test("when the test command stops before any test, the role hears its last words", async () => {
  const { prove } = await prepared(PROJECT, { config: { checks: ["true", "echo 'race needs cgo'; exit 2"] } });
  const { proof } = await prove(TWICE);
  expect(proof.level).toBe("unverified");
  expect(proof.mendable).toEqual([expect.stringMatching(/never ran: .* fails, ending: .*race needs cgo/)]);
});
