// Tests as people and models name them: in a requirement, and as evidence.
import path from "node:path";
import type { CheckResult } from "../checks/run-check.js";
import { compare, type Failure } from "./compare.js";
import { hasWords, loadErrorsOf, plainWords, testsOf, testsWith, titleOf } from "./reports.js";

const LEAVES_IT =
  /\b(ignore|leave|unrelated|never mind|(do not|don't|not to|need not|no need to) (fix|touch|worry|change|bother)|out of scope|not your|can stay|may stay|except|other than|apart from)\b/i;
/** These excuse a test unless the clause also asks to mend it. */
const PLAYS_IT_DOWN = /\b(known|flaky|already fail\w*|fail\w* already)\b/i;
/** With § for the test's title. */
const MENDS_IT =
  /(?<!(not|n't|to) )\b(fix|repair|mend)( (the|our|my|known|flaky|failing|broken|failure|test|spec|in|of))* \S*§/i;
const MENDS_THAT = /(?<!(not|n't|to|ll) )\b(fix|repair|mend) (it|them)\b(?! later)/i;
const DROPS_IT = /\b(remove|delete|drop|skip|disable|rename|move|replace)\b/i;
/** With § for a test file's path. "Fix the bug, and add a test to §" asks nothing of that file's old failures. */
const WANTS_FILE_TO_PASS =
  /\b(fix|repair|mend|failing|broken|red)( (the|all|tests?|specs?|failures?|in|of|from|file))* §|§( (is|are|now|still|to|tests?|keeps|should|must|has|been))* (fail|pass|green|red\b|broke|break)/i;
const ALL_FAILING = [
  /\b(fix|repair|mend)( (all|the|our|my|these|those|this|that))* ((failing|broken|red) (unit )?tests?|test failures?)\s*($|[.!])/i,
  /^(please )?fix (the )?(tests|test suite|CI)\s*($|[.!])/i,
  /\b(make|get)(( (all|the|our|my))+ tests?( suite)?| CI) (to )?(pass|green)/i,
  /(^|[,;:] |\b(the|our|my|some|and|so) )(tests|test suite|CI) (is |are )?(fail\w*|red|broken)\b.*\b((fix|repair|mend) (it|them)|(make|get) (it|them) (to )?(pass|green))/is,
];
/** A sentence that only says what to do with the subject of the one before. */
const REFERS_BACK =
  /^(please |just |you (can|may) )?(do not |don't )?(fix|repair|mend|ignore|leave|touch|make|get) (it|them)\b|^(it|that|this|they)('s| is| are) (unrelated|known|flaky|out of scope|not your)/i;

function clausesOf(text: string): string[] {
  const clauses: string[] = [];
  for (const part of text.split(/(?<=[.!?])\s+|\n\s*\n|\n\s*[-*] |,? but /))
    clauses.push(REFERS_BACK.test(part) ? `${clauses.pop() ?? ""} ${part}` : part);
  return clauses;
}

/** A title's own words, as in "should ignore case", say nothing of what is wanted. */
const withoutTitle = (clause: string, title: string): string =>
  hasWords(clause, title)
    ? clause.replaceAll(new RegExp(`\\b${plainWords(title).replaceAll(" ", "[^\\p{L}\\p{N}]+")}\\b`, "giu"), "§")
    : clause;

function excuses(clause: string, title: string): boolean {
  const rest = withoutTitle(clause, title);
  return !MENDS_IT.test(rest) && (LEAVES_IT.test(rest) || (PLAYS_IT_DOWN.test(rest) && !MENDS_THAT.test(rest)));
}

function namesTitle(clause: string, title: string): boolean {
  const words = plainWords(title);
  if (!hasWords(clause, title)) return false;
  if (/^test\w+$/i.test(title)) return new RegExp(`\\b${title}\\b`).test(clause);
  const isQuoted = [...clause.matchAll(/["'`‘“]([^"'`‘’“”]+)["'`’”]/g)].some(([, inner = ""]) =>
    ` ${plainWords(inner)}`.endsWith(` ${words}`),
  );
  // Words like "adds" are in many a requirement that means no test.
  const isCalledTest = ["test", "spec"].some(
    (word) => hasWords(clause, `${word} ${words}`) || hasWords(clause, `${words} ${word}`),
  );
  return isCalledTest || ((isQuoted || words.split(" ").length >= 3) && /test|spec|fail|pass/i.test(clause));
}

/** The failures from before the change that the requirement asks to have mended, and that are still not passing. */
export function stillFailing(requirement: string, before: CheckResult[], now: CheckResult[]): Failure[] {
  const failuresIn = (results: CheckResult[]): Failure[] =>
    results
      .filter(({ unusable }) => !unusable)
      .flatMap((result) => compare(result, [result], []).known.map((id) => ({ id })));
  const [oldTests, tests] = [testsOf(before), testsOf(now)];
  const [old, left] = [failuresIn(before), new Set(failuresIn(now).map(({ id }) => id))];
  const all = clausesOf(requirement);
  const clauses = all.filter((clause) => !excuses(clause, ""));
  const titleFor = (id: string): string =>
    titleOf(oldTests.get(id) ?? { name: id.replace(/^.*(#|::)| \[.*\]:?$/g, "") });
  const fileFor = (id: string): string => oldTests.get(id)?.file ?? /^(\S+) does not load$/.exec(id)?.[1] ?? "";

  const byTitle = old.filter(({ id }) =>
    all.some((clause) => namesTitle(clause, titleFor(id)) && !excuses(clause, titleFor(id))),
  );
  const byFile = old.filter(({ id }) => {
    const name = path.posix.basename(fileFor(id));
    return (
      name !== "" &&
      clauses.some((clause) =>
        WANTS_FILE_TO_PASS.test(clause.replaceAll(/\S+/g, (word) => (word.includes(name) ? "§" : word))),
      )
    );
  });
  const isOfTests = ({ id }: Failure): boolean =>
    fileFor(id) !== "" || before.some(({ ranTests, failures }) => ranTests && failures.includes(id));
  const unnamed = clauses.some((clause) => ALL_FAILING.some((wording) => wording.test(clause)))
    ? old.filter(isOfTests)
    : [];
  // Of several that "the failing test" could mean, one is enough.
  const mendsOne = unnamed.some(({ id }) => !left.has(id)) && !/\btests\b/i.test(requirement);
  const named = [byTitle, byFile, mendsOne ? [] : unnamed].find((list) => list.length > 0) ?? [];

  const passingTitles = new Set(testsWith("passed", now).map(titleOf));
  return named.flatMap(({ id }): Failure[] => {
    const title = titleFor(id);
    if (all.some((clause) => hasWords(clause, title) && excuses(clause, title))) return [];
    const mayGo = clauses.some((clause) => DROPS_IT.test(withoutTitle(clause, title)) && /test|spec/i.test(clause));
    const { message, places } = tests.get(id) ?? loadErrorsOf(now).find(({ file }) => file === fileFor(id)) ?? {};
    // A test that cannot run here leaves the change unverified instead.
    if (left.has(id)) return tests.get(id)?.needs ? [] : [{ id, message, places }];
    const isGone =
      oldTests.has(id) && tests.get(id)?.status !== "passed" && (tests.has(id) || !passingTitles.has(title));
    return isGone && !mayGo ? [{ id, message: "It no longer runs." }] : [];
  });
}

/** What each row of a table fills in, in a title as the test's source has it. */
const ROW_VALUE = /%[sdifjop#]|\$\{[^}]*\}|\$[\w.]+/;

/** Whether a piece of evidence names tests that ran and passed. Undefined if no report can tell. */
export function citesPassingTest(evidence: string, results: CheckResult[]): boolean | undefined {
  const tests = [...testsOf(results).values()];
  if (tests.length === 0) return undefined;
  const paths = evidence.match(/[\w@./-]*(?:test|spec)[\w@./-]*\.[a-z]{1,4}\b/gi) ?? [];
  const isAt = (file: string | undefined, cited: string): boolean =>
    file === undefined ||
    `/${file}`.replace(/\.\w+$/, "").endsWith(`/${path.posix.normalize(cited).replace(/\.\w+$/, "")}`);
  if (!paths.every((cited) => tests.some(({ file }) => isAt(file, cited)))) return false;
  const inFiles = tests.filter(({ file }) => paths.length === 0 || paths.some((cited) => isAt(file, cited)));
  const rest = paths.reduce((text, cited) => text.replace(cited, " "), evidence).replace(/:\d+\b/, "");
  const byTitle = inFiles.filter((test) => hasWords(rest, titleOf(test)));
  const longest = Math.max(...byTitle.map((test) => titleOf(test).length));
  // Failing that, a whole suite, table or file may be meant.
  const parts = rest.split(ROW_VALUE).filter(plainWords);
  const cited =
    byTitle.length > 0
      ? byTitle.filter((test) => titleOf(test).length === longest)
      : inFiles.filter(({ name }) =>
          parts.length === 0 ? paths.length > 0 : parts.every((part) => hasWords(name, part)),
        );
  return cited.some(({ status }) => status === "passed") && cited.every(({ status }) => status !== "failed");
}
