// How much a change that breaks no check has been proved.
import { cannotRun, failAnew, isRunnable, neverRan } from "./blind-spots.js";
import { type ChangedFile, isSource } from "./change.js";
import { editedDoctests } from "./doctests.js";
import { type HunkTrials, tryHunks } from "./hunks.js";
import { followOldTests } from "./old-tests.js";
import { type Dependence, findProvingTests } from "./proving-tests.js";
import { gapsIn, isOnlyTypes, nameOf, type Place, placesIn, unreached } from "./reach.js";
import { filesOf, testsOf } from "./reports.js";
import { TestEdits } from "./test-edits.js";
import { Trials } from "./trials.js";
import type { Baseline, CheckContext, Proof } from "./types.js";
import { describeStandIns, some } from "./verdict-text.js";
import type { Verified } from "./verify.js";

/** Settings for git and editors, which no test could reach. */
const HOUSEKEEPING =
  /(^|\/)\.(gitignore|editorconfig|mailmap|git-blame-ignore-revs)$|^\.github\/(ISSUE_TEMPLATE\/|FUNDING\.yml$)/;
/** Enough to show the kind, as all of a project's tests may have stopped running. */
const SHOWN_VANISHED = 2;

const loadedBy = ({ run }: Trials): Set<string> =>
  new Set(
    run.results.flatMap(
      ({ report }) => (report?.tests.every(({ status }) => status !== "failed") && report.loaded) || [],
    ),
  );

/** A change to tests alone may be to a file that no check runs. */
async function unreachedTests(edits: TestEdits, trials: Trials): Promise<string[]> {
  const seen = new Set([...loadedBy(trials), ...filesOf(testsOf(trials.run.results).values())]);
  const open = edits.files.filter((changed) => isRunnable(changed) && !seen.has(changed.file) && changed.after.trim());
  return (
    await unreached(
      open.map((changed) => ({ changed })),
      trials,
    )
  ).map(nameOf);
}

/** The files of a proven change that no test loads. */
async function unloadedFiles(
  main: ChangedFile[],
  places: Place[],
  shown: Set<ChangedFile>,
  trials: Trials,
): Promise<string[]> {
  const loaded = loadedBy(trials);
  const open = main.filter((file) => file.kind === "code" && !loaded.has(file.file) && !shown.has(file));
  // Loading a file is enough here, and breaking it shows that for all but compiled code.
  const whole = open.flatMap((changed): Place[] => {
    const own = places.filter((place) => place.changed === changed);
    if (own.length === 0 || isOnlyTypes(changed, own)) return [];
    return /\.(go|rs|java)$/.test(changed.file)
      ? own
      : [{ changed, mustRun: own.some(({ site }) => site?.kind === "inner") }];
  });
  return [...new Set((await unreached(whole, trials, { wholeFiles: true })).map(({ changed }) => changed.file))];
}

interface Reach {
  /** They leave the change unverified. */
  missed: string[];
  /** Statements that no test executes, in a proven change's functions that tests do run. */
  branches?: string[];
}

/**
 * A proven change needs each of its code files loaded, and some changed statement executed in each changed function.
 * Any other needs every changed statement executed.
 */
async function reachOfCode(
  sources: ChangedFile[],
  places: Place[],
  { tests, ran }: Dependence,
  hunks: HunkTrials | undefined,
  trials: Trials,
): Promise<Reach> {
  const main = sources.filter(({ kind }) => kind !== "side");
  const due = main.length > 0 ? places.filter(({ changed }) => main.includes(changed)) : places;
  if (tests.length === 0) return { missed: (await unreached(due, trials)).map(nameOf) };
  const isOneFile = sources.length === 1;
  // The proving test can have noticed nothing else.
  if (isOneFile && due.length === 1 && main[0]?.hunks.length === 1) return { missed: [] };

  const gaps = await gapsIn(main.length > 0 ? due : [], ran, filesOf(tests), trials);
  if (gaps.functions.length > 0) return { missed: gaps.functions.map(nameOf) };
  const shown = new Set([...(hunks?.noticed ?? []), ...gaps.ran.map(({ changed }) => changed)]);
  return {
    missed: isOneFile ? [] : await unloadedFiles(main, due, shown, trials),
    branches: gaps.statements.map(nameOf),
  };
}

function reasonFor(
  { level, changes, provingTests }: Omit<Proof, "reason">,
  doubts: string[],
  isNoticed: boolean,
): string {
  if (level === "unverified")
    return `${[...new Set(doubts)].slice(0, 3).join("; ")}.`.replace(
      /^(the|no|a|tests) /,
      (word) => word[0]?.toUpperCase() + word.slice(1),
    );
  if (level === "proven") {
    const [count, one] = [provingTests.length, provingTests.length === 1];
    return `${count} test${one ? " fails" : "s fail"} without the source change and pass${one ? "es" : ""} with it.`;
  }
  if (changes === "docs")
    return "Only documentation, comments, layout or settings for git and editors changed, and no check newly fails.";
  if (changes === "tests") return "Only tests changed, and no check newly fails.";
  return isNoticed
    ? "The checks reach the changed code and nothing newly fails, but no test was seen to fail without the change."
    : "The checks reach the changed code and nothing newly fails, but no test depends on the change.";
}

async function examine(change: ChangedFile[], verified: Verified, baseline: Baseline, trials: Trials): Promise<Proof> {
  const sources = change.filter((changed) => isSource(changed) && !HOUSEKEEPING.test(changed.file));
  const edits = new TestEdits(change);
  const changes = sources.length > 0 ? "code" : edits.files.length > 0 ? "tests" : "docs";
  const doubts = [...verified.doubts];
  if (changes !== "docs" && !trials.hasTests && doubts.length === 0) doubts.push("the project has no tests to run");
  const canTry = trials.hasTests && changes !== "docs";

  const old = await followOldTests(edits, baseline, trials);
  const examples = editedDoctests(change, baseline);
  const listed = (problem: string, names: string[], most?: number): string[] =>
    names.length > 0 ? [`${problem} ${some(names, most)}`] : [];
  const { names, cause } = await neverRan(edits, baseline, trials);
  const mendable = [
    ...listed("a new test never ran:", names).map((problem) => (cause ? `${problem} (${cause})` : problem)),
    ...listed(
      "tests that passed no longer run:",
      old.vanished.map(({ id }) => id),
      SHOWN_VANISHED,
    ),
  ];

  const places = canTry ? await placesIn(sources, trials) : [];
  const dependence: Dependence =
    canTry && changes === "code"
      ? await findProvingTests(change, places, edits, baseline, verified, trials)
      : { tests: [], isNoticed: false, ran: [] };
  const isProven = dependence.tests.length > 0;
  doubts.push(
    ...mendable,
    ...(await cannotRun(change, trials, isProven ? baseline : undefined)),
    ...listed("the change bears on tests that still fail:", failAnew(edits, baseline, trials)),
  );
  let reach: Reach = { missed: [] };
  const hunks = isProven ? await tryHunks(change, trials.choose(filesOf(dependence.tests)), trials) : undefined;
  if (canTry && doubts.length === 0) {
    reach =
      changes === "code"
        ? await reachOfCode(sources, places, dependence, hunks, trials)
        : { missed: await unreachedTests(edits, trials) };
    doubts.push(...listed("no passing test reaches", reach.missed));
    // Its author is not asked for a test otherwise.
    if (isProven) mendable.push(...doubts);
    if (changes === "code" && !isProven && !old.fail && sources.every(({ status }) => status === "deleted"))
      doubts.push("the change only removes files, and no test shows that nothing needed them");
  }

  const unreachedFiles = [...new Set(reach.missed.map((place) => place.replace(/:\d+$/, "")))];
  const isNoticed = dependence.isNoticed || old.fail;
  const proof: Omit<Proof, "reason"> = {
    level: doubts.length > 0 ? "unverified" : isProven ? "proven" : "checked",
    changes,
    provingTests: dependence.tests.map(({ id }) => id),
    changedTests: [...old.changed, ...examples],
    unnoticed: hunks?.unnoticed ?? [],
    untried: hunks?.untried ?? 0,
    lacksTest:
      canTry &&
      !isNoticed &&
      verified.doubts.length === 0 &&
      sources.some(({ kind, status }) => kind !== "side" && status !== "deleted"),
    mendable,
    ...(unreachedFiles.length > 0 && doubts.length === 1 && { unreached: unreachedFiles }),
  };
  const notes = [
    ...listed("No test executes", reach.branches ?? []).map((note) => `${note}.`),
    ...(dependence.switchFile
      ? [`${dependence.switchFile} was left changed, as the tests are skipped without it.`]
      : []),
    ...describeStandIns(trials.run.results),
  ];
  return { ...proof, reason: [reasonFor(proof, doubts, isNoticed), ...notes].join(" ") };
}

/** The working tree must be the one that was verified, and is left so. */
export async function prove(
  change: ChangedFile[],
  verified: Verified,
  baseline: Baseline,
  context: CheckContext,
): Promise<Proof> {
  const trials = await Trials.open(context, baseline.tree, verified.run);
  const proof = await examine(change, verified, baseline, trials);
  await trials.close();
  return proof;
}
