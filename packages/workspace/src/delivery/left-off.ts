// Decides which new files go on the branch, and names those that do not.
import { lstatSync, readdirSync } from "node:fs";
import { appendFile, mkdir } from "node:fs/promises";
import path from "node:path";
import { readTextIfPresent } from "@devflow/core/files";
import { gitPaths } from "../git/git.js";
import { contentIds, leaveOutOfSnapshots, type Snapshot, snapshot } from "../git/tree.js";
import { type ByProduct, byProductsIn, kindByName, outputFolderOf } from "./by-products.js";
import { storedIds } from "./content-ids.js";
import { findLooseFiles, oneOf } from "./loose-files.js";
import { stateFile } from "./record.js";
import { recordOf } from "./set-up-output.js";

export interface LeftOff {
  /** A file, or a folder with a final slash. */
  path: string;
  reason: ByProduct | "ignored by git" | "written by the checks" | "only reformatted";
}

export interface Work {
  /** The last commit that the engine made or accepted. */
  since: string;
  /** What the user asked for. A generated file that it names is wanted. */
  requirement: string;
  /** What the checks did to the untouched tree. */
  baseline?: { rewritten: string[]; rewrittenTo: Record<string, string> } | undefined;
}

interface Sorted {
  /** What a commit would hold now. */
  tree: Snapshot;
  leftOff: LeftOff[];
  /** A line for each tracked file that was moved to where the branch cannot follow. */
  lostMoves: string[];
}

const LOCAL_SETTINGS = /(^|\/)\.env(.*\.local)?$/;
const NAMED_ONE_BY_ONE = 5;

/** Notes a file that a model writes by name with a file tool. It is meant, whatever it looks like. */
export async function noteWritten(dir: string, files: string[]): Promise<void> {
  await mkdir(stateFile(dir, ""), { recursive: true });
  await appendFile(stateFile(dir, "written"), files.map((file) => `${file}\0`).join(""));
}

/** Files that are wanted by their name: written with a file tool, or listed as `!path` in `.gitignore`. */
async function namedFiles(dir: string): Promise<Set<string>> {
  const written = (await readTextIfPresent(stateFile(dir, "written")))?.split("\0") ?? [];
  const rules = (await readTextIfPresent(path.join(dir, ".gitignore")).catch(() => "")) ?? "";
  const excepted = Array.from(rules.matchAll(/^!\/?(.+)$/gm), ([, file = ""]) => file);
  return new Set([...written.filter((file) => !LOCAL_SETTINGS.test(file)), ...excepted]);
}

/** For each of `files` that has the name or the content of one of `gone`, as it was at `since`: that file. */
async function findMoves(
  dir: string,
  since: string,
  gone: string[],
  files: string[],
  byNameToo = true,
): Promise<Map<string, string>> {
  if (gone.length === 0 || files.length === 0) return new Map();
  const [before, now] = await Promise.all([contentIds(dir, since, gone), storedIds(dir, files)]);
  const byContent = new Map(gone.map((file) => [before[file], file]));
  const byName = new Map(gone.map((file) => [path.basename(file), file]));
  const moves = files.flatMap((file): [string, string][] => {
    const from = (byNameToo ? byName.get(path.basename(file)) : undefined) ?? byContent.get(now.get(file) || undefined);
    // Renaming a file to `.bak` is a way to delete it.
    return from && (kindByName(file) !== "backup" || kindByName(from) === "backup") ? [[file, from]] : [];
  });
  return new Map(moves);
}

async function findByProducts(
  dir: string,
  start: Snapshot,
  tree: Snapshot,
  work: Work,
): Promise<Map<string, LeftOff["reason"]>> {
  const { since, requirement, baseline } = work;
  const differing = (filter: string): Promise<string[]> =>
    gitPaths(dir, ["diff-tree", "-r", "--name-only", `--diff-filter=${filter}`, since, tree]);
  const added = await differing("A");
  if (added.length === 0) return new Map();
  const [gone, tracked, named] = await Promise.all([
    differing("D"),
    // Not the last commit: what one stage adds must not make another's stray file look usual.
    gitPaths(dir, ["ls-tree", "-r", "--name-only", start]),
    namedFiles(dir),
  ]);
  const kindOf = byProductsIn(dir, tracked);
  const isFromChecks = oneOf(baseline?.rewritten ?? []);
  const found = new Map<string, LeftOff["reason"]>();
  for (const file of added.filter((each) => !named.has(each))) {
    const kind = kindOf(file) ?? (isFromChecks(file) ? "written by the checks" : undefined);
    const isGenerated = kind === "build product" || kind === "written by the checks";
    const names = [file, outputFolderOf(file) ?? file, ...(path.extname(file) ? [path.basename(file)] : [])];
    const isAskedFor = isGenerated && names.some((name) => /[./]/.test(name) && requirement.includes(name));
    if (kind && !isAskedFor) found.set(file, kind);
  }
  for (const file of (await findMoves(dir, since, gone, [...found.keys()])).keys()) found.delete(file);
  return found;
}

async function findLostMoves(dir: string, since: string, tree: Snapshot, loose: string[]): Promise<string[]> {
  if (loose.length === 0) return [];
  const gone = await gitPaths(dir, [
    "diff-tree",
    "-r",
    "--name-only",
    "--find-renames",
    "--diff-filter=D",
    since,
    tree,
  ]);
  // A move may leave a stub behind. Then only its content tells it from a file that happens to have the same name.
  const edited = await gitPaths(dir, ["diff-tree", "-r", "--name-only", "--diff-filter=M", since, tree]);
  const plain = loose.filter((file) => !kindByName(file) && !outputFolderOf(file));
  const moves = [...(await findMoves(dir, since, gone, loose)), ...(await findMoves(dir, since, edited, plain, false))];
  return moves.map(
    ([to, from]) =>
      `${to} looks like ${from}, but cannot take its place: git ignores it. Use another path or change .gitignore. If it is a spare copy, delete it.`,
  );
}

/** Keeps backups, logs, dumps, build products and secrets out of every later snapshot. No file is touched. */
export async function sortNewFiles(dir: string, work: Work): Promise<Sorted> {
  const record = await recordOf(dir);
  await leaveOutOfSnapshots(dir, []);
  const whole = await snapshot(dir);
  const byProducts = await findByProducts(dir, record.tree, whole, work);
  if (byProducts.size > 0) await leaveOutOfSnapshots(dir, [...byProducts.keys()]);
  const tree = byProducts.size > 0 ? await snapshot(dir) : whole;

  const isFromChecks = oneOf(record.fromChecks);
  const isOwn = (file: string): boolean => !isFromChecks(file) && !file.includes("__pycache__/");
  const groups = (await findLooseFiles(dir, tree, oneOf(record.fromSetUp))).groups
    .map(({ top, files }) => ({ top, files: files.filter((file) => isOwn(file) && !isEmptyFolder(dir, file)) }))
    .filter(({ files }) => files.length > 0);
  const reasonFor = (file: string): LeftOff["reason"] =>
    byProducts.get(file) ?? kindByName(file) ?? (outputFolderOf(file) ? "build product" : "ignored by git");
  const leftOff = groups.flatMap(({ top, files }): LeftOff[] => {
    const reasons = files.map(reasonFor);
    if (files.length <= NAMED_ONE_BY_ONE) return files.map((file) => ({ path: file, reason: reasonFor(file) }));
    return [
      { path: `${top}/`, reason: reasons.includes("ignored by git") ? "ignored by git" : reasonFor(files[0] ?? "") },
    ];
  });
  const unformatted = record.unformatted.map((file): LeftOff => ({ path: file, reason: "only reformatted" }));
  const loose = groups.flatMap(({ files }) => files);
  return { tree, leftOff: [...leftOff, ...unformatted], lostMoves: await findLostMoves(dir, work.since, tree, loose) };
}

function isEmptyFolder(dir: string, name: string): boolean {
  const folder = path.join(dir, name);
  return lstatSync(folder).isDirectory() && readdirSync(folder).length === 0;
}

export const describeLeftOff = ({ path: name, reason }: LeftOff): string => `${name} (${reason})`;
