// What the text of a test file shows, where a report cannot.
import { clipAtWord } from "@devflow/core/words";
import type { ChangedFile, Hunk } from "./change.js";

const DECLARATIONS = [
  /^\s*(?:await )?(?:t\.)?[xf]?(?:it|test|specify)(?:\.(?!describe|step|before|after|use)\w+(?:\(.*?\))?)*[( ]\s*(["'`])(?<name>.+?)\1\s*(?:,|do\b|\{)/,
  /^\s*(?:async )?def (?<name>test\w*)/,
  /^func (?:\(.*?\) )?(?<name>Test(?!Main\b)\w*)\(/,
  /^\s*public function (?<name>test\w+)/,
  /^\s*(?:#\[(?:\w+::)?test\b|@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestMethod)\b)(?<name>)/,
];
const OPENS_GROUP = /^\s*(?:(?:describe|context|suite)\b|class Test|class \w+Tests?\b|@pytest\.mark\.param|t\.Run\()/;
/** A project's own wrapper around `describe`, if a test comes next. */
const MAY_OPEN_GROUP = /^\s*(?!before|after|mock|setup|teardown)\w+\(["'`].*(?:function ?\(\)|\(\) =>) \{\s*$/;
const IMPORT = /^\s*(?:import\b|from \S+ import\b|use \S|(?:const|let|var) .*= require\(|require(?:_relative)? ["'])/;
const COMMENT = /^\s*(?:\/\/(?!go:)|\/\*.*\*\/\s*$|#(?!\[)|$)/;
const ASSERTION = /^\s*(?:(?:self\.|t\.)?assert|expect\(|t\.(?:is|true|false|deepEqual|equal)\()/;
const MOST_LINES = 40;
const LONGEST_LINE = 500;

/** The titles of the tests that lines declare. "" for one whose name is not on that line, or is worked out. */
export function titlesIn(lines: string[]): string[] {
  return lines.flatMap((line) => {
    const name = DECLARATIONS.map((pattern) => pattern.exec(line.slice(0, LONGEST_LINE))).find(Boolean)?.groups?.name;
    return name === undefined ? [] : [/[%$\\]|#\{/.test(name) ? "" : name];
  });
}

const indentOf = (line: string): number => line.length - line.trimStart().length;

export const isStatement = (line: string): boolean => !COMMENT.test(line) && !IMPORT.test(line);

/** Whole new tests, comments, imports and further assertions cannot make an old test pass. */
function onlyAdds({ removed, added }: Hunk): boolean {
  if (removed.some(isStatement)) return false;
  const lines = added.filter(isStatement);
  const outermost = Math.min(...lines.map(indentOf));
  const declares = (line = ""): boolean => titlesIn([line]).length > 0 || OPENS_GROUP.test(line);
  const opens = (line: string, at: number): boolean =>
    declares(line) || ASSERTION.test(line) || (MAY_OPEN_GROUP.test(line) && declares(lines[at + 1]));
  return (
    (lines.length === 0 || opens(lines[0] ?? "", 0)) &&
    lines.every(
      (line, at) =>
        indentOf(line) > outermost || opens(line, at) || /^\s*([})\]]|end\b|fn |(public )?void )/.test(line),
    )
  );
}

const GO_DECLARATION = /^(?:func (?:\((?:\w+ )?\*?(\w+)\) \w+|(\w+))|type (\w+))/;
/** What runs by itself, and Go's own names, which a declaration would replace for the whole package. */
const GO_SPECIAL =
  /^(init|TestMain|any|append|bool|byte|cap|clear|close|complex\d*|copy|delete|error|false|float\d+|imag|u?int(\d*|ptr)|iota|len|make|max|min|new|nil|panic|print(ln)?|real|recover|rune|string|true)$/;

/** Go refuses a name that is declared twice, so old tests cannot call a new function, or use a new type's methods. */
function onlyDeclares({ removed, added }: Hunk, newTypes: string[]): boolean {
  const lines = added.filter((line) => !COMMENT.test(line));
  const isNew = (line: string): boolean => {
    const [, receiver, name = "", type = name] = GO_DECLARATION.exec(line) ?? [];
    return receiver ? newTypes.includes(receiver) : type !== "" && !GO_SPECIAL.test(type);
  };
  return removed.length === 0 && isNew(lines[0] ?? "") && lines.every((line) => /^[\s})]/.test(line) || isNew(line));
}

/** The hunks that could bear on an old test. */
function bearingHunks({ file, after, testHunks }: ChangedFile): Hunk[] {
  if (!file.endsWith(".go")) return testHunks;
  const types = testHunks.flatMap(({ added }) => added.flatMap((line) => /^type (\w+)/.exec(line)?.[1] ?? []));
  // A test's expected output may be Go code.
  const isInRawString = ({ line }: Hunk): boolean =>
    after
      .split("\n", line - 1)
      .join("")
      .split("`").length %
      2 ===
    0;
  return testHunks.filter((hunk) => !onlyDeclares(hunk, types) || isInRawString(hunk));
}

/** Whether the change could have made a test pass that would fail as it was. A new fixture or hook could. */
export function mayWeakenTests(changed: ChangedFile): boolean {
  const { status, testHunks, file, kind } = changed;
  if (status === "added") return kind === "test" && /(^|\/)(conftest\.py$|__mocks__\/)/.test(file);
  if (status === "deleted" || testHunks.length === 0) return true;
  const imports = (lines: string[]): string[] =>
    lines.flatMap((line) => (IMPORT.test(line) ? (line.match(/\w+/g) ?? []) : []));
  const kept = new Set(imports(testHunks.flatMap(({ added }) => added)));
  const swapsImport = imports(testHunks.flatMap(({ removed }) => removed)).some((word) => !kept.has(word));
  return swapsImport || !bearingHunks(changed).every(onlyAdds);
}

/** A string that starts at the end of a statement's line, or after `=` or `(`, and goes on in the next. */
const OPENS_STRING =
  /(?:^|[=(,:{[]|\breturn|\w(?=`))\s*(?:[rfb]{0,2}("""|''')|(`)|[br]{1,2}(#+)")(?!.*(?:"""|'''|`|"#))/;

/** The line on which the string ends that line `at` leaves open, or `at` itself. Its text may be indented anyhow. */
function endOfString(lines: string[], at: number): number {
  const line = (lines[at] ?? "").slice(0, LONGEST_LINE);
  const [, triple, tick, hashes] = OPENS_STRING.exec(line) ?? [];
  const mark = triple ?? tick ?? (hashes && `"${hashes}`);
  // An even number of marks closes what it opens.
  if (!mark || (!hashes && line.split(mark).length % 2 === 1)) return at;
  for (let end = at + 1; end < lines.length; end++) if ((lines[end] ?? "").split(mark).length % 2 === 0) return end;
  return at;
}

export function blockAt(lines: string[], start: number): string[] {
  const indent = indentOf(lines[start] ?? "");
  let end = start + 1;
  while (end < lines.length && (lines[end]?.trim() === "" || indentOf(lines[end] ?? "") > indent))
    end = endOfString(lines, end) + 1;
  const closes = /^\s*([})\]]|end\b)/.test(lines[end] ?? "") && indentOf(lines[end] ?? "") === indent;
  return lines.slice(start, closes ? end + 1 : end);
}

/** The lines of each test with this title, found by indentation. Several suites may use one title. */
export function sourcesOfTest(text: string, title: string): string[][] {
  const lines = text.split(/\r?\n/);
  const forms = [...["'", '"', "`"].map((mark) => mark + title + mark), ` ${title}(`];
  const holdsTitle = (line: string): boolean => {
    const plain = line.includes("\\") ? line.replaceAll("\\", "") : line;
    return plain.includes(title) && forms.some((form) => plain.includes(form));
  };
  const starts = lines.flatMap((line, at) => (holdsTitle(line) ? at : []));
  const declared = starts.filter((at) => titlesIn([lines[at] ?? ""]).length > 0);
  return (declared.length > 0 ? declared : starts.slice(0, 1)).map((at) => blockAt(lines, at));
}

/** The title of the test that a hunk lies inside. `lines` are those of the file after the change. */
function titleAround(lines: string[], { line, added, removed }: Hunk): string | undefined {
  if (titlesIn([...added, ...removed]).length > 0) return undefined;
  let start = line - 2;
  while (start >= 0 && titlesIn([lines[start] ?? ""]).length === 0) start--;
  if (start < 0) return undefined;
  const depth = indentOf(lines[start] ?? "");
  const isInside = [...added, ...removed].every((row) => row.trim() === "" || indentOf(row) > depth);
  const isOpen = lines.slice(start + 1, line - 1).every((row) => row.trim() === "" || indentOf(row) > depth);
  return isInside && isOpen ? titlesIn([lines[start] ?? ""])[0] : undefined;
}

/** The titles of the old tests that a file's hunks edit, and whether no other hunk could bear on an old test. */
export function editedTitles(changed: ChangedFile): { titles: string[]; isAll: boolean } {
  const lines = changed.after.split(/\r?\n/);
  const found = bearingHunks(changed).map((hunk) => ({ hunk, title: titleAround(lines, hunk) }));
  return {
    titles: found.flatMap(({ title }) => title || []),
    isAll: found.length > 0 && found.every(({ hunk, title }) => title || (hunk.removed.length === 0 && onlyAdds(hunk))),
  };
}

export function shortened(lines: string[]): string {
  const shown = lines.slice(0, MOST_LINES).map((line) => clipAtWord(line, LONGEST_LINE));
  return [...shown, ...(lines.length > MOST_LINES ? ["..."] : [])].join("\n").trimEnd();
}

export const countAssertions = (lines: string[]): number => lines.filter((line) => ASSERTION.test(line)).length;

/** The values that a test gives and expects, in order. They stay when it is moved, renamed or made a table row. */
export const valuesIn = (text: string): string[] =>
  [...text.matchAll(/(["'`])((?:\\.|(?!\1).)*)\1|-?\b\d[\w.]*|\b(?:true|false|null|None|True|False|nil)\b/g)].map(
    (match) => match[2] ?? match[0],
  );
