import { expect, test } from "vitest";
import { compare } from "../src/proof/compare.js";

const failing = (...loadErrors) => ({ exitCode: 1, report: { tests: [], loadErrors } });

test("a new test file is not blamed for the error that already kept its package from building", () => {
  const old = { file: "a_test.go", message: "a_test.go:3: vet error" };
  const judge = (message) => compare(failing(old, { file: "b_test.go", message }), [failing(old)], ["b_test.go"]);
  expect(judge(old.message)).toMatchObject({ fresh: [], doubts: ["b_test.go does not load"] });
  expect(judge("b_test.go:1: undefined: x").fresh).toMatchObject([{ file: "b_test.go" }]);
});
