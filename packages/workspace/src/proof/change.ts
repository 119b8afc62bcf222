// What a change holds: its files by kind, and their hunks.
import { lstat, readFile } from "node:fs/promises";
import path from "node:path";
import { isTestPath } from "@devflow/core/test-files";
import parseDiff from "parse-diff";
import { hasInlineTests, inlineTestsOf } from "../checks/inline-tests.js";
import { git, gitPaths } from "../git/git.js";
import { type Snapshot, textsAt } from "../git/tree.js";
import { isSameCode } from "./same-code.js";
import type { CheckContext } from "./types.js";

export interface Hunk {
  /** The first new line, from 1. For a deletion, the line after it. */
  line: number;
  removed: string[];
  added: string[];
}

export interface ChangedFile {
  file: string;
  /** `side`: examples, manifests, generated files and the like, which tests are not expected to reach. */
  kind: "code" | "data" | "side" | "test" | "docs";
  status: "added" | "edited" | "deleted";
  /** Empty for what is no text file. */
  before: string;
  after: string;
  /** Without the hunks of test modules inside a source file. */
  hunks: Hunk[];
  testHunks: Hunk[];
}

const LARGEST_TEXT = 2 * 1024 * 1024;
const CODE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|py|pyx|go|rs|java|kts?|scala|groovy|clj|cs|fs|vb|rb|php|c|cc|cpp|cxx|h|hpp|m|mm|swift|dart|exs?|erl|hs|lua|pl|r|jl|zig|sh|bash|ps1|sql)$/i;
const DOCS =
  /^(?!(.*\/)?(src|lib|app|templates?|prompts?)\/(?!(.*\/)?readme)).*\.(mdx?|markdown|rst|adoc)$|(^|\/)(readme|licen[cs]e|copying|notice|authors|contributors|change(log|s)|history|news|todo)(\.txt)?$|^docs?\/.*\.(txt|png|jpe?g|gif|svg)$/i;
const SIDE =
  /(^|\/)(docs?|examples?|samples?|demos?|bench(es|marks?)?|fuzz|dist)\/|(^|\/)\.[^/]+(\/|$)|\.(d\.[cm]?ts|pyi|min\.js|map|lock)$|(^|\/)(package(-lock)?\.json|pnpm-lock\.yaml|pyproject\.toml|Cargo\.toml|go\.(mod|sum)|composer\.json|pom\.xml|tsconfig[\w.-]*\.json|[\w-]+\.config\.\w+)$/;

export const placeOf = (file: string, { line, added }: Hunk): string =>
  `${file}:${line}${added.length > 1 ? `-${line + added.length - 1}` : ""}`;

export const isCodeFile = (file: string): boolean => CODE.test(file);

/** Never through a link, which may lead out of the clone. */
export async function workingText(dir: string, file: string): Promise<string> {
  const found = await lstat(path.join(dir, file)).catch(() => undefined);
  return found?.isFile() && found.size <= LARGEST_TEXT ? readFile(path.join(dir, file), "utf8") : "";
}

function hunksOf(diff: string): Hunk[] {
  return parseDiff(diff)
    .flatMap(({ chunks }) => chunks)
    .map(({ newStart, newLines, changes }) => {
      const lines = (mark: string): string[] =>
        changes.filter(({ content }) => content.startsWith(mark)).map(({ content }) => content.slice(1));
      return { line: newLines === 0 ? newStart + 1 : newStart, removed: lines("-"), added: lines("+") };
    });
}

const codeOf = (rust: string): string => withTestsOf(rust, "").replaceAll(/\s*\n/g, "\n").trim();

async function kindOf(
  file: string,
  before: string,
  after: string,
  context: CheckContext,
): Promise<ChangedFile["kind"]> {
  if (isTestPath(file, context.config ?? {})) return "test";
  if (DOCS.test(file)) return "docs";
  if (hasInlineTests(file) && after !== "" && codeOf(before) === codeOf(after)) return "test";
  if (before && after && before.trimEnd() !== after.trimEnd() && (await isSameCode(file, before, after, context)))
    return "docs";
  if (SIDE.test(file) && !/(^|\/)(src|app)\/.*(?<!\.d)\.\w+$/.test(file)) return "side";
  return isCodeFile(file) || after.startsWith("#!") ? "code" : "data";
}

/** Each changed file with its hunks. A file that became a link, or the reverse, has two parts under one heading. */
async function diffsOf(
  dir: string,
  base: Snapshot,
  tree: Snapshot,
): Promise<{ letter: string; file: string; all: Hunk[] }[]> {
  const trees = ["-r", "--no-renames", base, tree];
  const [rows, patch] = await Promise.all([
    gitPaths(dir, ["diff-tree", "--name-status", ...trees]),
    git(dir, ["-c", "core.bigFileThreshold=2m", "diff-tree", "--patch", "--unified=0", ...trees]),
  ]);
  const parts = patch.split(/\n(?=diff --git )/);
  return Array.from({ length: rows.length / 2 }, (_, at) => {
    const [letter = "", file = ""] = rows.slice(at * 2, at * 2 + 2);
    return { letter, file, all: parts.splice(0, letter === "T" ? 2 : 1).flatMap(hunksOf) };
  });
}

/** The working tree must be `tree`. A renamed file is a deleted and an added one. */
export async function readChange(base: Snapshot, tree: Snapshot, context: CheckContext): Promise<ChangedFile[]> {
  const { dir } = context;
  const diffs = await diffsOf(dir, base, tree);
  const old = diffs.filter(({ letter, all }) => all.length > 0 && letter !== "A").map(({ file }) => file);
  const texts = new Map((await textsAt(dir, base, old)).map((text, at) => [old[at], text]));
  const files: ChangedFile[] = [];
  for (const { letter, file, all } of diffs) {
    const [before, after] = [texts.get(file) ?? "", await workingText(dir, file)];
    const kind = await kindOf(file, before, after, context);
    const modules = hasInlineTests(file) ? inlineTestsOf(after) : [];
    const isInModule = ({ line }: Hunk): boolean =>
      modules.some((module) => line >= module.line - 1 && line < module.line + module.text.split("\n").length);
    const hunks = kind === "test" ? [] : all.filter((hunk) => !isInModule(hunk));
    const holdsTests = ({ added, removed }: Hunk): boolean =>
      hasInlineTests(file) && [...added, ...removed].some((line) => /#\[(\w+::)?test\b/.test(line));
    const testHunks = all.filter((hunk) => !hunks.includes(hunk) || holdsTests(hunk));
    const status = letter === "A" ? "added" : letter === "D" ? "deleted" : "edited";
    files.push({ file, kind, status, before, after, hunks, testHunks });
  }
  return files;
}

export const isSource = ({ kind }: ChangedFile): boolean => kind !== "test" && kind !== "docs";
export const touchesTests = ({ kind, testHunks }: ChangedFile): boolean => kind === "test" || testHunks.length > 0;

/** A Rust file with the code of one version and the test modules of another. */
export function withTestsOf(code: string, tests: string): string {
  const rest = inlineTestsOf(code).reduce((text, module) => text.replace(module.text, ""), code);
  return [rest, ...inlineTestsOf(tests).map(({ text }) => text)].join("\n");
}
