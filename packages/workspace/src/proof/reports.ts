// Reading the test reports of several commands as one.
import type { CheckResult } from "../checks/run-check.js";
import type { TestReport, TestResult } from "../runners/report.js";
import type { TestCounts } from "./types.js";

/** Each test once. If two commands run it, a failure in either counts. */
export function testsOf(results: CheckResult[]): Map<string, TestResult> {
  const rank = { skipped: 0, passed: 1, failed: 2 };
  const tests = new Map<string, TestResult>();
  for (const test of results.flatMap(({ report }) => report?.tests ?? [])) {
    const other = tests.get(test.id);
    if (!other || rank[test.status] > rank[other.status]) tests.set(test.id, test);
  }
  return tests;
}

export const testsWith = (status: TestResult["status"], results: CheckResult[]): TestResult[] =>
  [...testsOf(results).values()].filter((test) => test.status === status);

export const loadErrorsOf = (results: CheckResult[]): TestReport["loadErrors"] =>
  results.flatMap(({ report }) => report?.loadErrors ?? []);

export const filesOf = (items: Iterable<{ file?: string }>): string[] => [
  ...new Set([...items].flatMap(({ file }) => file ?? [])),
];

export function countsOf(results: CheckResult[]): TestCounts | undefined {
  if (!results.some(({ report }) => report)) return undefined;
  const count = (status: TestResult["status"]): number => testsWith(status, results).length;
  return { passed: count("passed"), failed: count("failed"), skipped: count("skipped") };
}

/** A test's own title, without its suites or parameters. */
export const titleOf = ({ name }: Pick<TestResult, "name">): string =>
  (name.split(" > ").at(-1) ?? name).replace(
    /^(\w+)(?:\[.*\]|\(.*\))$|^((?:Test|Fuzz)\w*)\/.*|^(?:\w+::)+(\w+)$/s,
    "$1$2$3",
  );

/** Whether a test, or one that it is a subtest of, has one of these titles. */
export const hasTitleIn = (titles: string[], { name }: TestResult): boolean =>
  name.split(" > ").some((part) => titles.includes(titleOf({ name: part })));

/** Runners and people quote, escape and space a name in different ways. */
export const plainWords = (text: string): string =>
  text
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(" ") ?? "";

export const hasWords = (text: string, part: string): boolean =>
  plainWords(part) !== "" && ` ${plainWords(text)} `.includes(` ${plainWords(part)} `);
