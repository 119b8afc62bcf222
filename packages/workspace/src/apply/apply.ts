// Brings a branch into the user's checkout, all or nothing. The result is worked out first, away from the checkout.
import { existsSync, lstatSync, mkdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import path from "node:path";
import { codeOf, DevflowError, inputError, messageOf } from "@devflow/core/errors";
import { withLock } from "@devflow/core/lock";
import { relativePath, resolveLinks } from "@devflow/core/paths";
import { type FileUpdate, stateAt } from "../git/file-kind.js";
import { git, gitFile, gitPaths } from "../git/git.js";
import { isInHead, resolveCommit } from "../git/source.js";
import { changedPaths, copyIndex } from "../git/tree.js";
import { commitIndex, makeCommit, runHook } from "./commit.js";
import { differences, matches, planChanges, workingTree } from "./file-changes.js";
import { type Bench, benchesIn, mergeSteps, mergeTrees, type OpenBench } from "./merge.js";
import { afterLastSquash, isSquashedInHead, noteSquash } from "./squashed.js";

/** Writes several files or none, through a journal. A batch editor is one. */
interface FileWriter {
  transact(changes: FileUpdate[], options?: { signal?: AbortSignal | undefined }): Promise<unknown>;
  recover(): Promise<unknown>;
}

interface ApplyOptions {
  branch: string;
  /** The commit that each run on the branch began from, oldest first. The user may have applied the earlier runs. */
  lineage: [string, ...string[]];
  /** The message of one commit to make in place of a merge. */
  squash?: string | undefined;
  writerFor(journalDir: string): FileWriter;
  signal?: AbortSignal | undefined;
}

export interface Applied {
  /** `patched` leaves the change uncommitted. */
  applied: "merged" | "patched" | "squashed";
  /** Empty if the checkout had the change already. */
  files: string[];
}

interface Job extends ApplyOptions {
  root: string;
  index: string;
  open: OpenBench;
  writer: FileWriter;
}

const UNFINISHED = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"];
const IN_DOUBT = "outcome-unknown";

async function requireIdle(root: string): Promise<void> {
  const markers = await Promise.all(UNFINISHED.map((name) => gitFile(root, name)));
  if (markers.some((file) => existsSync(file)) || (await gitPaths(root, ["ls-files", "--unmerged"])).length > 0)
    throw inputError(
      "checkout-busy",
      "Your checkout is in the middle of a merge or rebase. Finish or abort that first.",
    );
}

/** Keeps the user's git out meanwhile. Git's own lock is a file, so a folder there was left by a killed `apply`. */
function lockIndex(index: string): () => void {
  const lock = `${index}.lock`;
  const found = lstatSync(lock, { throwIfNoEntry: false });
  if (found && !found.isDirectory())
    throw new Error(`Another git process holds ${lock}. If none is running, delete it.`);
  if (!found) mkdirSync(lock);
  return () => rmdirSync(lock);
}

/** Writes the files, reads them back, and then runs `finish`. If anything fails, the files are put back. */
async function writeFiles(job: Job, from: string, to: string, finish?: () => Promise<void>): Promise<string[]> {
  const { root, open, writer, signal } = job;
  const { files, changes, inTheWay } = await planChanges(root, open, from, to, finish !== undefined);
  if (inTheWay.length > 0)
    throw new Error(`It would overwrite your uncommitted work in ${inTheWay.join(", ")}. Commit or move that first.`);
  if (changes.length > 0) await writer.transact(changes, { signal });
  try {
    const wrong = changes.find((change) => !matches(stateAt(change.path), change.after));
    if (wrong) throw new Error(`${relativePath(root, wrong.path)} does not hold what was written to it.`);
    await finish?.();
  } catch (error) {
    // A commit hook may rewrite the files before it refuses them.
    const reversed = changes
      .map(({ path: file, before, after }) => ({
        path: file,
        before: job.squash ? stateAt(file) : after,
        after: before,
      }))
      .filter(({ before, after }) => !job.squash || !matches(before, after));
    await (reversed.length > 0 ? writer.transact(reversed) : undefined)?.catch((cause: unknown) => {
      throw new DevflowError(IN_DOUBT, `${messageOf(error)}\nPutting the files back failed too: ${messageOf(cause)}`);
    });
    throw error;
  }
  return files;
}

async function patch(job: Job, tip: string): Promise<string[]> {
  const { root, open, lineage } = job;
  const line = [...lineage, tip];
  const touched = await Promise.all(lineage.map((start, at) => differences(root, start, line[at + 1] ?? tip)));
  const ours = await workingTree(
    root,
    open,
    lineage[0],
    touched.flat().map(({ name }) => name),
  );
  const merged = await mergeSteps(open, line, ours);
  if ("conflicts" in merged) throw new Error(`It conflicts in ${merged.conflicts.join(", ")}.`);
  return writeFiles(job, ours, merged.tree);
}

/** What the user has staged in other files is carried over. In one of these files, it stops the work. */
async function indexesFor(
  { open, index }: Job,
  head: string,
  tree: string,
): Promise<Record<"next" | "previous", Bench>> {
  const [next, previous] = await Promise.all([open(), open()]);
  await Promise.all([next, previous].map((bench) => copyIndex(index, bench.index)));
  await next.gitOnCheckout(["read-tree", "-i", "-m", head, tree]);
  return { next, previous };
}

async function squash(job: Job, tip: string): Promise<string[]> {
  const { root, index, open, lineage, signal } = job;
  const [head = "", headTree = ""] = (await git(root, ["rev-parse", "HEAD", "HEAD^{tree}"])).split("\n");
  if (await isInHead(root, tip)) return [];
  let merged = await mergeSteps(open, await afterLastSquash(root, [...lineage, tip]), headTree);
  // The branch may have taken in commits that HEAD has too, which only a merge sees through.
  if ("conflicts" in merged && (await isInHead(root, lineage[0])))
    merged = await mergeTrees(open, (await git(root, ["merge-base", "--all", head, tip])).split("\n"), head, tip);
  if ("conflicts" in merged) throw new Error(`It conflicts in ${merged.conflicts.join(", ")}.`);
  const { tree } = merged;
  if (tree === headTree) return [];

  const { next, previous } = await indexesFor(job, head, tree);
  return writeFiles(job, head, tree, async () => {
    await next.gitOnCheckout(["update-index", "-q", "--refresh"]);
    // The commit gets an index of its own, without what the user has staged.
    const own = await open();
    await copyIndex(next.index, own.index);
    await own.gitOnCheckout(["read-tree", "-i", "--reset", tree]);
    const replaceIndex = async (): Promise<void> => {
      await copyIndex(next.index, `${next.index}.copy`);
      renameSync(`${next.index}.copy`, index);
    };
    await replaceIndex();
    await commitIndex(root, own.index, job.squash ?? "", signal).catch((error: unknown) => {
      renameSync(previous.index, index);
      throw error;
    });
    await noteSquash(root, tip).catch(() => {});
    // A hook may have changed what was committed. The commit stands even if the index cannot follow.
    await next
      .gitOnCheckout(["read-tree", "-i", "-m", tree, "HEAD"])
      .then(replaceIndex)
      .catch(() => {});
  });
}

async function merge(job: Job, tip: string): Promise<string[]> {
  const { root, index, open, branch } = job;
  const head = await resolveCommit(root, "HEAD");
  const bases = (await git(root, ["merge-base", "--all", head, tip])).split("\n");
  if (bases.includes(tip) || (await isSquashedInHead(root, job.lineage[0], tip))) return [];
  const isAhead = bases.includes(head);
  const merged = isAhead ? { tree: tip } : await mergeTrees(open, bases, head, tip);
  if ("conflicts" in merged)
    throw new Error(`It conflicts in ${merged.conflicts.join(", ")}. To resolve that yourself: git merge ${branch}`);
  const { tree } = merged;

  const { next, previous } = await indexesFor(job, head, tree);
  return writeFiles(job, head, tree, async () => {
    await next.gitOnCheckout(["update-index", "-q", "--refresh"]);
    const message = `Merge branch '${branch}'`;
    const commit = isAhead ? tip : await makeCommit(root, { tree, message, parents: [head, tip], index: next.index });
    job.signal?.throwIfAborted();
    await git(root, ["update-ref", "ORIG_HEAD", head]);
    renameSync(next.index, index);
    // Last, so that a HEAD that has the branch means that everything is done.
    await git(root, ["update-ref", "-m", `merge ${branch}`, "HEAD", commit, head]).catch((error: unknown) => {
      renameSync(previous.index, index);
      throw error;
    });
  });
}

/** History can have a change that the files have lost since. Where they have moved on, a merge conflicts. */
async function requireNotReverted({ root, open, lineage }: Job, tip: string): Promise<void> {
  const merged = await mergeTrees(open, [lineage[0]], await resolveCommit(root, "HEAD"), tip);
  const lost = "tree" in merged ? await changedPaths(root, "HEAD", merged.tree) : [];
  if (lost.length > 0)
    throw new Error(
      `You applied it before, and a later commit took back its change to ${lost.join(", ")}. Revert that commit.`,
    );
}

/** Throws `apply-conflict` with the checkout as it was. After a kill, calling it again finishes the work. */
export async function applyBranch(checkout: string, options: ApplyOptions): Promise<Applied> {
  const { branch, lineage } = options;
  const root = resolveLinks(checkout);
  await requireIdle(root);
  const index = await gitFile(root, "index");
  const own = path.join(path.dirname(index), "devflow", "apply");
  const [scratch, journal] = [path.join(own, "scratch"), path.join(own, "journal")];
  const tip = await resolveCommit(root, `refs/heads/${branch}`);
  // A merge would also bring whatever the run began from: uncommitted changes, or the commits of another branch.
  const applied = options.squash ? "squashed" : (await isInHead(root, lineage[0])) ? "merged" : "patched";
  const tidy = (step: () => void): void => {
    try {
      step();
    } catch {
      // The next `apply` clears what is left, and the outcome of this one stands.
    }
  };

  let files: string[] | undefined;
  await withLock(own, async () => {
    const writer = options.writerFor(journal);
    await writer.recover();
    let unlock = (): void => {};
    let isSettled = true;
    try {
      unlock = lockIndex(index);
      rmSync(scratch, { recursive: true, force: true });
      mkdirSync(scratch, { recursive: true, mode: 0o700 });
      const job = { ...options, root, index, writer, open: await benchesIn(root, scratch) };
      const written = await { merged: merge, patched: patch, squashed: squash }[applied](job, tip);
      if (written.length === 0 && applied !== "patched") await requireNotReverted(job, tip);
      files = written;
    } catch (cause) {
      isSettled = codeOf(cause) !== IN_DOUBT;
      const state = isSettled
        ? "was not applied, and your checkout is as it was"
        : 'is applied in part. Mend the cause and run "devflow apply" again';
      throw new DevflowError(isSettled ? "apply-conflict" : IN_DOUBT, `${branch} ${state}.\n${messageOf(cause)}`, {
        cause,
      });
    } finally {
      tidy(unlock);
      tidy(() => rmSync(isSettled ? own : scratch, { recursive: true, force: true }));
    }
  }).catch((error: unknown) => {
    // A lock that cannot be released undoes nothing.
    if (!files) throw error;
  });
  files ??= [];
  // As with git, this hook cannot undo the merge.
  if (applied === "merged" && files.length > 0) await runHook(root, "post-merge", ["0"]).catch(() => {});
  return { applied, files };
}
