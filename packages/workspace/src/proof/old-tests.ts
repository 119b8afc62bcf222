// What became of the tests that were there before the change.
import { surplus } from "../checks/failures.js";
import { hasInlineTests } from "../checks/inline-tests.js";
import type { TestResult } from "../runners/report.js";
import { type ChangedFile, isSource, touchesTests, withTestsOf } from "./change.js";
import type { Failure } from "./compare.js";
import { filesOf, testsOf, testsWith, titleOf } from "./reports.js";
import { countAssertions, mayWeakenTests, shortened, sourceOfTest, valuesIn } from "./test-source.js";
import type { Trials } from "./trials.js";
import type { Baseline, ChangedTest } from "./types.js";

interface OldTests {
  changed: ChangedTest[];
  /** They passed, no longer run, and were not edited. */
  vanished: TestResult[];
  /** Some fail on the new code. */
  noticeChange: boolean;
}

const squeezed = (text: string): string => text.replaceAll(/[\s;,]/g, "").replaceAll(/["`]/g, "'");
const firstLines = (message = ""): string => message.trim().replaceAll(/\s+/g, " ").slice(0, 200);

/** Runs the edited and removed test files, as they were, on the new code. */
async function failuresAsTheyWere(change: ChangedFile[], baseline: Baseline, trials: Trials): Promise<Failure[]> {
  const edited = change.filter((file) => touchesTests(file) && mayWeakenTests(file));
  if (edited.length === 0) return [];
  const files = edited.map(({ file }) => file);
  const mixed = change.filter((file) => hasInlineTests(file.file) && file.kind !== "test" && touchesTests(file));
  const trial = await trials.try(
    {
      undo: change.filter(({ kind }) => kind === "test").map(({ file }) => file),
      write: Object.fromEntries(mixed.map(({ file, before, after }) => [file, withTestsOf(after, before)])),
    },
    { only: trials.choose(files, baseline.results) },
  );
  return trial.fresh;
}

export async function followOldTests(change: ChangedFile[], baseline: Baseline, trials: Trials): Promise<OldTests> {
  const [old, now] = [testsOf(baseline.results), testsOf(trials.run.results)];
  const testFiles = change.filter(touchesTests);
  const gained = testsWith("passed", trials.run.results).filter(({ id }) => !old.has(id));
  const addedText = testFiles.flatMap(({ testHunks }) => testHunks.flatMap(({ added }) => added)).join("\n");
  const newText = squeezed(testFiles.map(({ after }) => after).join("\n"));

  /** A report may name a compiled copy, or no file at all. */
  const locate = (test: TestResult): { file?: ChangedFile; source?: string[] } => {
    const own = change.find(({ file }) => file === test.file);
    const stem = (file = ""): string => file.replace(/^.*\/|\.\w+$/g, "");
    const others = testFiles.filter(({ file }) => !test.file || stem(file) === stem(test.file) || hasInlineTests(file));
    const found = [...(own ? [own] : []), ...others]
      .map((file) => ({ file, source: sourceOfTest(file.before, titleOf(test)) }))
      .find(({ source }) => source);
    return found ?? { file: own };
  };
  const stillPasses = (test: TestResult): boolean =>
    now.get(test.id)?.status === "passed" ||
    (!now.has(test.id) && gained.some(({ name }) => titleOf({ name }) === titleOf(test)));
  const isUnedited = (source?: string[]): boolean => Boolean(source && newText.includes(squeezed(source.join("\n"))));

  const changed = new Map<string, ChangedTest>();
  const show = (test: TestResult, why: string): void => {
    const { file, source = [] } = locate(test);
    const shown = { file: file?.file ?? test.file ?? "", name: test.name, why, was: shortened(source) };
    // The rows of one table share its source.
    const key = `${shown.file}\n${shown.was || shown.name}`;
    if (!changed.has(key)) changed.set(key, shown);
  };

  const failures = await failuresAsTheyWere(change, baseline, trials);
  const failedIds = new Set(failures.map(({ id }) => id));
  for (const { id, file, message } of failures) {
    const test = old.get(id);
    const why = `fails on the new code: ${firstLines(message ?? id)}`;
    if (test) {
      show(test, why);
      continue;
    }
    // The file no longer loads, as after a rename. Its tests that stand unedited and pass were only moved.
    const isInside = (each: TestResult): boolean =>
      !file || each.file === file || Boolean(each.file?.startsWith(`${file}/`));
    const inside = [...old.values()].filter(isInside);
    const edited = inside.filter((each) => {
      const { file: holder, source } = locate(each);
      return holder && source && !(stillPasses(each) && isUnedited(source));
    });
    for (const each of edited) show(each, why);
    const holders = testFiles.filter((each) => mayWeakenTests(each) && each.status !== "added");
    const removed = holders.flatMap(({ testHunks }) => testHunks.flatMap((hunk) => hunk.removed));
    const editsValues = surplus(
      valuesIn(removed.filter((line) => !/\b(import|require|from)\b/.test(line)).join("\n")),
      valuesIn(addedText),
    );
    if (edited.length === 0 && (inside.length === 0 || editsValues.length > 0)) {
      const files = holders.map((holder) => holder.file).join(", ");
      changed.set(id, { file: files, name: "its tests", why, was: shortened(removed) });
    }
  }

  /** Its values are all still there, in lines that the change added or left in place. */
  const isCarriedOver = (test: TestResult, file: ChangedFile, source: string[]): boolean => {
    const body = squeezed(source.join("\n").replace(titleOf(test), "\0").split("\0")[1] ?? "");
    const hasHeir = gained.length > 0;
    if (hasHeir && body.length > 8 && newText.includes(body)) return true;
    const values = valuesIn(source.join("\n")).filter((value) => value !== titleOf(test));
    const isRemoved = !squeezed(file.after).includes(body);
    const lineWise = file.testHunks.some(({ removed }) => removed.includes(source[0] ?? ""));
    return (
      isRemoved && lineWise && values.length > 0 && surplus([...new Set(values)], valuesIn(addedText)).length === 0
    );
  };
  const missing = [...old.values()].filter(
    (test) =>
      test.status !== "skipped" && (now.get(test.id)?.status ?? "skipped") === "skipped" && !failedIds.has(test.id),
  );
  const vanished: TestResult[] = [];
  const heirsLeft = new Map(filesOf(gained).map((file) => [file, gained.filter((test) => test.file === file).length]));
  for (const test of missing) {
    const { file, source } = locate(test);
    const isSkipped = now.has(test.id);
    if (!isSkipped && stillPasses(test) && (!source || isUnedited(source))) continue;
    const heirs = heirsLeft.get(test.file ?? "") ?? (test.file ? 0 : gained.length);
    // A name that is worked out, or holds a line number, changes by itself.
    if (!isSkipped && !source && heirs > 0) heirsLeft.set(test.file ?? "", heirs - 1);
    else if (!isSkipped && file && source && isCarriedOver(test, file, source)) continue;
    else if (file && (isSkipped || !source || !isUnedited(source)))
      show(test, isSkipped ? "is now skipped" : "was removed");
    else if (!file && testFiles.some(({ status }) => status === "deleted")) show(test, "was removed");
    else if (test.status === "passed") vanished.push(test);
  }
  // Emptied of what it asserted, a test passes as before and guards nothing.
  for (const test of old.values()) {
    const file = testFiles.find(
      (each) => each.file === test.file && each.testHunks.some(({ removed }) => countAssertions(removed) > 0),
    );
    const [was, is] = [file?.before, file?.after].map((text) => text && sourceOfTest(text, titleOf(test)));
    if (!was || !is || countAssertions(is) >= countAssertions(was)) continue;
    const kept = valuesIn(`${is.join("\n")}\n${addedText}`);
    if (valuesIn(was.join("\n")).some((value) => !kept.includes(value))) show(test, "lost assertions");
  }
  if (old.size === 0) {
    for (const { file, testHunks } of testFiles.filter(mayWeakenTests)) {
      const [removed, added] = [testHunks.flatMap((hunk) => hunk.removed), testHunks.flatMap((hunk) => hunk.added)];
      const dropsValues = surplus([...new Set(valuesIn(removed.join("\n")))], valuesIn(addedText)).length > 0;
      if (changed.size === 0 && (dropsValues || added.some((line) => /\b(skip|only|ignore|disabled)\b/i.test(line))))
        changed.set(file, {
          file,
          name: "its tests",
          why: "were edited, and no report shows which still run",
          was: shortened(removed),
        });
    }
  }
  return { changed: [...changed.values()], vanished, noticeChange: failures.length > 0 && change.some(isSource) };
}
