import { hasTestName, isTestPath } from "@devflow/core/test-files";
import type { ParsedFile } from "../files/snapshot.js";
import type { Source } from "../files/source.js";
import { symbolAt } from "../parse/facts.js";

const DECLARES_TEST = /^[ \t]*((describe|it|test|suite)(\.\w+)*[( ]["'`]|@Test\b|def test|#\[(\w+::)?test\b)/m;

/** A test folder also holds helpers and fixtures, so a file there must declare a test. Rust may do so anywhere. */
export function holdsTests(source: Source): boolean {
  const { file } = source;
  return hasTestName(file) || ((isTestPath(file) || file.endsWith(".rs")) && DECLARES_TEST.test(source.text));
}

/** Whether a line of a file that holds tests is part of them. In Rust they share a file with the code. */
export function isAmongTests({ file, facts }: ParsedFile, line: number): boolean {
  return !file.endsWith(".rs") || isTestPath(file) || /^tests?\./.test(symbolAt(facts, line)?.qualified ?? "");
}
