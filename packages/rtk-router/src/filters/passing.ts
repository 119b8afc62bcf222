import { anyOf, type Filter } from "./filter.js";

/** A passing test, or a row of them, as the runners without a filter of their own print it. */
const PASSED = anyOf(
  // AVA, Playwright, Jasmine, Bun in a terminal, and Bun elsewhere.
  /^ *[✓✔√] +\S|^\(pass\) /,
  // unittest and Deno.
  /^\S.* \.\.\. ok( \(\d+\w+\))?$/,
  // Gradle, Maven and dotnet.
  /^\S.* > .* PASSED$|^(\[INFO\] )?Tests run: \d+, Failures: 0, Errors: 0, Skipped: 0, Time|^ +Passed \S.* \[[<\d. ]+m?s\]$/,
  // CTest, GoogleTest and XCTest.
  /^ *\d+\/\d+ Test +#\d+: .* Passed +[\d.]+ sec$|^\[ {7}OK \] |^Test Case '.*' passed \(/,
  // PHPUnit's rows of dots.
  /^\.+ +\d+ \/ \d+ \( *\d+%\)$/,
);
/** The line that announces a test, which says nothing once the next line has passed it. */
const STARTED = /^(\[ RUN {6}\] |(\[INFO\] )?Running \S+$| +Start +\d+: |Test Case '.*' started)/;
/** Fewer may be what a program printed, such as a build's steps. */
const MIN_PASSED = 10;

export const passingFilter: Filter = {
  name: "passing",
  fold(lines): string[] {
    const passed = lines.map((line) => PASSED.test(line));
    const count = passed.filter(Boolean).length;
    if (count < MIN_PASSED) return lines;
    const kept = lines.filter((line, at) => !passed[at] && !(passed[at + 1] && STARTED.test(line)));
    return [...kept, `[${count} lines of passing tests]`];
  },
};
