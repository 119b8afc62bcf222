import { randomUUID } from "node:crypto";
import { existsSync, linkSync, lstatSync, renameSync, unlinkSync } from "node:fs";
import path from "node:path";
import { codeOf, DevflowError, messageOf } from "@devflow/core/errors";
import { isInside } from "@devflow/core/paths";
import { allEnded } from "@devflow/core/promises";
import { flush, type Traits, writeInPlace, writeNew } from "./disk.js";
import { retire } from "./displaced.js";
import { exchange, moveIfFree, prepareExchange } from "./exchange.js";
import { inUse } from "./exclusive.js";
import { foldersAt, isFolder, makeFoldersFor, missingFolders, removeEmptyFolders } from "./folders.js";
import type { Journal } from "./journal.js";
import { openForWriting } from "./open-files.js";
import type { Patch } from "./patch.js";
import { type Batch, hashOf, type JournalFile } from "./record.js";
import { finish, removeTempFiles, rollBack } from "./recover.js";
import {
  canBeReplaced,
  isUnchanged,
  looksUnchanged,
  type Snapshot,
  sharesEdits,
  snapshotEntry,
  traitsOf,
} from "./snapshot.js";

/** What one file is and what it is to be. An absent side means that there is no file. */
export interface Change {
  path: string;
  before: Snapshot | undefined;
  after: Buffer | undefined;
  /** The way from one text to the other. Without it, the journal holds both contents whole. */
  patches?: Patch[] | undefined;
  /** What the file is to have in place of its present traits. */
  traits?: Traits | undefined;
  /** Leaves the file's other hard links as they are. */
  alone?: boolean | undefined;
  /** The file that the batch deletes, and that this new one is the move of. */
  movedFrom?: string | undefined;
}

/** Another disk, or one without hard links. */
const NO_LINK = ["EXDEV", "EPERM", "EACCES", "ENOTSUP", "ENOSYS", "EINVAL", "EISDIR"];

/** Few programs keep these open to write, and asking about them would slow every ordinary edit. `retire` covers them. */
const SOURCE_CODE = /\.([cm]?[jt]sx?|py|go|rs|java|kt|rb|php|swift|cs|[ch](pp)?|cc|s?css|vue|svelte)$/;
const COPIES_AT_ONCE = 16;

type Step = Change & { entry: JournalFile };

interface CommitOptions {
  /** Any of them stops the commit, as long as no file has been replaced. */
  signals: AbortSignal[];
  undoes?: Batch["undoes"];
}

/** Makes every change, durably, or throws with none made (unless the code is `outcome-unknown`). */
export async function commit(journal: Journal, changes: Change[], { signals, undoes }: CommitOptions): Promise<void> {
  const tag = randomUUID().slice(0, 8);
  const contents: Batch["contents"] = new Map();
  const created = changes.flatMap((change) => (change.before ? [] : change.path));
  const cleared = created.flatMap(foldersAt).map((folder) => ({ path: folder, mode: lstatSync(folder).mode }));
  // A logger would go on in the old file, or write over the edit.
  const edited = changes.filter(
    ({ path: file, before, after, alone }) => before && after && !alone && !SOURCE_CODE.test(file),
  );
  for (const file of openForWriting(edited.map((change) => change.path))) throw inUse(file);
  const steps: Step[] = [];
  for (const [at, change] of changes.entries()) {
    // The nearest folder that is there both before the batch and after it.
    const beside = cleared.find((folder) => isInside(folder.path, change.path))?.path ?? missingFolders(change.path)[0];
    const spare = path.join(path.dirname(beside ?? change.path), `.devflow-${tag}-${at}`);
    steps.push({ ...change, entry: await journalEntry(change, spare, contents) });
  }
  const stepAt = new Map(steps.map((step) => [step.path, step]));
  // A file that goes cannot show its ACL to what brings it back, or to its copy in a new place.
  for (const { path: file, after, entry } of steps)
    if (entry.traits?.like && !after) entry.traits.like = await journal.keepAccess(file);
  for (const { entry, movedFrom = "" } of steps)
    if (entry.newTraits?.like && movedFrom) entry.newTraits.like = stepAt.get(movedFrom)?.entry.traits?.like;
  // Writes in place go first, as they can still run out of space. Deletions then clear the way for new names.
  const rank = ({ inPlace, temp }: JournalFile): number => (inPlace ? 0 : temp ? 2 : 1);
  steps.sort((a, b) => rank(a.entry) - rank(b.entry));
  const files = steps.map(({ entry }) => entry);
  const folders = [...new Set(created.flatMap(missingFolders))];
  const record = journal.begin({ files, folders, cleared, contents, undoes });
  const changed = (file: string): Error =>
    new DevflowError("changed-since", `${file} was changed by someone else during the edit`);

  try {
    const stage = async ({ entry, after, movedFrom = "" }: Step): Promise<void> => {
      if (entry.temp && after && !linkMoved(stepAt.get(movedFrom), entry.temp, after))
        await writeNew(entry.temp, after, entry.newTraits ?? entry.traits);
    };
    for (let from = 0; from < steps.length; from += COPIES_AT_ONCE) {
      await allEnded(steps.slice(from, from + COPIES_AT_ONCE).map(stage));
    }
    journal.advance(record, "committing");
    const staged = files.flatMap(({ temp, traits, newTraits = traits }) => (temp && !newTraits?.link ? temp : []));
    const replaces = files.some(({ temp, before }) => temp && before);
    await allEnded([flush([journal.pathOf(record), ...staged], [journal.dir]), replaces && prepareExchange()]);

    for (const signal of signals) signal.throwIfAborted();
    for (const step of steps) if (!looksUnchanged(step.path, step.before)) throw changed(step.path);
    for (const step of steps) if (!(await carryOut(step))) throw changed(step.path);
    const inPlace = files.flatMap((file) => (file.inPlace ? file.path : []));
    const renamed = files.flatMap((file) => (file.inPlace ? [] : file.path));
    const parents = [...new Set([...renamed, ...folders].map(path.dirname))].filter(isFolder);
    // The history is tidied while the disk works.
    const tidying = Promise.resolve(record).then((current) => journal.makeRoom(current));
    const [id] = await allEnded([tidying, flush(inPlace, parents)]);
    // Last of all, since a program that had the old file open may write to it late.
    const displaced = steps.flatMap(({ entry, before }) =>
      entry.aside && before ? { ...entry, aside: entry.aside, was: before } : [],
    );
    for (const { path: file, aside, was } of displaced) if (!isUnchanged(aside, was)) throw changed(file);
    const isLastName = ({ was }: (typeof displaced)[number]): boolean => was.stats.isFile() && was.stats.nlink === 1n;
    for (const file of displaced) if (!isLastName(file)) unlinkSync(file.aside);
    await retire(journal.dir, displaced.filter(isLastName));
    finish(journal, record, id);
  } catch (error) {
    if (!existsSync(journal.pathOf(record))) {
      // Whoever took the lock has ended the batch and may have built on it, so the files are no longer ours to restore.
      await removeTempFiles(journal, record);
      const message =
        "This process stalled and another ended its batch, whole or not at all. Read the files to see which";
      throw new DevflowError("outcome-unknown", message, { cause: error });
    }
    const copies = await rollBack(journal, record).catch((cause: unknown) => {
      const message = `${messageOf(error)}. Rolling back failed too (${messageOf(cause)}), so files may be part edited until the next call restores them`;
      throw new DevflowError("outcome-unknown", message, { cause });
    });
    if (copies.length === 0) throw error;
    const message = `${messageOf(error)}. Two versions met, and the other is in ${copies.join(", ")}`;
    throw new DevflowError("changed-since", message, { cause: error });
  }
}

/** A file that only moves stays the same file, so it keeps its ACL on any system, and whoever has it open. */
function linkMoved(source: Step | undefined, temp: string, content: Buffer): boolean {
  // One with other names may belong to a package store, which later edits must not reach.
  if (source?.before?.stats.nlink !== 1n || !source.before.content.equals(content)) return false;
  if (!isUnchanged(source.path, source.before)) return false;
  try {
    linkSync(source.path, temp);
  } catch (error) {
    if (NO_LINK.includes(codeOf(error) ?? "")) return false;
    throw error;
  }
  // It has one more name now. A save since it was read still shows, as the content to compare stays.
  source.before = { content, stats: snapshotEntry(temp)?.stats ?? source.before.stats };
  return true;
}

/** False if someone else got there first. What the step displaces is kept aside, as it may be their save. */
async function carryOut({ path: file, entry: { temp, aside, newTraits }, before, after }: Step): Promise<boolean> {
  if (!before) {
    makeFoldersFor(file);
    removeEmptyFolders(foldersAt(file));
    // Two new names can be one file where letter case is ignored.
    return moveIfFree(temp as string, file);
  }
  if (!aside) return writeInPlace(file, before.content, after as Buffer, newTraits?.mode);
  renameSync(temp ?? file, aside);
  if (temp && !(await exchange(aside, file))) return false;
  // Stopping early leaves others the least time to build on a batch that must be taken back.
  const { ino, size } = lstatSync(aside, { bigint: true });
  return ino === before.stats.ino && size === before.stats.size;
}

/** Adds to `contents` what the entry's patches could not restore. */
async function journalEntry(change: Change, spare: string, contents: Batch["contents"]): Promise<JournalFile> {
  const { path: file, before, after, patches, traits: newTraits } = change;
  const entry: JournalFile = { path: file, before: hashOf(before?.content), after: hashOf(after), patches, newTraits };
  if (before) {
    const traits = await traitsOf(file, before);
    entry.traits = traits;
    const isShared = before.stats.nlink > 1 && (change.alone || !sharesEdits(file));
    // Windows keeps others out of a file at no cost, and copies an ACL only slowly.
    const needsSameFile = before.stats.nlink > 1 || process.platform === "win32" || !canBeReplaced(file, before);
    if (after && needsSameFile && !isShared && !traits.link && !newTraits?.link) entry.inPlace = true;
  }
  if (!entry.inPlace) entry.aside = `${spare}.old`;
  if (after && !entry.inPlace) entry.temp = `${spare}.tmp`;
  if (before && entry.before && (!patches || entry.inPlace)) contents.set(entry.before, before.content);
  if (after && entry.after && !patches) contents.set(entry.after, after);
  return entry;
}
