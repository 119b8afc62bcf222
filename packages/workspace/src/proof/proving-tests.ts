import { hasInlineTests } from "../checks/inline-tests.js";
import type { TestResult } from "../runners/report.js";
import { type ChangedFile, isSource, touchesTests, withTestsOf } from "./change.js";
import { type Place, placesIn, runProbed } from "./reach.js";
import { filesOf, testsOf, testsWith } from "./reports.js";
import type { TestEdits } from "./test-edits.js";
import type { Trials } from "./trials.js";
import type { Baseline, Verdict } from "./types.js";

export interface Dependence {
  /** They fail without the source change, and pass with it. */
  tests: TestResult[];
  /** Something fails without it, though no report may say what. */
  isNoticed: boolean;
  /** Places that those tests were seen to execute. */
  ran: Place[];
}

const NONE: Dependence = { tests: [], isNoticed: false, ran: [] };

/** Runs the new, edited and mended tests without the source change. */
export async function findProvingTests(
  change: ChangedFile[],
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
  const mixed = undone.filter((file) => hasInlineTests(file.file) && file.status === "edited" && touchesTests(file));
  const only = trials.choose([...new Set([...edited, ...filesOf(mended)])]);
  const without = await trials.try(
    {
      undo: undone.filter((file) => !mixed.includes(file)).map(({ file }) => file),
      write: Object.fromEntries(mixed.map(({ file, before, after }) => [file, withTestsOf(before, after)])),
    },
    { only },
  );

  const there = testsOf(without.results);
  const chosen = passing.filter(({ file }) => !only || only.includes(file ?? ""));
  const isNewOrMended = ({ id }: TestResult): boolean => old.get(id)?.status !== "passed";
  // New tests may exist only once the code does, as behind a check for a feature.
  const isLeftOut = (test: TestResult): boolean => isNewOrMended(test) && there.get(test.id)?.status !== "passed";
  if (without.fresh.length === 0) return { ...NONE, isNoticed: chosen.some(isLeftOut) };

  // An old test in an unedited file passed on that code before. Unless a fixture changed, it fails there only by chance.
  const testFiles = filesOf(passing);
  const editsFixtures = edited.some((file) => !testFiles.includes(file));
  const isCandidate = (test: TestResult): boolean =>
    isNewOrMended(test) || editsFixtures || edited.includes(test.file ?? "");
  const failed = chosen.filter((test) => isCandidate(test) && there.get(test.id)?.status === "failed");
  const sources = change.filter(isSource);
  // Beside others that pass, a failing test shows that the chosen files can run alone.
  const runsAlone = !only || chosen.some(({ id }) => there.get(id)?.status === "passed");
  if (failed.length > 0 && runsAlone) return { tests: failed, isNoticed: true, ran: [] };

  // A test that only fails to load may import the new code and never call it.
  const missing = chosen.filter((test) => isCandidate(test) && !there.has(test.id));
  const likeliest = [failed, missing.filter(isNewOrMended), missing.filter((test) => edits.touches(test))];
  const suspects = likeliest.find((tests) => tests.length > 0) ?? missing;
  if (suspects.length === 0) return { ...NONE, isNoticed: true };
  const places = await placesIn(sources, trials);
  const control = await runProbed(places, trials, only);
  const passesAlone = testsOf(control.results);
  const inner = places.filter(({ site }) => site?.kind === "inner");
  const isCalled = failed.length > 0 || inner.length === 0 || inner.some((place) => control.ran.includes(place));
  const tests = suspects.filter(({ id }) => isCalled && passesAlone.get(id)?.status === "passed");
  return { tests, isNoticed: tests.length > 0, ran: control.ran };
}
