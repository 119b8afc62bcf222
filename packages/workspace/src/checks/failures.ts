// The reader of console text, for a check that gives no report. It takes only what surely names a failure.
import { stripVTControlCharacters } from "node:util";

/** What a check's output says, reduced so that two runs of the same failures compare equal. */
export interface Reading {
  /** Failing tests and diagnostics by name, once for each time that they are reported. */
  failures: string[];
  /** The sum of the failure totals that the output states. */
  counted: number;
  /** Crashes that no failure accounts for, by kind. */
  traces: string[];
  /** Some test was seen to pass or fail, so a test runner did start. */
  ranTests: boolean;
}

const LONGEST_LINE = 400;

const FAILED_TESTS = [
  /^not ok\b(?: \d+)?(?: -)? ?(?!.*# (?:TODO|SKIP))(.*)/i, // TAP
  /^(?:[✖✗✘×✕]|\(fail\)) (?!failing tests:|\d+ (?:problems?|errors?)\b)(.+)/, // node:test, vitest, jest, ava, bun
  /^● (?!Console$)(.+)/, // jest
  /^--- FAIL: (.+)/, // go
  /^test (.+) \.\.\. FAILED$/, // cargo
  /^(?:FAILED|ERROR) (\S+\.py(?:::.+?)?)(?: - .*)?$/, // pytest
  /^(?:FAIL:?|FAILED:?|ERROR:(?= \w+ \()|\[FAIL(?:ED)?\])\s+(?!\((?:failures|errors)=)(.+)/, // unittest, go, vitest, scripts
  /^\d+\/\d+ Test +#\d+: (.+?) \.*\*\*\*/, // ctest
  /^\[ {2}FAILED {2}\] (\S+\.\S+)/, // GoogleTest
  /^\[ERROR\] (\S+) .*<<< (?:FAILURE|ERROR)!$/, // Maven
  /^(\S+ > .+) FAILED$/, // Gradle
  /^Failed (\S+.*) \[.*s\]$/, // dotnet
];
/** mocha, RSpec, PHPUnit and Playwright number their failures. Any log may hold a numbered list. */
const NUMBERED = /^\d+\) (.+)/;
/** minitest puts the name on the next line. */
const NAME_FOLLOWS = /^(?:\d+\) )?(?:Failure|Error):$/;
const SURELY_PASSED = /^(?:ok\b|PASS(?:ED)?\b|--- PASS|[✓✔√]|\(pass\)|\[ +OK \])/;
const PASSED = new RegExp(`${SURELY_PASSED.source}|(?:\\.\\.\\. ?| )(?:ok|OK|PASSED|passed)$| Passed +[\\d.]+ sec$`);
const TEST_COUNT = /\b[1-9]\d* (?:passed|passing)\b|^[#ℹ] pass [1-9]/;
/** A runner's own total, which shows a new failure whose name was not recognised or not printed. */
const FAILURE_COUNT =
  /\b(\d+) (?:\w+ )?(?:failed|fails|failing|failures?)\b|^Found (\d+) errors?|^[#ℹ] fail (\d+)|(?:^|, )(?:failed|failures)[:=] *(\d+)/i;
const POSITION = /(?<=\.\w{1,8})(?::\d+(?::\d+)?|\(\d+,\d+\))/g;
/** `file:1:2: message` and `file(1,2): message`, as compilers and linters print them. */
const DIAGNOSTIC =
  /^(?:vet: )?[^\s:()][^:()]*\.\w{1,8}(?::\d+:\d+|\(\d+,\d+\)|:\d+(?=: (?:error|fatal)))(?::| -| (?=\S+\/))/;
/** eslint lists `1:2  error  message` under the name of the file. */
const LISTED_DIAGNOSTIC = /^\d+:\d+\s+error\s+(.+)/;
/** rustc and ruff put the message first and `--> file:1:2` below it. */
const ARROW = /^--> (.+)/;
const ERROR_KIND =
  /^(?:Uncaught )?((?:[\w.]*(?:Error|Exception))(?=:| \[|$)|panic(?=:)|fatal(?: error)?(?=:)|error(?=(?:\[\w+\])?: [^'|])|Segmentation fault)|^(g?make)\S*: \*\*\* \[/;
/** Stack frames, quoted source, counts and the package manager's own remarks change with any edit. */
const NOISE =
  /^(?:at |File "|>|\$ |npm (?:error|ERR!|warn|notice)|\d+ +\||Node\.js v|Compiling |Finished |Time|Duration|Start at)|^[\W\d]*$/;
/** What a runner's total leaves out. */
const UNCOUNTED_ERROR = /^(?:Uncaught|panic|fatal|Segmentation)|Unhandled (?:Errors?|Rejection)|^Errors +[1-9]/;
/** A type that a message spells out changes with any edit to it. */
const QUOTED_TYPE = /(?<=\s)'[^']*[{|<([][^']*'/g;
/** Workspace runners put the package in front of each line. */
const PACKAGE_PREFIX =
  /^(?:[\w@./-]+ (?:test|lint|build|typecheck)[\w:-]*|[\w@./-]+:(?:test|lint|build|typecheck)[\w:-]*?): /;

function stable(text: string): string {
  return text
    .replaceAll(/[([]?\b\d+(?:\.\d+)? ?(?:[mµn]?s|sec(?:ond)?s?)\b[)\]]?/g, "")
    .replaceAll(POSITION, "")
    .replaceAll(/\(line \d+\)|\b0x[\da-f]+\b/g, "")
    .replaceAll(/(?<=\/(?:tmp|T)\/)[^\s/'"]+/g, "*")
    .replaceAll(/\s+/g, " ")
    .trim();
}

/** Lines without colour, indentation or the clone's path. */
export function plainLines(output: string, dir: string): string[] {
  return stripVTControlCharacters(output)
    .replaceAll(`${dir}/`, "")
    .split(/[\r\n]+/)
    .map((line) => line.trim().slice(0, LONGEST_LINE).replace(PACKAGE_PREFIX, "").trim());
}

function failedTestIn(line: string, next: string): string | undefined {
  if (NAME_FOLLOWS.test(line)) return /^\S+#\S[^[]*/.exec(next)?.[0].replace(/:$/, "");
  return FAILED_TESTS.map((pattern) => pattern.exec(line)?.[1]).find((name) => name !== undefined);
}

export function readFailures(lines: string[]): Reading {
  const failures: string[] = [];
  const numbered: string[] = [];
  const raised: string[] = [];
  const crashes: string[] = [];
  let counted = 0;
  let ranTests = showsPassingTests(lines);
  let heading = "";
  for (const [index, line] of lines.entries()) {
    if (SURELY_PASSED.test(line)) continue;
    const test = failedTestIn(line, lines[index + 1] ?? "");
    if (test !== undefined) {
      failures.push(stable(test) || "a test with no name");
      ranTests = true;
      continue;
    }
    const item = NUMBERED.exec(line)?.[1];
    const listed = LISTED_DIAGNOSTIC.exec(line)?.[1];
    const place = ARROW.exec(line)?.[1];
    const above = lines[index - 1] ?? "";
    if (item) numbered.push(stable(item));
    else if (listed) failures.push(stable(`${heading}: ${listed}`));
    else if (place && !above.startsWith("warning")) failures.push(stable(`${place}: ${above}`));
    else if (DIAGNOSTIC.test(line) && !PASSED.test(line) && !/\b(?:warning|note)\b:? /.test(line)) {
      failures.push(stable(line).replaceAll(QUOTED_TYPE, "'...'"));
    } else if (!NOISE.test(line)) {
      counted += Number(FAILURE_COUNT.exec(line)?.slice(1).find(Boolean) ?? 0);
    }

    const kind = ERROR_KIND.exec(line);
    if (kind?.[2]) crashes.push(stable(line.replace(/:\d+:/, ":")));
    else if (UNCOUNTED_ERROR.test(line)) crashes.push(`a raised ${kind?.[1] ?? "error that no test caught"}`);
    else if (kind) raised.push(`a raised ${kind[1]}`);
    if (/\.\w{1,8}$/.test(line) && !listed) heading = line;
  }
  // A runner that states its total has counted every error that matters. The rest were logged by passing tests.
  return counted > 0
    ? { failures: [...failures, ...numbered], counted, traces: crashes, ranTests: ranTests || numbered.length > 0 }
    : { failures, counted, traces: [...crashes, ...raised], ranTests };
}

/** Whether any test was seen to pass. */
export const showsPassingTests = (lines: string[]): boolean =>
  lines.some((line) => PASSED.test(line) || TEST_COUNT.test(line));

/** What `now` holds more often than `before`. */
export function surplus(now: readonly string[], before: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const item of before) left.set(item, (left.get(item) ?? 0) + 1);
  return now.filter((item) => {
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count <= 0;
  });
}
