// Picks real commits by a fixed rule, and makes faulty versions of them. Nothing here uses the gate's own reading of a change.
import { isTestPath } from "@devflow/core/test-files";
import { git } from "@devflow/workspace";

export interface Commit {
  id: string;
  subject: string;
  /** Code files that are not tests. */
  sources: string[];
  /** Every changed file that is not a test. */
  others: string[];
  hasTests: boolean;
}

export type Files = Record<string, string>;

const MOST_LINES = 300;
const SEARCHED = 300;
const CODE = /^(?!(docs?|examples?|bench\w*|fuzz\w*|scripts)\/|\.).*\.([cm]?[jt]s|py|go|rs|rb|java|php)$/;
const COMMENT = /^\s*(\/\/|#|\/?\*|$)/;
const OPERATORS: Record<string, string> = {
  "===": "!==",
  "!==": "===",
  "==": "!=",
  "!=": "==",
  "<": ">=",
  ">": "<=",
  "<=": ">",
  ">=": "<",
  "&&": "||",
  "||": "&&",
  and: "or",
  or: "and",
  "+": "-",
  "-": "+",
};

const textOf = async (dir: string, commit: string, file: string): Promise<string> =>
  `${await git(dir, ["show", `${commit}:${file}`]).catch(() => "")}\n`;

/** A Rust file's code, and the test module at its end. */
function splitRust(text: string): [string, string] {
  const at = text.search(/^#\[cfg\(test\)\]\s*mod \w+ \{|^#\[test\]/m);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at)];
}

interface Hunk {
  file: string;
  start: number;
  removed: string[];
  added: string[];
}

/** The hunks that change code, outside test modules. */
async function hunksOf(dir: string, { id, sources }: Pick<Commit, "id" | "sources">): Promise<Hunk[]> {
  const hunks: Hunk[] = [];
  for (const file of sources) {
    const text = await textOf(dir, id, file);
    const codeLines = (file.endsWith(".rs") ? splitRust(text)[0] : text).split("\n").length;
    for (const block of (await git(dir, ["diff", "-U0", `${id}^`, id, "--", file])).split(/^@@ /m).slice(1)) {
      const [, line, count] = /\+(\d+)(?:,(\d+))?/.exec(block) ?? [];
      const rows = (mark: string): string[] =>
        block
          .split("\n")
          .slice(1)
          .flatMap((row) => (row.startsWith(mark) ? [row.slice(1)] : []));
      const hunk = { file, start: Number(line) - (count === "0" ? 0 : 1), removed: rows("-"), added: rows("+") };
      const isCode = [...hunk.removed, ...hunk.added].some((row) => !COMMENT.test(row));
      if (isCode && hunk.start < codeLines && text.trim()) hunks.push(hunk);
    }
  }
  return hunks;
}

/** Newest first: commits that are no merge, and change code and at most 300 lines. */
export async function* smallCommits(dir: string, head: string): AsyncGenerator<Commit> {
  const log = await git(dir, [
    "log",
    "--no-merges",
    "--no-renames",
    "--numstat",
    "--format=%x00%H %s",
    `-${SEARCHED}`,
    head,
  ]);
  for (const entry of log.split("\0").slice(1, -1)) {
    const [first = "", ...rows] = entry.trim().split(/\n+/);
    const stats = rows.map((row) => row.split("\t"));
    const files = stats.map(([, , file = ""]) => file);
    const others = files.filter((file) => !isTestPath(file));
    const commit = {
      id: first.slice(0, 40),
      subject: first.slice(41),
      others,
      sources: others.filter((file) => CODE.test(file)),
    };
    const size = stats.reduce((sum, [added, removed]) => sum + Number(added) + Number(removed), 0);
    if (!(size <= MOST_LINES) || (await hunksOf(dir, commit)).length === 0) continue;
    let hasTests = others.length < files.length;
    for (const file of commit.sources.filter((name) => name.endsWith(".rs")))
      hasTests ||=
        splitRust(await textOf(dir, commit.id, file))[1] !== splitRust(await textOf(dir, `${commit.id}^`, file))[1];
    yield { ...commit, hasTests };
  }
}

/** Rust files with their old code and their new tests. */
export async function rustTestsAlone(dir: string, { id, sources }: Commit): Promise<Files> {
  const files: Files = {};
  for (const file of sources.filter((name) => name.endsWith(".rs"))) {
    const old = await textOf(dir, `${id}^`, file);
    if (old.trim()) files[file] = splitRust(old)[0] + splitRust(await textOf(dir, id, file))[1];
  }
  return files;
}

/** The commit's own id is the seed. */
const pick = <T>(items: T[], { id }: Commit): T | undefined =>
  items[Number.parseInt(id.slice(0, 8), 16) % items.length];

async function replaced(
  dir: string,
  id: string,
  file: string,
  start: number,
  count: number,
  lines: string[],
): Promise<Files> {
  const text = (await textOf(dir, id, file)).split("\n");
  return { [file]: text.toSpliced(start, count, ...lines).join("\n") };
}

/** Undefined for a commit of one hunk, where this is the whole source change. */
export async function oneHunkLeftOut(dir: string, commit: Commit): Promise<Files | undefined> {
  const hunks = await hunksOf(dir, commit);
  const hunk = hunks.length > 1 ? pick(hunks, commit) : undefined;
  return hunk && replaced(dir, commit.id, hunk.file, hunk.start, hunk.added.length, hunk.removed);
}

export async function wrongOperator(dir: string, commit: Commit): Promise<Files | undefined> {
  const places = (await hunksOf(dir, commit)).flatMap(({ file, start, added }) =>
    added.flatMap((line, offset) => {
      const code = line.replaceAll(/(["'`]).*?\1|(\/\/|#).*/g, (text) => "_".repeat(text.length));
      const found = COMMENT.test(line) ? [] : [...code.matchAll(/(?<= )\S+(?= )/g)];
      return found.flatMap(({ 0: word, index }) => {
        const isProse = /^[a-z]/.test(word) && !/^\s*(if|elif|while|return)\b/.test(line);
        if (!Object.hasOwn(OPERATORS, word) || isProse) return [];
        return {
          file,
          at: start + offset,
          line: line.slice(0, index) + OPERATORS[word] + line.slice(index + word.length),
        };
      });
    }),
  );
  const place = pick(places, commit);
  return place && replaced(dir, commit.id, place.file, place.at, 1, [place.line]);
}
