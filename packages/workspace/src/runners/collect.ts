import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { clipAtWord } from "@devflow/core/words";
import { readJest, readPlaywright, readRows } from "./json-reports.js";
import { testLocator } from "./locate.js";
import { needIn } from "./needs.js";
import { placesInTrace } from "./places.js";
import type { Entry, LoadError, TestReport, TestResult } from "./report.js";
import { readAva, readTap, readTapOfFiles } from "./tap-reports.js";
import { readJunit, readTrx } from "./xml-reports.js";

const FORMATS: [suffix: string, read: (text: string, file: string) => Entry[]][] = [
  [".jsonl", (_text, file) => readRows(file)],
  [".jest.json", readJest],
  [".playwright.json", readPlaywright],
  [".ava.tap", readAva],
  [".files.tap", readTapOfFiles],
  [".tap", readTap],
  [".xml", readJunit],
  [".trx", readTrx],
];
const LONGEST_MESSAGE = 1000;
const STACK_FRAME =
  /^\s*(at .*(:\d+\)?|\(<anonymous>\)|\((Native Method|index \d+)\))( \{)?|❯ .*:\d+|note: run with .*)$/;
/** How rustc, go, javac, kotlinc, C compilers and C# name a file that does not compile. */
const COMPILE_ERRORS = [
  /^(?<message>error(?:\[E\d+\])?: .+)\n\s*--> (?<file>.+?):(?<line>\d+)/gm,
  /^(?:vet: )?(?<file>\S+\.go):(?<line>\d+):\d+: (?<message>.+)/gm,
  /^\[ERROR\] (?<file>.+\.java):\[(?<line>\d+)[\d,]*\] (?<message>.+)/gm,
  /^(?::\w+)?(?<file>[^\s[].*\.java):(?<line>\d+): error: (?<message>.+)/gm,
  /^(?<file>.+\.[ch](?:c|pp|xx)?):(?<line>\d+):\d+: (?:fatal )?error: (?<message>.+)/gm,
  /^e: (?:file:\/\/)?(?<file>.+\.kts?):(?<line>\d+)?\S* (?<message>.+)/gm,
  /^\s*(?<file>.+\.[cf]s)\((?<line>\d+)[\d,]*\): error (?<message>.+?)(?: \[.*)?$/gm,
];

export interface Evidence {
  root: string;
  /** The project's files, from the root. */
  files: string[];
  /** Where the runners wrote. */
  folder: string;
  exitCode: number;
  output: string;
  /** Tests that a plugin's ecosystem read. */
  more: Entry[];
  redact(text: string): string;
}

/** The reports' entries and loaded files. One that cannot be read counts as none, and a link is never followed. */
async function readFolder(folder: string): Promise<{ entries: Entry[]; loaded: string[] }> {
  const found = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const entries: Entry[][] = [];
  const loaded: string[][] = [];
  for (const { name } of found.filter((entry) => entry.isFile())) {
    const file = path.join(folder, name);
    try {
      const text = await readFile(file, "utf8");
      if (name.endsWith(".loaded")) loaded.push(text.split("\n"));
      entries.push(FORMATS.find(([suffix]) => name.endsWith(suffix))?.[1](text.replace(/^\uFEFF/, ""), file) ?? []);
    } catch {
      // Its runner died while writing, and its tests will be missed.
    }
  }
  return { entries: entries.flat(), loaded: loaded.flat() };
}

const compileErrors = (output: string): Entry[] =>
  COMPILE_ERRORS.flatMap((pattern) => [...output.matchAll(pattern)]).map(({ groups = {} }) => ({
    error: { file: groups.file, message: groups.message ?? "", trace: `${groups.file}:${groups.line}` },
  }));

/** Tests of one name are numbered with the passing ones first, so that the order in which they ran does not matter. */
function withIds(tests: Omit<TestResult, "id">[]): TestResult[] {
  const counts = new Map<string, number>();
  return (["passed", "skipped", "failed"] as const)
    .flatMap((status) => tests.filter((test) => test.status === status))
    .map((test) => {
      const id = test.file ? `${test.file} > ${test.name}` : test.name;
      const count = (counts.get(id) ?? 0) + 1;
      counts.set(id, count);
      return { id: count > 1 ? `${id} #${count}` : id, ...test };
    })
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** One report from all that a command's runners wrote, or nothing if none of them did. */
export async function collectReport(evidence: Evidence): Promise<TestReport | undefined> {
  const { root, files, exitCode, redact } = evidence;
  const output = stripVTControlCharacters(evidence.output);
  const written = await readFolder(evidence.folder);
  const tapStart = written.entries.length === 0 ? output.search(/^TAP version \d+$/m) : -1;
  const entries = [...written.entries, ...evidence.more, ...(tapStart >= 0 ? readTap(output.slice(tapStart)) : [])];
  // Tests may print such lines too, so they count only where no failing test explains the exit code.
  const isExplained = entries.some((entry) => "test" in entry && entry.test.status === "failed");
  if (exitCode !== 0 && (!isExplained || entries.some((entry) => "error" in entry)))
    entries.push(...compileErrors(output));
  if (entries.length === 0) return undefined;

  const known = new Set(files);
  const locate = testLocator(root, files);
  const relative = (file: string): string => path.relative(root, path.resolve(root, file)).replaceAll("\\", "/");
  const fromRoot = (file: string | undefined): string | undefined => {
    if (!file) return undefined;
    const name = relative(file);
    // A relative path starts wherever its runner did.
    return path.isAbsolute(file) || known.has(name) ? name : (locate(name, "") ?? name);
  };
  const plain = (text: string): string =>
    redact(stripVTControlCharacters(text)).replaceAll(`file://${root}/`, "").replaceAll(`${root}/`, "");
  const explained = (file: string | undefined, message = "", trace = ""): Omit<LoadError, "file"> => {
    const lines = plain(message).split("\n");
    const end = lines.findIndex((line) => STACK_FRAME.test(line.slice(0, LONGEST_MESSAGE)));
    const said = (end > 0 ? lines.slice(0, end) : lines).filter((line) => line.trim());
    const text = clipAtWord(said.join("\n").trim(), LONGEST_MESSAGE);
    const calls = plain(`${trace}\n${message}`).replaceAll(`${pathToFileURL(root)}/`, "");
    const places = placesInTrace(calls, file, known);
    return { message: text, needs: needIn(text), ...(places.length > 0 && { places }) };
  };

  const tests: Omit<TestResult, "id">[] = [];
  const errors = new Map<string, LoadError>();
  for (const entry of entries) {
    if ("error" in entry) {
      const file = fromRoot(entry.error.file);
      const error = { file, ...explained(file, entry.error.message, entry.error.trace) };
      errors.set(`${error.file}\n${error.message}`, error);
      continue;
    }
    const { name, owner, status, message, trace, ms } = entry.test;
    const file = fromRoot(entry.test.file) ?? locate(owner ?? "", name);
    tests.push({
      name: plain(name),
      file,
      status,
      ...(ms !== undefined && { ms: Math.round(ms) }),
      ...(status === "failed" && explained(file, message, trace)),
    });
  }
  const loaded = [...new Set(written.loaded.map((file) => relative(file.replace(/\?.*/, ""))))].filter(
    (file) => file && !/^\.\.\/|(^|\/)(node_modules|site-packages)\//.test(file),
  );
  return {
    tests: withIds(tests),
    loadErrors: [...errors.values()],
    ...(loaded.length > 0 && { loaded: loaded.sort() }),
  };
}
