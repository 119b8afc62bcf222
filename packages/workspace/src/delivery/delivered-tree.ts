// The one rule of delivery: checks run on exactly the tree that the branch will hold, plus what set-up makes.
import { lstatSync, mkdirSync, readlinkSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { isInside, resolveLinks } from "@devflow/core/paths";
import { kindAt } from "../git/file-kind.js";
import { git, gitPaths } from "../git/git.js";
import { standInFor } from "../git/stand-in.js";
import { changedPaths, type Snapshot, snapshot, withIndexOf } from "../git/tree.js";
import { isAttributesFile, undoExposures } from "./encrypted.js";
import { undoFormatting } from "./formatting.js";
import { type LeftOff, sortNewFiles, type Work } from "./left-off.js";
import { findLooseFiles, oneOf } from "./loose-files.js";
import { saveRecord, stateFile } from "./record.js";
import { putBackSetAside, setAside } from "./set-aside.js";
import { editedSince, isSameFile, noteCheckOutput, type RunStep, rebuild, recordOf } from "./set-up-output.js";

interface Settled {
  /** What a commit would hold now. */
  tree: Snapshot;
  leftOff: LeftOff[];
  /** What the role has to mend, or has to know was undone. */
  problems: string[];
}

interface DeliveredTree extends Settled {
  /** Why checks that pass here may still fail on a fresh checkout. */
  doubts: string[];
}

interface CheckOptions extends Work {
  runStep: RunStep;
  /** The user's checkout. An installed file that equals its copy there has not been edited. */
  source?: string;
}

const NAMED_EDITS = 5;

/** Writes files anew as a checkout would: git keeps neither every mode nor, with filters and attributes, every byte. */
async function checkOutAgain(dir: string, tree: Snapshot, files: string[]): Promise<void> {
  const regular = files.filter((file) => kindAt(path.join(dir, file)) === "file");
  if (regular.length === 0 || standInFor(dir)) return;
  const fresh = stateFile(dir, "fresh");
  rmSync(fresh, { recursive: true, force: true });
  mkdirSync(fresh, { recursive: true });
  await withIndexOf(dir, tree, (env) =>
    git(dir, ["--work-tree", fresh, "checkout-index", "-z", "--stdin"], env, regular.join("\0")),
  );
  for (const file of regular) {
    const [copy, own] = [path.join(fresh, file), path.join(dir, file)];
    // A file that is left alone keeps its date, and is not built again.
    if (lstatSync(copy).mode !== lstatSync(own).mode || !isSameFile(copy, own)) renameSync(copy, own);
  }
  rmSync(fresh, { recursive: true });
}

function linksByFullPath(dir: string, files: string[]): string[] {
  return files.flatMap((file) => {
    const link = path.join(dir, file);
    const target = kindAt(link) === "link" ? readlinkSync(link) : "";
    if (!path.isAbsolute(target) || !isInside(dir, resolveLinks(target))) return [];
    return `${file} links to a full path in this clone, which no other checkout has. Make the link relative.`;
  });
}

/** Decides what the branch will hold, and makes the files in it read as they will in a fresh checkout. */
export async function settleTree(clone: string, work: Work): Promise<Settled> {
  const dir = resolveLinks(clone);
  const record = await recordOf(dir);
  const undone = await undoExposures(dir, work.since, record.encrypted);
  await undoFormatting(dir, work);
  let { tree, leftOff, lostMoves } = await sortNewFiles(dir, work);
  const changed = await changedPaths(dir, work.since, tree);
  if (changed.some(isAttributesFile)) {
    // Any file may be converted differently now, but git looks at one again only once it has forgotten its date.
    await git(dir, ["read-tree", "HEAD"]);
    tree = await snapshot(dir);
    await checkOutAgain(dir, tree, await gitPaths(dir, ["ls-tree", "-r", "--name-only", tree]));
  } else {
    await checkOutAgain(dir, tree, changed);
  }
  return {
    tree,
    leftOff,
    problems: [...undone, ...lostMoves, ...(standInFor(dir) ? [] : linksByFullPath(dir, changed))],
  };
}

/**
 * Runs `check` while the clone holds only the settled tree and what set-up makes of it. Everything else, such as old
 * build output or source in an ignored folder, is set aside until `check` ends.
 */
export async function onDeliveredTree<T>(
  dir: string,
  options: CheckOptions,
  check: (delivered: DeliveredTree) => Promise<T>,
): Promise<T> {
  const settled = await settleTree(dir, options);
  const { tree } = settled;
  // In the user's own folder, all that lies there is delivered.
  if (standInFor(dir)) return check({ ...settled, doubts: [] }).finally(() => noteCheckOutput(dir, tree));
  const record = await recordOf(dir);
  const { groups, staying } = await findLooseFiles(dir, tree, oneOf(record.fromSetUp));

  const editedSetUp = editedSince(dir, staying, record).filter(
    (file) => !options.source || !isSameFile(path.join(dir, file), path.join(options.source, file)),
  );
  const edits = editedSetUp.slice(0, NAMED_EDITS).join(", ");
  const doubts = edits ? [`A command changed installed files, which the branch does not carry: ${edits}.`] : [];
  await saveRecord(dir, { ...record, editedSetUp });
  try {
    setAside(
      dir,
      groups.map(({ top }) => top),
    );
    const failed = await rebuild(dir, tree, record.rebuild, options.runStep);
    if (failed) doubts.push(`A step of set-up fails on the change: ${failed}`);
    return await check({ ...settled, doubts });
  } finally {
    await noteCheckOutput(dir, tree).finally(() => putBackSetAside(dir));
  }
}
