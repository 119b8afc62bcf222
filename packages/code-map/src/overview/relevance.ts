import path from "node:path/posix";
import { isTestPath } from "@devflow/core/test-files";
import { listFiles } from "../files/ripgrep.js";
import type { Snapshot } from "../files/snapshot.js";
import { words } from "../languages/syntax.js";

const MANIFEST =
  /^(package\.json|pyproject\.toml|setup\.py|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(\.kts)?|Gemfile|Makefile)$/;
const GUIDE = /^(readme|changelog|changes|history|agents|claude)\b/i;
const DOCUMENT = /\.(mdx?|rst|adoc)$/i;
const HIDDEN = /(^|\/)\./;
const ASIDE =
  /(^|\/)(examples?|samples?|demos?|playgrounds?|templates?[^/]*|bench(marks?)?|scripts|vendor|third_party|dist|build|generated|_*fixtures?_*|testdata|__snapshots__)\//i;
const COMMON_WORDS = new Set(
  words(`about add after also and any are because been before being but can does each even every file fix for from get has have
  how instead into its like make more must new not now only other our should some such test than that the their them then
  there these they this use used using was were what when where which while will with without would you`),
);
const MAX_WORDS = 60;
/** Each term costs a pass over the project, so a large one gets fewer. */
const MAX_TERMS = 10;
const MAX_FILES_SCANNED = 150_000;

/** How much a file is worth naming when nothing is known of the task. */
export function baseWeight(snapshot: Snapshot, file: string): number {
  const name = path.basename(file);
  if (!file.includes("/") && (MANIFEST.test(name) || GUIDE.test(name))) return 1.5;
  const kind = snapshot.isCode(file) ? (isTestPath(file) ? 0.35 : 1) : DOCUMENT.test(name) ? 0.3 : 0.04;
  return kind * (HIDDEN.test(file) ? 0.05 : ASIDE.test(file) ? 0.1 : 1);
}

function stemsOf(text: string): string[] {
  const all =
    text
      .replaceAll(/(?<=[a-z0-9])(?=[A-Z])/g, " ")
      .toLowerCase()
      .match(/\p{L}{3,}/gu) ?? [];
  return all.filter((word) => !COMMON_WORDS.has(word)).map((word) => word.replace(/(?<=...)(ing|ers?|e[sd]?|s)$/, ""));
}

/** For each file that the requirement's words point to, by its path or its text, how strongly. Rare words count most. */
export async function relevance(
  snapshot: Snapshot,
  files: string[],
  requirement: string,
): Promise<Map<string, number>> {
  const scores = new Map<string, number>();
  const credit = (holders: string[], weight: number): void => {
    const rarity = Math.log((files.length + 1) / (holders.length + 1)) / Math.log(files.length + 1);
    for (const file of holders) scores.set(file, (scores.get(file) ?? 0) + weight * rarity ** 2);
  };
  const byStem = new Map([...new Set(stemsOf(requirement))].slice(0, MAX_WORDS).map((stem) => [stem, [] as string[]]));
  if (byStem.size === 0) return scores;
  for (const file of files) {
    for (const stem of new Set(stemsOf(file.replace(/\.\w+$/, "")))) byStem.get(stem)?.push(file);
  }
  for (const holders of byStem.values()) credit(holders, 2);

  const isName = (term: string): boolean => /[a-z0-9][A-Z]|\w[_-]\w/.test(term);
  const terms = [...new Set(requirement.match(/[A-Za-z_][\w-]{3,60}/g))]
    .filter((term) => !COMMON_WORDS.has(term.toLowerCase()))
    .sort((a, b) => Number(isName(b)) - Number(isName(a)) || b.length - a.length)
    .slice(0, Math.min(MAX_TERMS, Math.floor(MAX_FILES_SCANNED / files.length)));
  for (const term of terms) {
    const holders = await listFiles(snapshot.scan(), ["--ignore-case", "--fixed-strings", `--regexp=${term}`]);
    credit(holders, isName(term) ? 3 : 1);
  }
  return scores;
}
