// What a change holds: its files by kind, and their hunks.
import { lstat, readFile } from "node:fs/promises";
import path from "node:path";
import { isTestPath } from "@devflow/core/test-files";
import parseDiff from "parse-diff";
import { hasInlineTests, inlineTestsOf } from "../checks/inline-tests.js";
import { diffBetween } from "../git/clone.js";
import { gitPaths } from "../git/git.js";
import { type Snapshot, textAt } from "../git/tree.js";
import { syntaxPrint } from "./probes.js";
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
async function workingText(dir: string, file: string): Promise<string> {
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
  const print = (text: string): Promise<string | undefined> | undefined =>
    context.code?.readSyntax(file, text, syntaxPrint);
  const old = before && after ? await print(before) : undefined;
  // Only comments and layout differ.
  if (old !== undefined && old === (await print(after)) && before.trimEnd() !== after.trimEnd()) return "docs";
  if (SIDE.test(file) && !/(^|\/)(src|app)\/.*(?<!\.d)\.\w+$/.test(file)) return "side";
  return isCodeFile(file) || after.startsWith("#!") ? "code" : "data";
}

/** The working tree must be `tree`. A renamed file is a deleted and an added one. */
export async function readChange(base: Snapshot, tree: Snapshot, context: CheckContext): Promise<ChangedFile[]> {
  const { dir } = context;
  const rows = await gitPaths(dir, ["diff-tree", "-r", "--name-status", base, tree]);
  const files: ChangedFile[] = [];
  for (let at = 0; at < rows.length; at += 2) {
    const [letter, file = ""] = rows.slice(at, at + 2);
    const [diff, after] = await Promise.all([
      diffBetween(dir, base, tree, "--unified=0", "--", `:(literal)${file}`),
      workingText(dir, file),
    ]);
    const all = hunksOf(diff);
    const before = all.length > 0 && letter !== "A" ? await textAt(dir, base, file) : "";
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
