import { hasInlineTests } from "../checks/inline-tests.js";
import type { TestResult } from "../runners/report.js";
import { assertionReader, codeOf } from "./assertions.js";
import { type ChangedFile, isSource, touchesTests, withTestsOf } from "./change.js";
import { failsWithTraps, type Place, runProbed } from "./reach.js";
import { onlyFollow, type Renames, renamed, renamesIn, wordsIn } from "./renames.js";
import { filesOf, hasTitleIn, testsOf, testsWith } from "./reports.js";
import type { TestEdits } from "./test-edits.js";
import { editedTitles } from "./test-source.js";
import type { Alteration, Choice, Trials } from "./trials.js";
import type { Baseline, Verdict } from "./types.js";

export interface Dependence {
  /** They fail without the source change, and pass with it. */
  tests: TestResult[];
  /** Something fails without it, though no report may say what. */
  isNoticed: boolean;
  /** Places that those tests were seen to execute. */
  ran: Place[];
  /** The one source file that was not undone, because it turns those tests on. */
  switchFile?: string;
}

const NONE: Dependence = { tests: [], isNoticed: false, ran: [] };

const READS_TEXT = /read_?(file|text|to_?string|string)|getsource|\bopen\(|include_str|\?raw\b/i;

/** A failure that shows an assertion, however unusual its text. */
const FAILED_ASSERTION = /\bAssertion|ERR_ASSERTION/;

/** How a string names a function, as for a mock. A word in a title or in sample text does not. */
const NAME_IN_STRING = /(?<=["'`:])[\w$]+(?=["'`])|(?<=\.)[\w$]+/g;

/** Where the functions start that the change adds and `text` names. */
function newFunctionsNamedIn(text: string, places: Place[]): Place[] {
  const words = new Set([...wordsIn(codeOf(text)), ...(text.match(NAME_IN_STRING) ?? [])]);
  return places.filter(
    ({ changed, site }) => site?.declares && words.has(site.declares) && !wordsIn(changed.before).has(site.declares),
  );
}

/** The file that gives tests a new name to decide by whether they run, as in `hasBlob ? describe : describe.skip`. */
function switchAmong(files: ChangedFile[], testText: string): ChangedFile | undefined {
  const conditions = testText.split("\n").filter((line) => /\b(if|unless)\b|skip/i.test(line));
  const words = [...wordsIn(codeOf(conditions.join("\n")))];
  const scored = files.map((file) => {
    const [before, after] = [wordsIn(codeOf(file.before)), wordsIn(codeOf(file.after))];
    const size = file.hunks.reduce((sum, { added }) => sum + added.length, 0);
    return { file, size, score: words.filter((word) => after.has(word) && !before.has(word)).length };
  });
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || a.size - b.size)[0]?.file;
}

/** Undoes the code in these files. It keeps its new names, and the tests that stand among it. */
function undoing(files: ChangedFile[], renames: Renames): Alteration {
  const write: Record<string, string> = {};
  for (const changed of files.filter(({ status }) => status === "edited")) {
    const { file, before, after } = changed;
    const code = renamed(before, renames);
    if (hasInlineTests(file) && touchesTests(changed)) write[file] = withTestsOf(code, after);
    else if (code !== before) write[file] = code;
  }
  return { undo: files.map(({ file }) => file).filter((file) => !Object.hasOwn(write, file)), write };
}

/** Runs the new, edited and mended tests without the source change. */
export async function findProvingTests(
  change: ChangedFile[],
  places: Place[],
  edits: TestEdits,
  baseline: Baseline,
  { flaky, changedChecks }: Verdict,
  trials: Trials,
): Promise<Dependence> {
  const { results } = trials.run;
  const old = testsOf(baseline.results);
  const passing = testsWith("passed", results).filter(({ id }) => !flaky.includes(id));
  const edited = edits.files.filter(({ status }) => status !== "deleted").map(({ file }) => file);
  const wasFailing = baseline.results.some(({ exitCode }) => exitCode !== 0);
  const mended = wasFailing ? passing.filter(({ id }) => (old.get(id)?.status ?? "failed") === "failed") : [];
  if (edited.length + mended.length === 0) {
    const failing = (run: typeof results): number => run.filter(({ exitCode }) => exitCode !== 0).length;
    return { ...NONE, isNoticed: failing(baseline.results) > failing(results) };
  }

  // Tests that fail only because their old script or settings cannot find them prove nothing.
  const undone = change.filter(
    ({ kind, file }) => kind !== "test" && kind !== "side" && !changedChecks.some((note) => note.startsWith(file)),
  );
  if (undone.length === 0) return NONE;
  const only = trials.choose([...new Set([...edited, ...filesOf(mended)])]);
  const isNewOrMended = ({ id }: TestResult): boolean => old.get(id)?.status !== "passed";
  // An old test in an unedited file passed on that code before. Unless a fixture changed, it fails there only by chance.
  const testFiles = filesOf(passing);
  const editsFixtures = edited.some((file) => !testFiles.includes(file));
  const isCandidate = (test: TestResult): boolean =>
    isNewOrMended(test) || editsFixtures || edited.includes(test.file ?? "");
  const renames = renamesIn(change.filter(isSource), edits);
  const isMove = onlyFollow(edits, renames);
  const named = newFunctionsNamedIn(edits.addedText, places);
  const toRun = named.length > 0 ? named : places.filter(({ site }) => site?.kind === "inner");
  // A test may only look that a new function exists, mock it, or search the source's text.
  const mayNotRunIt = toRun.length > 0 && (named.length > 0 || READS_TEXT.test(edits.addedText));
  const asserts = assertionReader(edits, new Set(named.flatMap(({ site }) => site?.declares ?? [])), trials);

  const among = async (chosen: TestResult[], choice: Choice, kept?: ChangedFile): Promise<Dependence> => {
    const without = await trials.try(
      undoing(
        undone.filter((file) => file !== kept),
        renames,
      ),
      choice,
    );
    const there = testsOf(without.results);
    // New tests may exist only once the code does, as behind a check for a feature.
    const isLeftOut = (test: TestResult): boolean => isNewOrMended(test) && there.get(test.id)?.status !== "passed";
    if (without.fresh.length === 0) return { ...NONE, isNoticed: chosen.some(isLeftOut) };

    const failing = chosen.filter((test) => isCandidate(test) && there.get(test.id)?.status === "failed");
    // A test that only fails to load may import the new code and never call it.
    // With half a change undone, it may also be that the halves do not fit.
    const unloaded = kept ? [] : chosen.filter((test) => isCandidate(test) && !there.has(test.id));
    const missing = isMove ? unloaded.filter((test) => mended.includes(test)) : unloaded;
    const surest = failing.length > 0 ? failing : missing.filter(isNewOrMended);
    const touched = surest.length > 0 ? surest : missing.filter((test) => edits.touches(test));
    const likeliest = touched.length > 0 ? touched : missing;
    if (likeliest.length === 0) return { ...NONE, isNoticed: true };
    // With no assertion, a test shows only that the old code crashed, not that the new code is right.
    const suspects: TestResult[] = [];
    for (const test of likeliest) {
      // `assert(f)` fails for want of a new name too.
      const hasAsserted = named.length === 0 && FAILED_ASSERTION.test(there.get(test.id)?.message ?? "");
      if (hasAsserted || (await asserts(test))) suspects.push(test);
    }
    if (suspects.length === 0) return NONE;

    // Beside others that pass, a failing test shows that the chosen files can run alone. Single tests never do.
    const ranAll = (!choice.only && !choice.names) || passing.every(({ id }) => there.has(id));
    const runsAlone = ranAll || (!choice.names && chosen.some(({ id }) => there.get(id)?.status === "passed"));
    if (failing.length > 0 && runsAlone && !mayNotRunIt) return { tests: suspects, isNoticed: true, ran: [] };

    const { results: probedResults, ran } = await runProbed(places, trials, choice);
    const passesAlone = testsOf(probedResults);
    const tests = suspects.filter(({ id }) => passesAlone.get(id)?.status === "passed");
    const mustBeSeen = failing.length > 0 ? mayNotRunIt : toRun.length > 0;
    const isCalled = !mustBeSeen || toRun.some((place) => ran.includes(place));
    const isProven = tests.length > 0 && (isCalled || (await failsWithTraps(toRun, trials, choice)));
    return { tests: isProven ? tests : [], isNoticed: isProven, ran };
  };

  const chosen = passing.filter(({ file }) => !only || only.includes(file ?? ""));
  const titles = edits.files.flatMap((file) => editedTitles(file).titles);
  const written = chosen.filter((test) => isNewOrMended(test) || hasTitleIn(titles, test));
  const names = trials.namesIfQuicker(written, only);
  const quick = names && (await among(written, { only, names }));
  const found = quick?.tests.length ? quick : await among(chosen, { only });
  const mayBeSkipped = found.isNoticed && found.tests.length === 0 && undone.length > 1;
  const kept = mayBeSkipped ? switchAmong(undone, edits.addedText) : undefined;
  const switchedOn = kept && (await among(chosen.filter(isNewOrMended), { only }, kept));
  return switchedOn?.tests.length ? { ...switchedOn, switchFile: kept?.file } : found;
}
