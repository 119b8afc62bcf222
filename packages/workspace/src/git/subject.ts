// Words a commit's subject as the project's log words its own. No model is asked.
import path from "node:path";
import { clipAtWord } from "@devflow/core/words";
import { tryGit } from "./git.js";

const SUBJECT_LENGTH = 72;
const LOG = ["log", "--max-count=60", "--no-merges", "--no-show-signature", "--format=%x00%an%n%s"];
const TYPED = /^(?:feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)(?:\(([^()]+)\))?!?: /;
const AREA = /^([\w./-]+(?:, ?[\w./-]+)*): /;
const BRACKETED = /^\[([\w./ -]+)\]:? /;
const TICKET = /^\[?[A-Z][A-Z\d]+-\d+\b\S* /;
/** Subjects that a tool worded, or that are too bare to show a habit. */
const NO_EXAMPLE = /^(\S*$|(initial|first) commit|Revert "|fixup! |squash! )/i;

const TYPE_OF_FILES: [string, RegExp][] = [
  ["ci", /^\.(github\/(workflows|actions)\/|gitlab-ci|circleci\/)/],
  ["test", /(^|\/)(tests?|specs?|__tests__)\/|[._](test|spec)\.\w+$|(^|\/)test_\w+\.py$/],
  ["docs", /\.(mdx?|rst|adoc)$|^docs?\//],
];
const TYPE_OF_WORDS: [string, RegExp][] = [
  ["chore", /^(bump|upgrade|keep unfinished|include uncommitted|run the)\b|^升级/i],
  ["fix", /^(fix|correct|repair|prevent|stop|address)\b|^修[复正]/i],
  ["refactor", /^(refactor|rename|move|extract|split|simplify|inline|tidy|clean up)\b|^(重构|重命名)/i],
  ["perf", /^(speed up|optimi[sz]e)\b|\bfaster\b/i],
  [
    "feat",
    /^(please )?(add|allow|build|create|enable|expose|implement|introduce|let|offer|provide|show|support)\b|\bfeature\b|新增|添加|增加|支持|实现|追加/i,
  ],
];

interface Example {
  subject: string;
  files: string[];
}

const prefixOf = (subject: string): RegExpExecArray | null =>
  TYPED.exec(subject) ?? TICKET.exec(subject) ?? AREA.exec(subject) ?? BRACKETED.exec(subject);
const mostly = (texts: string[], pattern: RegExp): boolean =>
  texts.length > 0 && 2 * texts.filter((text) => pattern.test(text)).length >= texts.length;

async function examplesIn(dir: string, commit: string, ...flags: string[]): Promise<Example[]> {
  const entries = ((await tryGit(dir, [...LOG, ...flags, commit, "--"])) ?? "").split("\0").slice(1);
  return entries.flatMap((entry) => {
    const [author = "", subject = "", ...files] = entry.split("\n");
    return author.endsWith("[bot]") || NO_EXAMPLE.test(subject) ? [] : { subject, files };
  });
}

/** What a change that names no kind most likely is: a report of something wrong. */
function typeOf(title: string, files: string[]): string {
  const byFiles = TYPE_OF_FILES.find(([, pattern]) => files.length > 0 && files.every((file) => pattern.test(file)));
  return (byFiles ?? TYPE_OF_WORDS.find(([, pattern]) => pattern.test(title)))?.[0] ?? "fix";
}

/** The area of the log that best fits these files: one that their paths name, or that changed them before. */
function knownArea(examples: Example[], pattern: RegExp, files: string[]): string | undefined {
  const changed = new Set(files);
  const paths = files.map((file) => `/${file.replace(/\.\w+$/, "")}/`.toLowerCase());
  const scores = new Map<string, number>();
  for (const example of examples) {
    const area = pattern.exec(example.subject)?.[1];
    if (!area) continue;
    const named = scores.get(area) ?? paths.filter((name) => name.includes(`/${area.toLowerCase()}/`)).length * 10;
    scores.set(area, named + example.files.filter((file) => changed.has(file)).length / example.files.length);
  }
  return [...scores].filter(([, score]) => score > 0).sort((a, b) => b[1] - a[1])[0]?.[0];
}

function areaOfPath(file: string): string {
  const { dir, name } = path.posix.parse(file);
  return dir.split("/").find((part) => !/^(src|lib|packages|apps|crates|pkg|internal|cmd|)$/.test(part)) ?? name;
}

/** Names such as `GitHub` and `parseArgs` keep their letters. */
function inCaseOf(descriptions: string[], text: string): string {
  const cased = descriptions.filter((description) => /^[\p{Lu}\p{Ll}]/u.test(description));
  if (cased.length === 0 || !/^\p{L}\p{Ll}*(\s|$)/u.test(text)) return text;
  const isCapital = mostly(cased, /^\p{Lu}/u);
  return text.replace(/^./u, (letter) => (isCapital ? letter.toUpperCase() : letter.toLowerCase()));
}

/** `title` with the prefix, letter case and ending that the log up to `commit` has. A prefix of its own stays. */
export async function subjectFor(dir: string, commit: string, title: string, files: string[]): Promise<string> {
  const subjects = (await examplesIn(dir, commit)).map(({ subject }) => subject);
  const descriptions = subjects.map((subject) => subject.slice(prefixOf(subject)?.[0].length));
  const unticketed = subjects.map((subject) => (TICKET.test(subject) ? "" : subject));
  const style = [TYPED, AREA, BRACKETED].find((pattern) => mostly(unticketed, pattern));
  if (subjects.length === 0 || (style ? style.test(title) : prefixOf(title))) return title;

  const sources = files.filter((file) => !TYPE_OF_FILES.some(([, pattern]) => pattern.test(file)));
  const main = sources.length > 0 ? sources : files;
  const usesAreas = style && (style !== TYPED || mostly(subjects, /^\w+\(/));
  const area = usesAreas && knownArea(await examplesIn(dir, commit, "--name-only", "--no-renames"), style, main);
  let [prefix, text] = ["", title];
  if (style === TYPED) {
    const type = typeOf(title, files);
    prefix = area ? `${type}(${area}): ` : `${type}: `;
    if (type === "fix") text = text.replace(/^(fix|bug):? (?=\S+ )/i, "");
  } else if (style && main[0]) {
    const name = area || areaOfPath(main[0]);
    prefix = style === AREA ? `${name}: ` : `[${name}] `;
  }
  const ending = mostly(descriptions, /[^.]\.$/) && /[\w)`]\.?$/.test(text) ? "." : "";
  const words = inCaseOf(descriptions, text.replace(/(?<!\.)[.。]$/, ""));
  return clipAtWord(`${prefix}${words}${ending}`, SUBJECT_LENGTH);
}
