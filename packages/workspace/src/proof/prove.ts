// How much a change that breaks no check has been proved.
import { cannotRun, failAnew, isRunnable, neverRan } from "./blind-spots.js";
import { type ChangedFile, isSource } from "./change.js";
import { editedDoctests } from "./doctests.js";
import { type HunkTrials, tryHunks } from "./hunks.js";
import { followOldTests } from "./old-tests.js";
import { type Dependence, findProvingTests } from "./proving-tests.js";
import { isOnlyTypes, nameOf, type Place, placesIn, unreached } from "./reach.js";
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

/** A proven change needs a test in each of its code files. Any other needs every changed statement executed. */
async function unreachedCode(
  sources: ChangedFile[],
  { tests, ran }: Dependence,
  hunks: HunkTrials | undefined,
  trials: Trials,
): Promise<string[]> {
  const main = sources.filter(({ kind }) => kind !== "side");
  if (tests.length === 0)
    return (await unreached(await placesIn(main.length > 0 ? main : sources, trials), trials)).map(nameOf);
  if (sources.length === 1) return [];
  const loaded = loadedBy(trials);
  const open = main.filter(
    (file) =>
      file.kind === "code" &&
      !loaded.has(file.file) &&
      !hunks?.noticed.has(file) &&
      !ran.some(({ changed }) => changed === file),
  );
  const places = await placesIn(open, trials);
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
  const { names, cause } = await neverRan(edits, trials);
  const mendable = [
    ...listed("a new test never ran:", names).map((problem) => (cause ? `${problem} (${cause})` : problem)),
    ...listed(
      "tests that passed no longer run:",
      old.vanished.map(({ id }) => id),
      SHOWN_VANISHED,
    ),
  ];

  const dependence: Dependence =
    canTry && changes === "code"
      ? await findProvingTests(change, edits, baseline, verified, trials)
      : { tests: [], isNoticed: false, ran: [] };
  const isProven = dependence.tests.length > 0;
  doubts.push(
    ...mendable,
    ...(await cannotRun(change, trials, isProven ? baseline : undefined)),
    ...listed("the change bears on tests that still fail:", failAnew(edits, baseline, trials)),
  );
  let unreachedFiles: string[] = [];
  const hunks = isProven ? await tryHunks(change, trials.choose(filesOf(dependence.tests)), trials) : undefined;
  if (canTry && doubts.length === 0) {
    const places =
      changes === "code"
        ? await unreachedCode(sources, dependence, hunks, trials)
        : await unreachedTests(edits, trials);
    doubts.push(...listed("no passing test reaches", places));
    unreachedFiles = [...new Set(places.map((place) => place.replace(/:\d+$/, "")))];
    if (changes === "code" && !isProven && !old.fail && sources.every(({ status }) => status === "deleted"))
      doubts.push("the change only removes files, and no test shows that nothing needed them");
  }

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
