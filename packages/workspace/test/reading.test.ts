import { isTestPath } from "@devflow/core/test-files";
import fc from "fast-check";
import { expect, test } from "vitest";
import { plainLines, readFailures, surplus } from "../src/checks/failures.js";
import { withoutInlineTests } from "../src/checks/inline-tests.js";
import { childEnv, createRedactor } from "../src/environment/secrets.js";

const failuresIn = (output) => readFailures(plainLines(output, "/a clone")).failures;

test.each([
  ["not ok 3 - adds\nnot ok 4 - later # TODO\nok 5 - FAIL safe", ["adds"]],
  ["\u001b[31m✖ adds (1.5ms)\u001b[0m\n✖ failing tests:", ["adds"]],
  ["packages/a test:  FAIL  a.test.ts > sum > adds", ["a.test.ts > sum > adds"]],
  ["  ● sum › adds\n  ● Console", ["sum › adds"]],
  ["FAILED tests/test_a.py::test_x[a b] - assert 1 == 2", ["tests/test_a.py::test_x[a b]"]],
  ["ERROR: test_x (a.T.test_x)\nFAILED (errors=1)", ["test_x (a.T.test_x)"]],
  ["--- FAIL: TestX (0.00s)\nFAIL\nFAIL\tapp/a\t0.01s", ["TestX", "app/a"]],
  [
    "src/a.ts(3,7): error TS2322: No.\r\n./a.go:4:2: undefined: x",
    ["src/a.ts: error TS2322: No.", "./a.go: undefined: x"],
  ],
  [
    "/a clone/a.js\n  1:2  error  Unused  no-unused\n  3:1  warning  Long  max\n✖ 2 problems",
    ["a.js: Unused no-unused"],
  ],
  [
    "error[E0308]: mismatched\n --> src/a.rs:1:2\nwarning: unused\n --> src/b.rs:1:1",
    ["src/a.rs: error[E0308]: mismatched"],
  ],
  ["1/2 Test #1: Cart ....   Passed    0.01 sec\n2/2 Test #2: Tax ....***Failed    0.01 sec", ["Tax"]],
  ["  1) Failure:\nShopTest#test_tax [test/shop_test.rb:7]:\n2 runs, 1 failures", ["ShopTest#test_tax"]],
  ["1) open the shop\n✓ a.js:1:2: FAIL is shown\nok 2 - 3 failed logins lock it", []],
  ["  1) adds\n  1 failing", ["adds"]],
  [
    "TaxTest > old FAILED\n  Failed Shop.Adds [3 ms]\n[  FAILED  ] Tax.Old (0 ms)",
    ["TaxTest > old", "Shop.Adds", "Tax.Old"],
  ],
  ["a.ts(1,2): error TS2322: Type '{ a: 1; }' is not 'number'.", ["a.ts: error TS2322: Type '...' is not 'number'."]],
])("names the failures in %j", (output, names) => {
  expect(failuresIn(output)).toEqual(names);
});

test("an error that a passing test logs is no crash, but one that no test caught is", () => {
  const tracesIn = (line) => readFailures([line, "FAIL a.test.js > old", "Tests 1 failed | 2 passed"]).traces;
  expect(tracesIn("Error: handled")).toEqual([]);
  expect(tracesIn("⎯⎯ Unhandled Errors ⎯⎯")).toHaveLength(1);
});

test("order, numbering and timing never make a failure new, and one more always does", () => {
  const names = fc.array(fc.stringMatching(/^[a-z中]{1,8}$/), { minLength: 1 });
  fc.assert(
    fc.property(names, fc.nat(), ([extra, ...old], shift) => {
      const output = (list, from) => list.map((name, at) => `not ok ${at + from} - ${name} (${from}ms)`).join("\n");
      const before = failuresIn(output(old, 1));
      expect(surplus(failuresIn(output(old.toReversed(), shift)), before)).toEqual([]);
      expect(surplus(failuresIn(output([extra, ...old], shift)), before)).toEqual([extra]);
    }),
  );
});

test("a model key is in no child's variable and no redacted text", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[\w$&.*"\\]{12,40}9$/), fc.string(), (key, text) => {
      const env = { MINE: key, OTHER: text + key, KEYBOARD: "us" };
      expect(childEnv(env, ["MINE"], () => true)).toEqual({ KEYBOARD: "us" });
      expect(createRedactor(env, ["MINE"])(text + key + text)).not.toContain(key);
    }),
  );
});

test("credentials are known by name or shape, and plain settings are kept", () => {
  const plain = { GIT_AUTHOR_NAME: "A", PWD: "/a", TOKENIZERS_PARALLELISM: "1", OPENAI_BASE_URL: "http://a" };
  const secret = { AWS_SECRET_ACCESS_KEY: "a", PGPASSWORD: "a", DB: "pg://u:hunter2222@h", X: `sk-${"a".repeat(30)}` };
  expect(childEnv({ ...plain, ...secret })).toEqual(plain);
  expect(createRedactor({ ...secret, AUTH_MODE: "disabled" })("a disabled hunter2222")).toBe("a disabled [redacted]");
});

test("tells tests from code", () => {
  const tests = ["a_test.go", "src/a.spec.tsx", "pkg/tests/data.json", "test_a.py", "src\\__tests__\\a.js", "qa/a.js"];
  const code = ["src/latest.js", "contest/a.js", "src/attest.go", "tests/../src/a.js", "package.json"];
  expect([...tests, ...code].filter((name) => isTestPath(name, { testPaths: ["qa"] }))).toEqual(tests);
});

test("a Rust file's test modules are told from its code", () => {
  const code = "mod inner {\n    fn a() {}\n}\nfn b() {}";
  const tests = "#[cfg(test)]\n#[allow(unused)]\nmod tests {\n    #[test]\n    fn t() {\n    }\n}\n";
  const nested = code.replace("{}\n", `{}\n${tests.replaceAll(/^(?=.)/gm, "    ")}`);
  for (const text of [`${code}\n\n${tests}`, `${tests}${code}`, nested, `${code}\n#[cfg(test)]\nmod tests;\n`])
    expect([text, text.replaceAll("\n", "\r\n")].map(withoutInlineTests)).toEqual([code, code]);
  expect(withoutInlineTests(`${tests}#[cfg(test)]\nfn b() {}`)).toContain("fn b");
});
