import { expect, test } from "vitest";
import { hasTestName, isTestPath } from "../src/test-files.js";

const named = ["a_test.go", "src/a.spec.tsx", "test_a.py", "CartIT.java", "CartSpec.scala", "cart_spec.rb", "a.cy.ts"];
const belonging = [
  "pkg/tests/data.json",
  "src\\__tests__\\a.js",
  "conftest.py",
  "test.js",
  "a.test.js.snap",
  "qa/a.js",
];
const code = ["src/latest.js", "contest/a.js", "tests/../src/a.js", "pod_spec.go", "KeySpec.java", "docs/api-spec.md"];

test("tells tests, the files that belong to them, and code apart", () => {
  const all = [...named, ...belonging, ...code];
  expect(all.filter(hasTestName)).toEqual(named);
  expect(all.filter((file) => isTestPath(file, { testPaths: ["qa"] }))).toEqual([...named, ...belonging]);
});
