// How much a change that breaks no check has been proved.
import { type ChangedFile, isCodeFile, isSource, touchesTests } from "./change.js";
import { NEEDS } from "./compare.js";
import { type HunkTrials, tryHunks } from "./hunks.js";
import { followOldTests } from "./old-tests.js";
import { type Dependence, findProvingTests } from "./proving-tests.js";
import { nameOf, placesIn, unreached } from "./reach.js";
import { filesOf, hasWords, loadErrorsOf, testsOf, testsWith } from "./reports.js";
import { titlesIn } from "./test-source.js";
import { Trials } from "./trials.js";
import type { Baseline, CheckContext, Proof } from "./types.js";
import { some } from "./verdict-text.js";
import type { Verified } from "./verify.js";

const NOT_FOR_RUNNING = /(^|\/)(_*fixtures?_*|testdata|_*snapshots_*)\/|\.test-d\./;

/** Tests that the change declares and no report shows as run. */
async function newTestsThatNeverRan(change: ChangedFile[], trials: Trials): Promise<string[]> {
  const ran = [...testsOf(trials.run.results).values()].filter(({ status }) => status !== "skipped");
  const stem = (file = ""): string => file.replace(/^.*\/|\.\w+$/g, "");
  const missing: string[] = [];
  for (const changed of change.filter(({ file }) => isCodeFile(file) && !NOT_FOR_RUNNING.test(file))) {
    const { file, testHunks, before } = changed;
    const old = titlesIn(before.split("\n")).filter(Boolean);
    const titles = titlesIn(testHunks.flatMap(({ added }) => added)).filter((title) => !old.includes(title));
    const own = ran.filter((test) => test.file === file);
    // A report may name a compiled copy or the class that inherits the test, or no file at all.
    const others = ran.filter((test) => !test.file || stem(test.file) === stem(file) || /\.(py|rs)$/.test(file));
    const pool = own.length > 0 ? own : others;
    const unseen = titles.filter((title) => !pool.some(({ name }) => title === "" || hasWords(name, title)));
    if (unseen.length === 0) continue;
    if (own.length === 0 && trials.hasUnreportedTests && (await unreached([{ changed }], trials)).length === 0)
      continue;
    missing.push(...unseen.map((title) => (title ? `${file} > ${title}` : file)));
  }
  return missing;
}

/** Tests that bear on the change, and failed before it for a reason outside the code. */
async function testsThatCannotRun(sources: ChangedFile[], { context, run }: Trials): Promise<string[]> {
  const blocked = [
    ...testsWith("failed", run.results).flatMap(({ id, file, needs }) =>
      needs ? [{ file, why: `${id} needs ${NEEDS[needs]}` }] : [],
    ),
    ...loadErrorsOf(run.results).map(({ file, needs }) => ({
      file,
      why: `${file ?? "a test file"} ${needs ? `needs ${NEEDS[needs]}` : "does not load"}`,
    })),
  ];
  if (blocked.length === 0 || sources.length === 0) return [];
  const affected = await context.code?.affectedTests(sources.map(({ file }) => file));
  const bears = (file?: string): boolean =>
    !file || !affected?.length || affected.some((test) => test.startsWith(file));
  return blocked.filter(({ file }) => bears(file)).map(({ why }) => why);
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
  const loaded = new Set(
    trials.run.results.flatMap(({ report, exitCode }) => (exitCode === 0 && report?.loaded) || []),
  );
  const open = main.filter(
    (file) =>
      file.kind === "code" &&
      !loaded.has(file.file) &&
      !hunks?.noticed.has(file) &&
      !ran.some(({ changed }) => changed === file),
  );
  const places = await placesIn(open, trials);
  // Loading a file is enough here, and breaking it shows that for all but compiled code.
  const whole = [...new Set(places.map(({ changed }) => changed))].flatMap((changed) =>
    /\.(go|rs|java)$/.test(changed.file) ? places.filter((place) => place.changed === changed) : [{ changed }],
  );
  return [...new Set((await unreached(whole, trials, { wholeFiles: true })).map(({ changed }) => changed.file))];
}

function reasonFor(
  { level, changes, provingTests }: Omit<Proof, "reason">,
  doubts: string[],
  isNoticed: boolean,
): string {
  if (level === "unverified")
    return `${doubts.slice(0, 3).join("; ")}.`.replace(
      /^(the|no|a|new|tests?) /,
      (word) => word[0]?.toUpperCase() + word.slice(1),
    );
  if (level === "proven") {
    const [count, one] = [provingTests.length, provingTests.length === 1];
    return `${count} test${one ? " fails" : "s fail"} without the source change and pass${one ? "es" : ""} with it.`;
  }
  if (changes === "docs") return "Only documentation, comments or layout changed, and no check newly fails.";
  if (changes === "tests") return "Only tests changed, and no check newly fails.";
  return isNoticed
    ? "The checks reach the changed code and nothing newly fails, but no report names a test that needs the change to pass."
    : "The checks reach the changed code and nothing newly fails, but no test depends on the change.";
}

async function examine(change: ChangedFile[], verified: Verified, baseline: Baseline, trials: Trials): Promise<Proof> {
  const sources = change.filter(isSource);
  const changes = sources.length > 0 ? "code" : change.some(touchesTests) ? "tests" : "docs";
  const doubts = [...verified.doubts];
  if (changes !== "docs" && !trials.hasTests && doubts.length === 0) doubts.push("the project has no tests to run");
  const canTry = trials.hasTests && changes !== "docs";

  const old = await followOldTests(change, baseline, trials);
  const neverRan = await newTestsThatNeverRan(change, trials);
  const mendable = [
    ...(neverRan.length > 0 ? [`a new test never ran: ${some(neverRan)}`] : []),
    ...(old.vanished.length > 0 ? [`tests that passed no longer run: ${some(old.vanished.map(({ id }) => id))}`] : []),
  ];
  doubts.push(...mendable, ...(await testsThatCannotRun(sources, trials)));

  const dependence: Dependence =
    canTry && changes === "code"
      ? await findProvingTests(change, baseline, verified, trials)
      : { tests: [], isNoticed: false, ran: [] };
  const isProven = dependence.tests.length > 0;
  const hunks = isProven ? await tryHunks(change, trials.choose(filesOf(dependence.tests)), trials) : undefined;
  if (canTry && changes === "code" && doubts.length === 0) {
    const places = await unreachedCode(sources, dependence, hunks, trials);
    if (places.length > 0) doubts.push(`no passing test reaches ${some(places)}`);
    else if (!isProven && !old.noticeChange && sources.every(({ status }) => status === "deleted"))
      doubts.push("the change only removes files, and no test shows that nothing needed them");
  }

  const isNoticed = dependence.isNoticed || old.noticeChange;
  const proof: Omit<Proof, "reason"> = {
    level: doubts.length > 0 ? "unverified" : isProven ? "proven" : "checked",
    changes,
    provingTests: dependence.tests.map(({ id }) => id),
    changedTests: old.changed,
    unnoticed: hunks?.unnoticed ?? [],
    untried: hunks?.untried ?? 0,
    lacksTest:
      canTry &&
      !isNoticed &&
      verified.doubts.length === 0 &&
      sources.some(({ kind, status }) => kind !== "side" && status !== "deleted"),
    mendable,
  };
  return { ...proof, reason: reasonFor(proof, doubts, isNoticed) };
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
