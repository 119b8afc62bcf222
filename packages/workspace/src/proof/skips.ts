// Text that keeps tests from running, for a project whose checks give no report.
import { codeOf } from "./assertions.js";
import type { ChangedFile } from "./change.js";

const TEST_CALL = String.raw`\b(?:it|test|describe|context|suite|specify|tap|t|this|ctx|QUnit)`;
/** Silences every other test, in other files too. */
const FOCUSES = [
  new RegExp(String.raw`${TEST_CALL}(?:\.\w+)*\.only\b|${TEST_CALL}\(.*\bonly: (?!false)`),
  /^\s*(?:f(?:it|describe|context)|F(?:It|Describe|Context))[( ]\s*""|\bfocus: true|, :focus\b|->only\(\)/,
  /\bcollect_ignore/,
];
const SKIPS = [
  new RegExp(String.raw`${TEST_CALL}(?:\.\w+)*\.(?:skip|skipIf|runIf|todo|fixme)\b`),
  new RegExp(String.raw`${TEST_CALL}[( ].*\b(?:skip|todo|ignore): (?!false)`),
  /^\s*(?:skip|ignore): (?:true|"")|^\s*(?:x(?:it|test|describe|context|specify)|X(?:It|Describe))[( ]/,
  /(?:^|\bthen|&&|\|\||[;{])\s*(?:skip|pending|Skip)\b(?!\s*(?:[-+:]?=|[:,.]))/,
  /\b(?:t|tb|b|f|s|T\(\))\.Skip(?:f|Now)?\(/,
  /@(?:\w+\.)*skip|\b(?:pytest|mark)\.(?:skip|xfail|importorskip)|\b[sS]kipTest\b|\b__test__ = False/,
  /#\[(?:cfg_attr\(.*)?ignore\b|@(?:Disabled|Ignore)|@Test\(.*enabled ?= ?false|\bassume(?:True|False|That)\(/,
  /\[Ignore\b|\[(?:Fact|Theory)\(.*Skip ?=|\bAssert\.(?:Ignore|Skip)|\bmarkTest(?:Skipped|Incomplete)\b|\)->skip\(\)/,
  /\bGTEST_SKIP\b|\bDISABLED_\w|\bPROPERTIES\b.*\bDISABLED\b/,
];
const BUILD_CONSTRAINT = /^\/\/(?:go:build| ?\+build) /m;

/** Whether the added lines may keep an old test from running. Strings and comments cannot. */
export function skipsOldTests({ status, testHunks }: Pick<ChangedFile, "status" | "testHunks">): boolean {
  const added = testHunks.flatMap((hunk) => hunk.added).join("\n");
  const lines = codeOf(added).split("\n");
  const holds = (patterns: RegExp[]): boolean => lines.some((line) => patterns.some((pattern) => pattern.test(line)));
  return holds(FOCUSES) || (status !== "added" && (holds(SKIPS) || BUILD_CONSTRAINT.test(added)));
}
