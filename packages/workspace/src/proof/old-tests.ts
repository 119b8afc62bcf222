// What became of the tests that were there before the change.
import { hasInlineTests } from "../checks/inline-tests.js";
import type { TestResult } from "../runners/report.js";
import { type ChangedFile, withTestsOf } from "./change.js";
import type { Failure } from "./compare.js";
import { excerptOf } from "./excerpt.js";
import { hasTitleIn, testsOf, testsWith, titleOf } from "./reports.js";
import { skipsOldTests } from "./skips.js";
import { squeezed, type TestEdits } from "./test-edits.js";
import { countAssertions, editedTitles, mayWeakenTests, shortened, sourcesOfTest, valuesIn } from "./test-source.js";
import type { Trials } from "./trials.js";
import type { Baseline, ChangedTest } from "./types.js";

interface OldTests {
  changed: ChangedTest[];
  /** They passed, no longer run, and were not edited. */
  vanished: TestResult[];
  /** Some, as they were, fail on the new code. */
  fail: boolean;
}

interface Sides {
  edits: TestEdits;
  old: TestResult[];
  now: Map<string, TestResult>;
  /** Passing tests under names that are new. */
  gained: TestResult[];
}

const MESSAGE_TOKENS = 120;
/** A shorter body, such as `f)`, is found anywhere. */
const SHORTEST_BODY = 9;

const removedLines = (files: ChangedFile[]): string[] =>
  files.flatMap(({ testHunks }) => testHunks.flatMap(({ removed }) => removed));

function dropsValues(lines: string[], keptText: string): boolean {
  const kept = new Set(valuesIn(keptText));
  return valuesIn(lines.join("\n")).some((value) => !kept.has(value));
}

function shown(test: TestResult, why: string, { edits }: Sides): ChangedTest {
  const { file, was = [] } = edits.locate(test);
  return { file: file?.file ?? test.file ?? "", name: test.name, why, was: shortened(was) };
}

const shownWhole = (files: ChangedFile[], why: string): ChangedTest => ({
  file: files.map(({ file }) => file).join(", "),
  name: "its tests",
  why,
  was: shortened(removedLines(files)),
});

/** Whether a test stands unedited and passes, in its own place or another. */
function isIntact(test: TestResult, { edits, now, gained }: Sides): boolean {
  const { was } = edits.locate(test);
  const passes = now.has(test.id)
    ? now.get(test.id)?.status === "passed"
    : gained.some((other) => titleOf(other) === titleOf(test));
  return passes && (!was || edits.stillHas(was.join("\n")));
}

/** Runs the edited and removed test files, as they were, on the new code. */
async function failuresAsTheyWere({ files }: TestEdits, baseline: Baseline, trials: Trials): Promise<Failure[]> {
  const edited = files.filter(mayWeakenTests).map(({ file }) => file);
  if (edited.length === 0) return [];
  const mixed = files.filter(({ file, kind }) => hasInlineTests(file) && kind !== "test");
  const alteration = {
    undo: files.filter(({ kind }) => kind === "test").map(({ file }) => file),
    write: Object.fromEntries(mixed.map(({ file, before, after }) => [file, withTestsOf(after, before)])),
  };
  const only = trials.choose(edited, baseline.results);
  const inside = files.filter(mayWeakenTests).map(editedTitles);
  const titles = inside.flatMap((file) => file.titles);
  const tests = [...testsOf(trials.run.results).values()].filter((test) => hasTitleIn(titles, test));
  const old = [...testsOf(baseline.results).values()].filter((test) => hasTitleIn(titles, test));
  const isLocated =
    inside.every(({ isAll }) => isAll) && titles.every((title) => old.some((test) => hasTitleIn([title], test)));
  if (isLocated && trials.namesIfQuicker(tests, only)) {
    const { fresh, results } = await trials.try(alteration, { only, names: old.map(({ name }) => name) });
    const there = testsOf(results);
    // A test may fail only because it runs alone, so a failure is looked at again.
    if (fresh.length === 0 && old.every(({ id }) => there.has(id))) return [];
  }
  return (await trials.try(alteration, { only })).fresh;
}

/** Where a whole file no longer loads, as after a rename, only its edited tests need reading. */
function testsBehind({ id, file, message }: Failure, sides: Sides): ChangedTest[] {
  const { edits, old } = sides;
  const failure = excerptOf(message ?? id, MESSAGE_TOKENS).replaceAll(/\s+/g, " ");
  const why = `only its OLD version, from before this change, fails on the new code: ${failure}`;
  const failed = old.find((test) => test.id === id);
  if (failed) return [shown(failed, why, sides)];
  const inside = old.filter((test) => !file || `${test.file}/`.startsWith(`${file}/`));
  const edited = inside.filter((test) => edits.locate(test).was && !isIntact(test, sides));
  if (edited.length > 0) return edited.map((test) => shown(test, why, sides));
  const holders = edits.files.filter(mayWeakenTests);
  const removed = removedLines(holders).filter((line) => !/\b(import|require|from)\b/.test(line));
  return inside.length === 0 || dropsValues(removed, edits.addedText) ? [shownWhole(holders, why)] : [];
}

/** Whether a missing test has a new title, or has handed all its values to new lines, such as a table's rows. */
function isCarriedOver(test: TestResult, file: ChangedFile, was: string[], { edits, gained }: Sides): boolean {
  const text = was.join("\n");
  const body = text.slice(text.indexOf(titleOf(test)) + titleOf(test).length);
  const isRenamed = removedLines([file]).includes(was[0] ?? "") && edits.stillHas(body);
  if (isRenamed) return gained.length > 0 && squeezed(body).length >= SHORTEST_BODY;
  const values = valuesIn(text).filter((value) => value !== titleOf(test));
  const added = new Set(valuesIn(edits.addedText));
  return !edits.stillHas(text) && values.length > 0 && values.every((value) => added.has(value));
}

function followMissing(missing: TestResult[], sides: Sides): Pick<OldTests, "changed" | "vanished"> {
  const { edits, now, gained } = sides;
  const heirs = new Map<string | undefined, number>();
  for (const { file } of gained) heirs.set(file, (heirs.get(file) ?? 0) + 1);
  const takesHeir = ({ file }: TestResult): boolean => {
    const left = heirs.get(file) ?? 0;
    heirs.set(file, left - 1);
    return left > 0;
  };
  const changed: ChangedTest[] = [];
  const vanished: TestResult[] = [];
  for (const test of missing) {
    const { file, was } = edits.locate(test);
    const isSkipped = now.has(test.id);
    // A name that is worked out, or holds a line number, changes by itself.
    const livesOn = (): boolean => (file && was ? isCarriedOver(test, file, was, sides) : takesHeir(test));
    if (!isSkipped && (isIntact(test, sides) || livesOn())) continue;
    const isEdited = file
      ? isSkipped || !was || !edits.stillHas(was.join("\n"))
      : edits.files.some(({ status }) => status === "deleted");
    if (isEdited) changed.push(shown(test, isSkipped ? "is now skipped" : "was removed", sides));
    else if (test.status === "passed") vanished.push(test);
  }
  return { changed, vanished };
}

/** Emptied of what it asserted, a test passes as before and guards nothing. */
function hollowed(sides: Sides): ChangedTest[] {
  const { edits, old } = sides;
  return edits.files
    .filter((file) => countAssertions(removedLines([file])) > 0)
    .flatMap((changed) => {
      const { file, before, after } = changed;
      const { titles, isAll } = editedTitles(changed);
      return old.filter((test) => {
        if (test.file !== file || (isAll && !hasTitleIn(titles, test))) return false;
        const [was = [], is = []] = [before, after].map((text) => sourcesOfTest(text, titleOf(test)).flat());
        const hasFewer = is.length > 0 && countAssertions(is) < countAssertions(was);
        return hasFewer && dropsValues(was, `${is.join("\n")}\n${edits.addedText}`);
      });
    })
    .map((test) => shown(test, "lost assertions", sides));
}

/** With no report, only the text can show that a test was dropped or skipped. */
function weakenedByText({ edits }: Sides): ChangedTest[] {
  return edits.files
    .filter(
      (file) => skipsOldTests(file) || (mayWeakenTests(file) && dropsValues(removedLines([file]), edits.addedText)),
    )
    .map((file) => shownWhole([file], "were edited, and no report shows which still run"));
}

/** The rows of one table share its source, and the first reason says most. */
function withRowsJoined(tests: ChangedTest[]): ChangedTest[] {
  const tables = new Map<string, { first: ChangedTest; names: Set<string> }>();
  for (const test of tests) {
    const key = `${test.file}\n${test.was || test.name}`;
    const table = tables.get(key) ?? { first: test, names: new Set() };
    tables.set(key, table);
    table.names.add(test.name);
  }
  return [...tables.values()].map(({ first, names }) => {
    // Go reports a test beside its subtests.
    const rows = [...names].filter((name) => ![...names].some((other) => other.startsWith(`${name}/`)));
    return rows.length > 1 ? { ...first, name: `${first.name} (1 of ${rows.length} such cases)` } : first;
  });
}

export async function followOldTests(edits: TestEdits, baseline: Baseline, trials: Trials): Promise<OldTests> {
  const [before, now] = [testsOf(baseline.results), testsOf(trials.run.results)];
  const gained = testsWith("passed", trials.run.results).filter(({ id }) => !before.has(id));
  const sides = { edits, old: [...before.values()], now, gained };
  const failures = await failuresAsTheyWere(edits, baseline, trials);
  const failed = new Set(failures.map(({ id }) => id));
  const missing = sides.old.filter(
    ({ id, status }) => status !== "skipped" && (now.get(id)?.status ?? "skipped") === "skipped" && !failed.has(id),
  );
  const { changed, vanished } = followMissing(missing, sides);
  const all = [
    ...failures.flatMap((failure) => testsBehind(failure, sides)),
    ...changed,
    ...hollowed(sides),
    ...(before.size === 0 && failures.length === 0 ? weakenedByText(sides) : []),
  ];
  return { changed: withRowsJoined(all), vanished, fail: failures.length > 0 };
}
