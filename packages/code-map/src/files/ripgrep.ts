import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { codeOf, DevflowError, inputError } from "@devflow/core/errors";
import { escapePattern } from "../languages/syntax.js";

const MAX_OUTPUT_BYTES = 24_000_000;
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
}

export interface MatchedLine {
  file: string;
  line: number;
  text: string;
}

function inRepository(dir: string): boolean {
  return existsSync(path.join(dir, ".git")) || (path.dirname(dir) !== dir && inRepository(path.dirname(dir)));
}

async function ripgrep({ root, within = ".", names = [] }: Scan, args: string[]): Promise<string> {
  const { rgPath } = await import("@vscode/ripgrep");
  const all = [
    ...["--no-config", "--no-messages", "--hidden", "--null", "--path-separator=/"],
    // Outside a repository, .gitignore still counts, but not the ones in folders above the root.
    ...(inRepository(root) ? [] : ["--no-require-git", ...(within === "." ? ["--no-ignore-parent"] : [])]),
    ...SKIPPED.map((glob) => `--glob=!${glob}`),
    ...names.map((glob) => `--type-add=wanted:${glob}`),
    ...(names.length > 0 ? ["--type=wanted"] : []),
    ...args,
    ...["--", within === "." ? "." : `./${within}`],
  ];
  return new Promise((resolve, reject) => {
    execFile(rgPath, all, { cwd: root, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true }, (error, stdout, stderr) => {
      // Exit code 1 is no match. With no message, 2 is an unreadable file among readable ones.
      if (!error || error.code === 1 || (error.code === 2 && !/regex|pattern|literal/.test(stderr))) resolve(stdout);
      else if (error.code === 2) reject(inputError("bad-pattern", stderr.trim()));
      else if (codeOf(error) === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
        reject(inputError("too-many-matches", "The matches run past 24 MB. Use a longer pattern or name a folder."));
      } else reject(new DevflowError("ripgrep-failed", `ripgrep failed: ${error.message}`, { cause: error }));
    });
  });
}

const withoutDot = (file: string): string => file.slice("./".length);

export async function listFiles(scan: Scan): Promise<string[]> {
  return (await ripgrep(scan, ["--files"])).split("\0").slice(0, -1).map(withoutDot).sort();
}

/** One walk gives both the files that match and, since import tracing needs them, all the others. */
export async function surveyFiles(scan: Scan, patternArgs: string[]): Promise<{ matching: string[]; all: string[] }> {
  const output = await ripgrep(scan, ["--count", "--include-zero", "--max-count=1", ...patternArgs]);
  const [matching, all]: [string[], string[]] = [[], []];
  for (const [, file = "", count] of output.matchAll(/([^\0]+)\0(\d+)\r?\n/g)) {
    all.push(withoutDot(file));
    if (count !== "0") matching.push(withoutDot(file));
  }
  return { matching: matching.sort(), all };
}

export async function matchLines(scan: Scan, patternArgs: string[]): Promise<MatchedLine[]> {
  const layout = [
    "--with-filename",
    "--line-number",
    "--crlf",
    `--max-columns=${MAX_COLUMNS}`,
    "--max-columns-preview",
  ];
  const output = (await ripgrep(scan, [...layout, ...patternArgs])).replace(BINARY_NOTICE, "");
  const lines = Array.from(output.matchAll(/([^\0]+)\0(\d+):([^\n]*)\n/g), ([, file = "", line, text = ""]) => ({
    file: withoutDot(file),
    line: Number(line),
    text,
  }));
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
