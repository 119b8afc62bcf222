// Turns the difference between two trees into changes to the checkout's files.
import path from "node:path";
import { type FileState, type FileUpdate, kindAt, stateAt } from "../git/file-kind.js";
import { gitPaths } from "../git/git.js";
import type { Bench, OpenBench } from "./merge.js";

interface Difference {
  name: string;
  modes: [string, string];
  ids: [string, string];
}

const ABSENT = "000000";
const SUBMODULE = "160000";
const isFileMode = (mode: string): boolean => mode !== ABSENT && mode !== SUBMODULE;

export function matches(found: FileState, wanted: FileState): boolean {
  if (!found || !wanted) return found === wanted;
  if ("link" in wanted) return "link" in found && found.link === wanted.link;
  return (
    "content" in found &&
    found.content.equals(wanted.content) &&
    (wanted.executable ?? found.executable) === found.executable
  );
}

export async function differences(root: string, from: string, to: string): Promise<Difference[]> {
  const rows = await gitPaths(root, ["diff-tree", "-r", "--no-abbrev", from, to]);
  const found: Difference[] = [];
  for (let at = 0; at < rows.length; at += 2) {
    const [oldMode = "", newMode = "", oldId = "", newId = ""] = rows[at]?.slice(1).split(" ") ?? [];
    if ([oldMode, newMode].some(isFileMode))
      found.push({ name: rows[at + 1] ?? "", modes: [oldMode, newMode], ids: [oldId, newId] });
  }
  return found;
}

/** The files that a sparse checkout leaves out. */
async function sparseFiles(root: string): Promise<Set<string>> {
  const marked = (await gitPaths(root, ["ls-files", "-t"])).flatMap((row) =>
    row.startsWith("S ") ? row.slice(2) : [],
  );
  return new Set(marked.filter((name) => !kindAt(path.join(root, name))));
}

/** Puts `names` in the bench's index as the checkout's files are now, whatever its own index says of them. */
async function stageFromCheckout(root: string, bench: Bench, names: string[]): Promise<void> {
  const absent = new Set(names.filter((name) => !kindAt(path.join(root, name))));
  const present = names.filter((name) => !absent.has(name));
  await bench.gitOnCheckout(["update-index", "--force-remove", "-z", "--stdin"], [...absent].join("\0"));
  await bench.gitOnCheckout(["update-index", "--add", "--replace", "-z", "--stdin"], present.join("\0"));
}

/** HEAD's tree, with `names` and the files that HEAD has renamed them to as they are in the checkout. */
export async function workingTree(root: string, open: OpenBench, base: string, names: string[]): Promise<string> {
  const wanted = new Set(names);
  const rows = await gitPaths(root, ["diff-tree", "-r", "--name-status", "-M", "--diff-filter=R", base, "HEAD"]);
  for (let at = 0; at < rows.length; at += 3) if (wanted.has(rows[at + 1] ?? "")) wanted.add(rows[at + 2] ?? "");
  const sparse = await sparseFiles(root);
  const bench = await open("HEAD");
  await stageFromCheckout(
    root,
    bench,
    [...wanted].filter((name) => !sparse.has(name)),
  );
  return bench.git(["write-tree"]);
}

interface Planned {
  /** Every file in which the trees differ. */
  files: string[];
  changes: FileUpdate[];
  /** Files that hold something else than either tree: the user's own work. */
  inTheWay: string[];
}

/** A file that is already as `to` has it needs no change, so an interrupted `apply` can be run again. */
export async function planChanges(
  root: string,
  open: OpenBench,
  from: string,
  to: string,
  keepSparse: boolean,
): Promise<Planned> {
  const sparse = await sparseFiles(root);
  const all = await differences(root, from, to);
  const wanted = all.filter(({ name }) => !(keepSparse && sparse.has(name)));
  const [old, fresh] = await Promise.all([open(from), open(to)]);
  // Read before git judges them, so that a save in between is seen when they are written.
  const found = wanted.map(({ name }) => stateAt(path.join(root, name)));
  await stageFromCheckout(
    root,
    old,
    wanted.flatMap(({ name }) => (sparse.has(name) ? [] : name)),
  );
  const rows = (await old.git(["ls-files", "--stage", "-z"])).split("\0");
  const ids = new Map(rows.map((row) => [row.slice(row.indexOf("\t") + 1), row.split(" ")[1]]));
  const written = wanted.flatMap(({ name, modes }) => (isFileMode(modes[1]) ? name : []));
  await fresh.git(["checkout-index", "-z", "--stdin"], written.join("\0"));

  const planned: Planned = { files: all.map(({ name }) => name), changes: [], inTheWay: [] };
  for (const [
    at,
    {
      name,
      modes,
      ids: [oldId],
    },
  ] of wanted.entries()) {
    const before = found[at] ?? null;
    const after = isFileMode(modes[1]) ? stateAt(path.join(fresh.workTree, name)) : null;
    if (!after && isFileMode(modes[1])) throw new Error(`Git did not check out ${name}.`);
    // The user's own choice of mode stays, unless the change is about it.
    if (before && after && "content" in after && modes[0] === modes[1]) delete after.executable;
    if (matches(before, after)) continue;
    if (ids.get(name) === (isFileMode(modes[0]) ? oldId : undefined))
      planned.changes.push({ path: path.join(root, name), before, after });
    else planned.inTheWay.push(name);
  }
  return planned;
}
