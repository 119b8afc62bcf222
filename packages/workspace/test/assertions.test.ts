import { expect, test } from "vitest";
import { asserts } from "../src/proof/assertions.js";
import { sourcesOfTest } from "../src/proof/test-source.js";

const HELPERS = [
  "function roundTrip(x) {\n  same(x, x);\n}\nconst same = (a, b) => {\n  assert.equal(a, b);\n};\nfunction setUp() {\n  return 1;\n}",
  'func want(t *testing.T, got int) {\n\tif got != 4 {\n\t\tt.Errorf("got %d", got)\n\t}\n}',
];
const judge = (source) => asserts(source, HELPERS, new Set(["twice", "verifyAll"]));

test.for([
  "assert.equal(m.twice(2), 4);",
  "const got = twice(2);\nexpect(got).toBe(4);",
  "expect(\n  twice(2),\n).toBe(4);",
  "assert.throws(() => twice());",
  "twice(2).should.equal(4);",
  "t.is(twice(2), 4);",
  "roundTrip(twice(2));",
  "assert twice(2) == 4",
  'assert(match("a/b"));',
  "t = twice([])\nself.assertEqual(t, [])",
  "self.assertEqual(m.twice(2), 4)",
  "with pytest.raises(ValueError):\n    twice(None)",
  'if twice(2) != 4 {\n\tt.Fatal("no")\n}',
  "want(t, twice(2))",
  "require.Equal(t, 4, twice(2))",
  "fmt.Println(twice(2))\n// Output: 4",
  "assert_eq!(twice(2), 4);",
  "#[should_panic]\nfn low() {\n    twice(-1);\n}",
  "assertEquals(4, Calc.twice(2));",
])("%j asserts", (source) => expect(judge(source)).toBe(true));

test.for([
  'test("should assert", () => { m.twice(2); });',
  'it("works", (t) => {\n  setUp();\n  twice(2); // expect(x).toBe(4)\n  t.end();\n});',
  "twice(2);\nassert.ok(true);",
  "twice(2);\nexpect(1).toBe(1);",
  'twice(2);\nassert.equal(typeof m.twice, "function");',
  "twice(2);\nexpect(twice).toBeDefined();",
  "verifyAll(items);",
  "twice(2)\nassert.True(t, true)",
  "const expected = 4;\nconsole.log(twice(2), expected);",
  "def test_should_work(self):\n    print(twice(2))\n    self.assertTrue(True)",
  "func TestTwice(t *testing.T) {\n\tt.Log(twice(2))\n}",
  "fn should_work() {\n    let _ = twice(2);\n}",
])("%j asserts nothing", (source) => expect(judge(source)).toBe(false));

test.each([
  ["expect(twice(1));", false],
  ["expect(twice(1)).toBe;", false],
  ["const shouldWork = twice(1); log(shouldWork)", false],
  ["assertion = twice(1)", false],
  ["const r = twice(1); expect(r).toBe(r)", false],
  ["r = twice(1)\nassert r == r", false],
  ["assert twice(1) or True", false],
  ["from unittest import assert_that, other\ntwice(1)", false],
  ["expect(twice(1))\n  .toBe(2)", true],
  ["expect(twice(1)).to.be.true", true],
  ["assert twice(1) == twice(2)", true],
  ["notStrictEqual(twice(1), 3)", true],
  ["doesNotMatch(twice(1), /x/)", true],
  ["is_expected.to eq(twice(1))", true],
  ["c.Check(twice(1), qt.Equals, 2)", true],
])("whether %j can fail", (source, expected) => expect(judge(source)).toBe(expected));

test.each([
  "func TestA(t *testing.T) {\n\twant := `\ntext\n`\n\tif f() != want {\n\t\tt.Fatal(want)\n\t}\n}",
  'def TestA():\n    want = """\\\ntext\n"""\n    assert f() == want',
  'fn TestA() {\n    let want = r#"\ntext\n"#;\n    assert_eq!(f(), want);\n}',
])("a test goes on past a string that is not indented: %j", (text) => {
  expect(sourcesOfTest(`${text}\nnext()`, "TestA")).toEqual([text.split("\n")]);
});
