import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { codeOf, DevflowError, inputError } from "@devflow/core/errors";
import picomatch from "picomatch";
import { escapePattern } from "../languages/syntax.js";
import { isPlainFile } from "./tracked.js";

const MAX_OUTPUT_BYTES = 24_000_000;
/** For answers that list the project's files, or a line or two of each. */
export const MAX_LISTING_BYTES = 256_000_000;
const FILES_PER_COMMAND = 200;
const MAX_COLUMNS = 1000;
const SKIPPED = [".git", "node_modules", "*.min.js", "*.min.mjs", "*.min.css", "*.js.map", "*.css.map", "*.ts.map"];
/** Printed in place of a match; it has no NUL after its path, so it would run into the next record. */
const BINARY_NOTICE = /^[^\0\n]*: (WARNING: stopped searching )?binary file [^\0\n]*\n/gm;

export interface Scan {
  root: string;
  /** A file or folder relative to the root. Named outright, it is searched even if it is ignored. */
  within?: string;
  /** Globs for file names. Unlike `--glob`, they do not bring back ignored files. */
  names?: string[];
  /** Files to search although they are ignored. */
  tracked: Promise<string[]>;
}

export interface MatchedLine {
  file: string;
  line: number;
  text: string;
}

function inRepository(dir: string): boolean {
  return existsSync(path.join(dir, ".git")) || (path.dirname(dir) !== dir && inRepository(path.dirname(dir)));
}

/** The output for the walk, then for the tracked files that the walk skips. A file may be in both. */
async function ripgrep(scan: Scan, args: string[], maxBuffer: number): Promise<string[]> {
  const { root, within = ".", names = [] } = scan;
  const [walked, tracked] = await Promise.all([run(scan, args, [within], maxBuffer), scan.tracked]);
  const outputs = [walked];
  if (tracked.length === 0) return outputs;
  const isSkipped = picomatch(SKIPPED, { dot: true });
  const isWanted = picomatch(names.length > 0 ? names : "*", { dot: true });
  const files = tracked.filter(
    (file) =>
      (within === "." || file.startsWith(`${within}/`)) &&
      isWanted(path.posix.basename(file)) &&
      !file.split("/").some((part) => isSkipped(part)) &&
      isPlainFile(root, file),
  );
  for (let at = 0; at < files.length; at += FILES_PER_COMMAND)
    outputs.push(await run(scan, args, files.slice(at, at + FILES_PER_COMMAND), maxBuffer));
  return outputs;
}

async function run(
  { root, within = ".", names = [] }: Scan,
  args: string[],
  paths: string[],
  maxBuffer: number,
): Promise<string> {
  const { rgPath } = await import("@vscode/ripgrep");
  const all = [
    ...["--no-config", "--no-messages", "--hidden", "--null", "--with-filename", "--path-separator=/"],
    // Outside a repository, .gitignore still counts, but not the ones in folders above the root.
    ...(inRepository(root) ? [] : ["--no-require-git", ...(within === "." ? ["--no-ignore-parent"] : [])]),
    ...SKIPPED.map((glob) => `--glob=!${glob}`),
    ...names.map((glob) => `--type-add=wanted:${glob}`),
    ...(names.length > 0 ? ["--type=wanted"] : []),
    ...args,
    "--",
    ...paths.map((file) => (file === "." ? "." : `./${file}`)),
  ];
  return new Promise((resolve, reject) => {
    execFile(rgPath, all, { cwd: root, maxBuffer, windowsHide: true }, (error, stdout, stderr) => {
      // Exit code 1 is no match. With no message, 2 is an unreadable file among readable ones.
      if (!error || error.code === 1 || (error.code === 2 && !/regex|pattern|literal/.test(stderr))) resolve(stdout);
      else if (error.code === 2) reject(inputError("bad-pattern", stderr.trim()));
      else if (codeOf(error) === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
        reject(
          inputError(
            "too-many-matches",
            `The matches run past ${maxBuffer / 1e6} MB. Use a longer pattern or name a folder.`,
          ),
        );
      } else reject(new DevflowError("ripgrep-failed", `ripgrep failed: ${error.message}`, { cause: error }));
    });
  });
}

const withoutDot = (file: string): string => file.slice("./".length);

/** All the files or, given a pattern, those that match it. */
export async function listFiles(scan: Scan, patternArgs?: string[]): Promise<string[]> {
  const outputs = await ripgrep(
    scan,
    patternArgs ? ["--files-with-matches", ...patternArgs] : ["--files"],
    MAX_LISTING_BYTES,
  );
  return [...new Set(outputs.join("").split("\0").slice(0, -1))].map(withoutDot).sort();
}

/** One walk gives both the files that match and, since import tracing needs them, all the others. */
export async function surveyFiles(scan: Scan, patternArgs: string[]): Promise<{ matching: string[]; all: string[] }> {
  const outputs = await ripgrep(
    scan,
    ["--count", "--include-zero", "--max-count=1", ...patternArgs],
    MAX_LISTING_BYTES,
  );
  const [matching, all] = [new Set<string>(), new Set<string>()];
  for (const [, file = "", count] of outputs.join("").matchAll(/([^\0]+)\0(\d+)\r?\n/g)) {
    all.add(withoutDot(file));
    if (count !== "0") matching.add(withoutDot(file));
  }
  return { matching: [...matching].sort(), all: [...all] };
}

export async function matchLines(
  scan: Scan,
  patternArgs: string[],
  maxBytes = MAX_OUTPUT_BYTES,
): Promise<MatchedLine[]> {
  const layout = ["--line-number", "--crlf", `--max-columns=${MAX_COLUMNS}`, "--max-columns-preview"];
  let lines: MatchedLine[] = [];
  for (const output of await ripgrep(scan, [...layout, ...patternArgs], maxBytes)) {
    const done = new Set(lines.map(({ file }) => file));
    const records = output.replace(BINARY_NOTICE, "").matchAll(/([^\0]+)\0(\d+):([^\n]*)\n/g);
    const more = Array.from(records, ([, file = "", line, text = ""]) => ({
      file: withoutDot(file),
      line: Number(line),
      text,
    }));
    lines = lines.concat(more.filter(({ file }) => !done.has(file)));
  }
  return lines.sort(byPlace);
}

export function byPlace(a: { file: string; line: number }, b: { file: string; line: number }): number {
  return a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1;
}

/** Not `--word-regexp`, which is slower and misses a name such as `$get` or `#count`. */
export function wordArgs(names: string[]): string[] {
  return names.map((name) => `--regexp=${wordPattern(name)}`);
}

export function wordPattern(name: string): string {
  const edge = (character = ""): string => (/\w/.test(character) ? "(?-u:\\b)" : "");
  return edge(name[0]) + escapePattern(name) + edge(name.at(-1));
}
