// Tests that should speak for a change, and cannot.
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { clipAtWord } from "@devflow/core/words";
import { surplus } from "../checks/failures.js";
import { hasInlineTests } from "../checks/inline-tests.js";
import type { LoadError, TestResult } from "../runners/report.js";
import { codeOf } from "./assertions.js";
import { type ChangedFile, isCodeFile } from "./change.js";
import { NEEDS } from "./compare.js";
import { unreached } from "./reach.js";
import { hasWords, loadErrorsOf, testsOf, testsWith, titleOf } from "./reports.js";
import { stemOf, type TestEdits } from "./test-edits.js";
import { titlesIn } from "./test-source.js";
import type { Trials } from "./trials.js";
import type { Baseline } from "./types.js";

const NOT_FOR_RUNNING = /(^|\/)(_*fixtures?_*|testdata|_*snapshots_*)\/|\.test-d\./;
/** Places, times and made-up names, which differ between two runs of one failure. */
const UNSTABLE = /(?<=\.\w{1,4}):\d+(:\d+)?|\bline \d+|\b0x[\da-f]+|\b[\d.]+ ?m?s\b|\/tmp\/\S+|:\d{4,5}\b/g;

const steady = (message = ""): string => message.replaceAll(UNSTABLE, "");

export const isRunnable = ({ file, status }: ChangedFile): boolean =>
  status !== "deleted" && isCodeFile(file) && !NOT_FOR_RUNNING.test(file);

const SHOWN_CAUSE = 300;

/** Rust names a test on a later line than it declares it, and git may put the two in different hunks. */
const RUST_TEST = /^\s*#\[(?:\w+::)?test\b.*\s*(?:(?:#\[|\/\/).*\s+)*?(?:pub )?(?:async )?fn (\w+)/gm;

function newTitlesIn({ file, testHunks, before, after }: ChangedFile): string[] {
  const inRust = (text: string): string[] =>
    hasInlineTests(file) ? [...codeOf(text).matchAll(RUST_TEST)].map(([, name = ""]) => name) : [];
  const old = [...titlesIn(before.split("\n")), ...inRust(before)].filter(Boolean);
  const titles = [...titlesIn(testHunks.flatMap(({ added }) => added)), ...inRust(after)];
  return titles.filter((title) => !old.includes(title));
}

/** Python keeps only the last of two tests with one name. */
function hiddenTitlesIn(text: string): string[] {
  let owner = "";
  const names = codeOf(text)
    .split("\n")
    .flatMap((line) => {
      if (/^\s*class |^(async )?def /.test(line)) owner = line.includes("class ") ? line : "";
      return /^( {4}|\t)?\S/.test(line)
        ? titlesIn([line]).map((title) => ({ title, key: owner + /^\s*/.exec(line) + title }))
        : [];
    });
  return names
    .filter(({ key }, at) => names.findLastIndex((other) => other.key === key) > at)
    .map(({ title }) => title);
}

/** New tests that the report shows as skipped, however they are declared. One row of a table that runs is no such test. */
function skippedFromTheStart(edits: TestEdits, baseline: Baseline, { run }: Trials): TestResult[] {
  const [before, now] = [testsWith("skipped", baseline.results), testsWith("skipped", run.results)];
  if (now.length <= before.length) return [];
  const keyOf = (test: TestResult): string => `${test.file}\n${titleOf(test)}`;
  const known = new Set([...testsOf(baseline.results).values(), ...testsWith("passed", run.results)].map(keyOf));
  return now.filter((test) => !known.has(keyOf(test)) && edits.touches(test));
}

/** Tests that the change declares and no report shows as run, with the load error that explains it. */
export async function neverRan(
  edits: TestEdits,
  baseline: Baseline,
  trials: Trials,
): Promise<{ names: string[]; cause?: string }> {
  const ran = [...testsOf(trials.run.results).values()].filter(({ status }) => status !== "skipped");
  const skipped = skippedFromTheStart(edits, baseline, trials);
  const missing = skipped.map(({ id }) => id);
  const errors = loadErrorsOf(trials.run.results);
  let error: LoadError | undefined;
  for (const changed of edits.files.filter(isRunnable)) {
    const { file, before, after } = changed;
    const hidden = file.endsWith(".py") ? surplus(hiddenTitlesIn(after), hiddenTitlesIn(before)) : [];
    missing.push(...hidden.map((title) => `${file} > ${title}, which a later test of that name replaces`));
    const titles = newTitlesIn(changed).filter((title) => !skipped.some((test) => titleOf(test) === title));
    const isReported = ran.some((test) => test.file === file);
    // A report may name a compiled copy, a class that inherits the test, or no file at all.
    const pool = ran.filter((test) =>
      isReported ? test.file === file : !test.file || stemOf(test.file) === stemOf(file) || /\.(py|rs)$/.test(file),
    );
    const unseen = titles.filter((title) => !pool.some(({ name }) => title === "" || hasWords(name, title)));
    if (unseen.length === 0) continue;
    if (!isReported && trials.hasUnreportedTests && (await unreached([{ changed }], trials)).length === 0) continue;
    missing.push(...unseen.map((title) => (title ? `${file} > ${title}` : file)));
    // One file keeps its whole Go package from running.
    const isBeside = (other = ""): boolean => file.endsWith(".go") && path.dirname(other) === path.dirname(file);
    const own = errors.filter((each) => !each.file || each.file === file || isBeside(each.file));
    // The compiler's own line is shorter than the runner's whole output.
    error ??= own.sort((a, b) => Number(/\bFAIL\b/.test(a.message)) - Number(/\bFAIL\b/.test(b.message)))[0];
  }
  return { names: missing, cause: missing.length > 0 ? await whyNotRun(error, trials) : undefined };
}

async function whyNotRun(error: LoadError | undefined, { context, run }: Trials): Promise<string | undefined> {
  const oneLine = (text: string): string => stripVTControlCharacters(text).replaceAll(/\s+/g, " ").trim();
  if (error) return `${error.file ?? "a test file"} does not load: ${clipAtWord(oneLine(error.message), SHOWN_CAUSE)}`;
  const stopped = run.results.findLast(({ exitCode, ranTests, unusable }) => exitCode !== 0 && !ranTests && !unusable);
  const output = stopped && (await context.artifacts.read(stopped.artifact).catch(() => ""));
  return output && `\`${stopped.command}\` fails, ending: ${oneLine(output).slice(-SHOWN_CAUSE)}`;
}

/**
 * Tests that bear on the change, and fail for a reason outside the code. An unedited file that is broken in itself,
 * and just as it was in `excused`, is an old failure like any other.
 */
export async function cannotRun(
  change: ChangedFile[],
  { context, run }: Trials,
  excused?: Baseline,
): Promise<string[]> {
  const isOld = ({ file, message, needs }: LoadError): boolean =>
    Boolean(file && !needs) &&
    !change.some((changed) => changed.file === file) &&
    loadErrorsOf(excused?.results ?? []).some((old) => old.file === file && steady(old.message) === steady(message));
  const blocked = [
    ...testsWith("failed", run.results).flatMap(({ id, file, needs }) =>
      needs ? [{ file, why: `${id} needs ${NEEDS[needs]}` }] : [],
    ),
    ...loadErrorsOf(run.results)
      .filter((error) => !isOld(error))
      .map(({ file, needs }) => ({
        file,
        why: `${file ?? "a test file"} ${needs ? `needs ${NEEDS[needs]}` : "does not load"}`,
      })),
  ];
  const files = change.filter(({ kind }) => kind !== "docs").map(({ file }) => file);
  if (blocked.length === 0 || files.length === 0) return [];
  const affected = (await context.code?.affectedTests(files)) ?? [];
  const bears = (file?: string): boolean =>
    !file || affected.length === 0 || [...files, ...affected].some((test) => test.startsWith(file));
  return blocked.filter(({ file }) => bears(file)).map(({ why }) => why);
}

/** An old failure is excused only while the change has nothing to do with it. */
export function failAnew(edits: TestEdits, baseline: Baseline, { run }: Trials): string[] {
  const old = testsOf(baseline.results);
  return testsWith("failed", run.results)
    .filter((test) => old.get(test.id)?.status === "failed" && !test.needs)
    .filter((test) => edits.touches(test) || steady(test.message) !== steady(old.get(test.id)?.message))
    .map(({ id }) => id);
}
