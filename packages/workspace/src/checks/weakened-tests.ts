import { isTestPath } from "@devflow/core/test-files";
import { distance } from "fastest-levenshtein";
import parseDiff from "parse-diff";
import type { WorkspaceConfig } from "../environment/settings.js";
import { surplus } from "./failures.js";
import { hasInlineTests } from "./inline-tests.js";

const TEST_DECLARATIONS = [
  /^\s*(?:t\.)?[xf]?(?:it|test)(?:\.\w+(?:\(.*?\))?)*\(\s*(["'`])(?<name>.+?)\1/,
  /^\s*(?:async )?def (?<name>test\w*)/,
  /^func (?:\(.*?\) )?(?<name>(?:Test|Fuzz|Example)\w*)\(/,
  /^\s*(?<name>#\[(?:\w+::)?test\b.*\]|@Test\b)/,
];
const SKIP =
  /\b(?:it|test|describe|suite|context|t|this)(?:\.\w+)*\.(?:skip|skipIf|only|todo|fails|failing|fixme)\b|^\s*(?:x(?:it|test|describe)|f(?:it|describe))\(|[{,]\s*(?:skip|todo|only): (?!false)|\bpytest\.(?:mark\.)?(?:skip|skipif|xfail|importorskip)\b|@(?:unittest\.)?(?:skip|expectedFailure)|\bskipTest\(|\b[tb]\.Skip(?:f|Now)?\(|^\/\/go:build ignore|#\[ignore\b|@(?:Disabled|Ignore)\b/;
const RUST_SKIP = /#\[ignore\b/;

const lineOf = (content: string): string => content.slice(1, 500).trimEnd();

const testsIn = (lines: string[]): string[] =>
  lines.flatMap((line) => TEST_DECLARATIONS.flatMap((pattern) => pattern.exec(line)?.groups?.name ?? []));

const isAlike = (a: string, b: string): boolean => distance(a, b) <= Math.min(a.length, b.length) / 2;

/** Old and new names of tests whose first line was rewritten in place: to a like name, or with the body left as it was. */
function renamesIn(changes: parseDiff.Change[]): [string, string][] {
  const blocks: { del: string[]; add: string[] }[] = [];
  for (const [at, { type, content }] of changes.entries()) {
    if (type === "normal") continue;
    if (at === 0 || changes[at - 1]?.type === "normal") blocks.push({ del: [], add: [] });
    blocks.at(-1)?.[type].push(lineOf(content));
  }
  return blocks.flatMap(({ del, add }) => {
    const [olds, news] = [testsIn(del), testsIn(add)];
    const keepsBody = del.length === 1 && add.length === 1 && /[{:]$/.test(del[0] ?? "");
    return olds.flatMap((old, at): [string, string][] => {
      const name = news[at];
      return name && !olds.includes(name) && !news.includes(old) && (keepsBody || isAlike(old, name))
        ? [[old, name]]
        : [];
    });
  });
}

/** Tests that a unified diff deletes or newly skips, one line each. A test that is moved or renamed is neither. */
export function weakenedTests(diff: string, config: Pick<WorkspaceConfig, "testPaths"> = {}): string[] {
  const isTest = (name: string): boolean => isTestPath(name, config);
  const files = parseDiff(diff).map((file) => {
    const changes = file.chunks.flatMap((chunk) => chunk.changes);
    const lines = (type: string): string[] =>
      changes.filter((change) => change.type === type).map(({ content }) => lineOf(content));
    const [from = "", to = ""] = [file.from, file.to];
    const [removed, added, renames] = [lines("del"), lines("add"), renamesIn(changes)];
    const declared = surplus(
      testsIn(removed),
      renames.map(([old]) => old),
    );
    const introduced = surplus(
      testsIn(added),
      renames.map(([, name]) => name),
    );
    return { from, to, deleted: file.deleted, removed, added, declared, introduced };
  });
  const holdsTests = (name: string): boolean => isTest(name) || hasInlineTests(name);
  let unclaimed = files.flatMap(({ to, introduced }) => (holdsTests(to) ? introduced : []));

  return files.flatMap(({ from, to, deleted, removed, added, declared }) => {
    if (!holdsTests(from) && !holdsTests(to)) return [];
    if (!deleted && isTest(from) && !isTest(to)) return [`${from}: renamed to ${to}, which is no test`];
    const gone = surplus(declared, unclaimed);
    unclaimed = surplus(unclaimed, declared);
    if (deleted && isTest(from) && (gone.length > 0 || declared.length === 0)) return [`${from}: file deleted`];
    const skipsIn = (lines: string[]): string[] =>
      lines.filter((line) => (to.endsWith(".rs") ? RUST_SKIP : SKIP).test(line)).map((line) => line.trim());
    return [
      ...gone.map((name) => `${from}: test deleted: ${name}`),
      ...surplus(skipsIn(added), skipsIn(removed)).map((line) => `${to}: newly skipped or narrowed: ${line}`),
    ];
  });
}
