import { availableParallelism } from "node:os";
import type { Snapshot } from "../git/tree.js";
import { type ChangedFile, isSource } from "./change.js";
import type { HeadStart } from "./head-start.js";
import { asTheyWere } from "./old-tests.js";
import { newFunctionsNamedIn, undoing } from "./proving-tests.js";
import { likelyTests, placesIn, probed } from "./reach.js";
import { TestEdits } from "./test-edits.js";
import { mayWeakenTests, titlesIn } from "./test-source.js";
import { Trials } from "./trials.js";
import type { Baseline, CheckContext } from "./types.js";

const DEPENDENCIES = /(^|\/)(pyproject\.toml|[^/]*requirements[^/]*\.txt|\w+\.lock)$/;

/** Guesses from the diff and the baseline which trials proof will ask for. A wrong guess costs only CPU time. */
export async function startLikelyTrials(
  change: ChangedFile[],
  tree: Snapshot,
  baseline: Baseline,
  context: CheckContext,
  headStart: HeadStart,
): Promise<void> {
  // A runner must not start before the packages that the change asks for are installed.
  if (availableParallelism() < 2 || change.some(({ file }) => DEPENDENCIES.test(file))) return;
  const trials = await Trials.open(context, baseline.tree, { ...baseline, tree }, headStart);
  const edits = new TestEdits(change);
  const names = (files: ChangedFile[]): string[] => files.map(({ file }) => file);
  const weakened = edits.files.filter(mayWeakenTests);
  if (weakened.length > 0) trials.startAhead(asTheyWere(edits), { only: trials.choose(names(weakened)) }, change);
  if (!change.some(isSource)) return;

  const edited = edits.files.filter(({ status }) => status !== "deleted");
  const withTests = edited.filter(({ after }) => titlesIn(after.split("\n")).length > 0);
  const only = trials.choose(names(edited), baseline.results, names(withTests));
  const undone = change.filter(({ kind }) => kind !== "test" && kind !== "side");
  if (edited.length > 0) trials.startAhead(undoing(undone), { only }, change);

  const places = await placesIn(change.filter(isSource), trials);
  if (!places.some(({ site }) => site)) return;
  const probes = { write: probed(places, headStart.marks) };
  const hunks = edited.flatMap(({ testHunks }) => testHunks);
  const onlyRewords = hunks.every(({ added, removed }) => removed.length > 0 && titlesIn(added).length === 0);
  if (newFunctionsNamedIn(edits.addedText, places).length > 0)
    trials.startAhead(probes, { only, withUnreported: true }, change);
  else if (onlyRewords)
    trials.startAhead(probes, { only: await likelyTests(places, trials), withUnreported: true }, change);
}
