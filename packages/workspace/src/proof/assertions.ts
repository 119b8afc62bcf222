// Whether a test asserts anything, as far as its text shows.
import { isTestPath } from "@devflow/core/test-files";
import type { TestResult } from "../runners/report.js";
import { type ChangedFile, isCodeFile, workingText } from "./change.js";
import { titleOf } from "./reports.js";
import type { TestEdits } from "./test-edits.js";
import { blockAt, sourcesOfTest, titlesIn } from "./test-source.js";
import type { Trials } from "./trials.js";

const STRING_OR_COMMENT =
  /"""[\s\S]*?"""|(?<=[=(,:{[]\s?)`[^`]*`|(["'`])(?:\\.|(?!\1)[^\\\n])*\1|\/\*[\s\S]*?\*\/|(?:\/\/|#(?![[{]))(?! (?:Unordered o|O)utput:).*/g;
/** What fails a test by itself, when it is reached. */
const FAILS =
  /\b(?:throw|raise|reject|panic|should_panic|raises|warns|fail|Fail(?:Now)?|flunk)\b|(?<!fmt|err)\.(?:Errorf?|Fatalf?)\(|\.unwrap(?:_err)?\(|\)\?[;.]|\/\/ (?:Unordered o|O)utput:|@Test\(expected/;
/** What fails a test if its values are wrong. */
const COMPARES =
  /(?:\b|(?<=_))(?:[aA]ssert|[eE]xpect(?!ed|ation)|[sS]hould|[vV]erify|refute|must_|wont_|ASSERT|EXPECT(?!ED)|CHECK|REQUIRE)\w*|\b(?:t|require|is|tap)\.(?!Run|Log|Parallel|Helper|Cleanup|Temp|Skip|Setenv|test|end|pass|plan|log|mock|diagnostic)\w+(?=\()|(?<!\.)\b(?:ok|(?:not)?(?:[dD]eep)?(?:[sS]trict)?[eE]qual|throws|rejects|match|doesNot[A-Z]\w+)(?=\()|\bis_expected\b|\bc\.Check(?=\()/g;
/** After an asserting word: it only names a variable. */
const AS_A_VARIABLE = /^\s*(?::?=(?!=)|[,)])/;
/** An import, `expect(x)` with no matcher that is called, a value compared with itself, and "or true". */
const CANNOT_FAIL = [
  /^\s*(?:import|from|use) /,
  /^\s*(?:await )?expect\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)(?:\.to[A-Z]\w*)?[\s})]*$/,
  /^\s*(?:assert[ (]|expect\(|[\w.]*[eE]qual\()(\w+)(?: ===? |, ?|\)\.to(?:Be|Equal|\.equal)\()\1[\s})]*$/,
  /^\s*assert\b.*(?: or True| \|\| true\))\s*$/,
];
const NO_VALUE =
  /^(?:self|this|await|true|false|null|undefined|nil|None|True|False|not|is|typeof|callable|hasattr|Function)$/;
/** Helpers that several packages' tests import are ordinary code, as in `testutil/` or `httptest/`. */
const SHARED_HELPERS = /(?:^|[/_.-])(?:test[_-]?(?:ing|utils?|helpers?|support|kit|lib)|\w+test|assert\w*)[/.]/i;
const MOST_HELPER_FILES = 200;

/** Text without its comments, and with its strings emptied. */
export const codeOf = (text: string): string =>
  text.replaceAll(STRING_OR_COMMENT, (found) => (/^["'`]/.test(found) ? '""' : ""));

/** `assert(true)` holds whatever the code does, and `assert(f)` as soon as there is an `f`. */
function comparesValues(line: string, newNames: Set<string>): boolean {
  const found = [...line.matchAll(COMPARES)].find(
    ({ 0: word, index }) => !newNames.has(word) && !AS_A_VARIABLE.test(line.slice(index + word.length)),
  );
  if (!found || CANNOT_FAIL.some((pattern) => pattern.test(line))) return false;
  // Go's helpers take the test itself first.
  const rest = `${line.slice(0, found.index)}_${line.slice(found.index + found[0].length)}`.replace(
    /(?<=_\.[A-Z]\w*\()t,/,
    "",
  );
  // Its values follow on the next lines.
  if (/[([{,:]\s*$|\bdo\s*$/.test(rest)) return true;
  const values = rest.replaceAll(/\b_(?:\.\w+|!)*|\)(?:\.\w+)+/g, " ");
  return [...values.matchAll(/(?<![\w.])([\p{L}_$][\p{L}\w$.]*)(\(?)/gu)].some(([, path = "", isCalled]) => {
    const name = path.split(".").filter(Boolean).at(-1) ?? "";
    return !NO_VALUE.test(name) && (isCalled || !newNames.has(name));
  });
}

/** Whether `source` asserts, by itself or through a function that one of `helpers` defines. */
export function asserts(source: string, helpers: string[], newNames: Set<string>): boolean {
  const defined = new Map<string, () => string>();
  for (const lines of helpers.map((text) => codeOf(text).split("\n")))
    for (const [at, line] of lines.entries()) {
      const [, ...names] =
        /\b(?:function|def|fn|func(?: \(.*?\))?|macro_rules!|void|class) (\w+)|(\w+) ?:?= ?(?:async )?(?:func|\(.*=>|\w+ =>|\|)/.exec(
          line.slice(0, 500),
        ) ?? [];
      const name = names.find(Boolean);
      const other = name && defined.get(name);
      if (name) defined.set(name, () => `${other ? other() : ""}\n${blockAt(lines, at).join("\n")}`);
    }
  const queue = [codeOf(source)];
  for (const code of queue) {
    const statements = code
      .replaceAll(/\b(?:def|fn|func|function|void) \w+/g, "")
      .replaceAll(/\n[ \t]*(?=\.)/g, "")
      .split(/[\n;]|=> ?\{/);
    if (FAILS.test(code) || statements.some((line) => comparesValues(line, newNames))) return true;
    for (const [name] of code.matchAll(/\w+(?=!?[(,)])/g)) {
      const body = newNames.has(name) ? undefined : defined.get(name);
      defined.delete(name);
      if (body) queue.push(body());
    }
  }
  return false;
}

/** A test's text, with what stands above it, such as `#[should_panic]`. For a worked-out title, all that may be it. */
function sourceOf(test: TestResult, text: string, edited?: ChangedFile): string {
  const found = sourcesOfTest(text, titleOf(test)).filter((lines) => /[({]|\bdo\b/.test(lines[0] ?? ""));
  const isDeclared = ([first = ""]: string[]): boolean => titlesIn([first]).length > 0 || /\b(fn|void) /.test(first);
  const above = ([first = ""]: string[]): string =>
    /(?:^[ \t]*(?:@|#\[).*\n)*$(?![\s\S])/m.exec(text.slice(0, text.indexOf(first)).slice(-500))?.[0] ?? "";
  if (found.some(isDeclared)) return found.map((lines) => above(lines) + lines.join("\n")).join("\n");
  const added = edited?.testHunks.flatMap((hunk) => hunk.added) ?? [];
  return titlesIn(added).includes("") ? added.join("\n") : text;
}

/** Tells whether a test asserts something. `newNames` are the functions that the change adds. */
export function assertionReader(
  edits: TestEdits,
  newNames: Set<string>,
  { context }: Trials,
): (test: TestResult) => Promise<boolean> {
  const texts = new Map<string, Promise<string>>();
  const read = (file: string): Promise<string> => {
    if (!texts.has(file)) texts.set(file, workingText(context.dir, file));
    return texts.get(file) as Promise<string>;
  };
  const judge = async (test: TestResult): Promise<boolean> => {
    // A report may name a compiled copy, a crate's root, or no file at all.
    const holds = ({ after }: ChangedFile): boolean => sourcesOfTest(after, titleOf(test)).length > 0;
    const own = edits.files.find(({ file }) => file === test.file);
    const ownText = own?.after ?? (test.file ? await read(test.file) : "");
    const edited = ownText.includes(titleOf(test)) ? own : (edits.files.find(holds) ?? own);
    const text = edited?.after ?? ownText;
    const file = edited?.file ?? test.file;
    // Doctests and tests that are data say what they expect.
    if (!file || !isCodeFile(file) || (/^\s*>>> /m.test(text) && !isTestPath(file))) return true;
    const source = sourceOf(test, text, edited);
    if (asserts(source, [], newNames) || asserts(source, [text], newNames)) return true;
    const others = context.work.files.filter(
      (name) => isCodeFile(name) && (isTestPath(name, context.config ?? {}) || SHARED_HELPERS.test(name)),
    );
    const nearest = others.sort((a, b) => Number(/help|util|support/i.test(b)) - Number(/help|util|support/i.test(a)));
    return asserts(source, [text, ...(await Promise.all(nearest.slice(0, MOST_HELPER_FILES).map(read)))], newNames);
  };
  // The rows of a table share their source.
  const answers = new Map<string, Promise<boolean>>();
  return (test) => {
    const key = `${test.file}\n${titleOf(test)}`;
    if (!answers.has(key)) answers.set(key, judge(test));
    return answers.get(key) as Promise<boolean>;
  };
}
