import { randomUUID } from "node:crypto";
import { existsSync, lstatSync, renameSync, unlinkSync } from "node:fs";
import path from "node:path";
import { DevflowError, messageOf } from "@devflow/core/errors";
import { flush, type Traits, writeInPlace, writeNew } from "./disk.js";
import { foldersAt, isFolder, makeFoldersFor, missingFolders, removeEmptyFolders } from "./folders.js";
import type { Journal } from "./journal.js";
import type { Patch } from "./patch.js";
import { type Batch, hashOf, type JournalFile } from "./record.js";
import { finish, removeTempFiles, rollBack } from "./recover.js";
import { canBeReplaced, isUnchanged, type Snapshot, sharesEdits, traitsOf } from "./snapshot.js";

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
}

interface CommitOptions {
  /** Any of them stops the commit, as long as no file has been replaced. */
  signals: AbortSignal[];
  undoes?: Batch["undoes"];
}

/** Makes every change, durably, or throws with none made (unless the code is `outcome-unknown`). */
export async function commit(journal: Journal, changes: Change[], { signals, undoes }: CommitOptions): Promise<void> {
  const tag = randomUUID().slice(0, 8);
  const contents: Batch["contents"] = new Map();
  const steps: (Change & { entry: JournalFile })[] = [];
  for (const [at, change] of changes.entries()) {
    steps.push({ ...change, entry: await journalEntry(change, `.devflow-${tag}-${at}.tmp`, contents) });
  }
  // Writes in place go first, as they can still run out of space. Deletions then clear the way for new names.
  const rank = ({ inPlace, temp }: JournalFile): number => (inPlace ? 0 : temp ? 2 : 1);
  steps.sort((a, b) => rank(a.entry) - rank(b.entry));
  const files = steps.map(({ entry }) => entry);
  const created = changes.flatMap((change) => (change.before ? [] : change.path));
  const folders = [...new Set(created.flatMap(missingFolders))];
  const cleared = created.flatMap(foldersAt).map((folder) => ({ path: folder, mode: lstatSync(folder).mode }));
  const record = journal.begin({ files, folders, cleared, contents, undoes });
  const changed = (file: string): Error =>
    new DevflowError("changed-since", `${file} was changed by someone else during the edit`);

  try {
    for (const { entry, after } of steps) {
      if (entry.temp && after) await writeNew(entry.temp, after, entry.newTraits ?? entry.traits);
    }
    journal.advance(record, "committing");
    const staged = files.flatMap(({ temp, traits, newTraits = traits }) => (temp && !newTraits?.link ? temp : []));
    await flush([journal.pathOf(record), ...staged], [journal.dir]);

    for (const signal of signals) signal.throwIfAborted();
    for (const step of steps) if (!isUnchanged(step.path, step.before)) throw changed(step.path);
    for (const { path: file, entry, before, after } of steps) {
      if (!before) {
        makeFoldersFor(file);
        removeEmptyFolders(foldersAt(file));
        // Two new names can be one file where letter case is ignored.
        if (lstatSync(file, { throwIfNoEntry: false })) throw changed(file);
      }
      if (entry.temp) renameSync(entry.temp, file);
      else if (after) writeInPlace(file, after, entry.newTraits?.mode);
      else unlinkSync(file);
    }
    const inPlace = files.flatMap((file) => (file.inPlace ? file.path : []));
    const renamed = files.flatMap((file) => (file.inPlace ? [] : file.path));
    const parents = [...new Set([...renamed, ...folders].map(path.dirname))].filter(isFolder);
    // The history is tidied while the disk works.
    const tidying = Promise.resolve(record).then((current) => journal.makeRoom(current));
    const [id] = await Promise.all([tidying, flush(inPlace, parents)]);
    finish(journal, record, id);
  } catch (error) {
    if (!existsSync(journal.pathOf(record))) {
      // Whoever took the lock has ended the batch and may have built on it, so the files are no longer ours to restore.
      removeTempFiles(record);
      const message =
        "This process stalled and another ended its batch, whole or not at all. Read the files to see which";
      throw new DevflowError("outcome-unknown", message, { cause: error });
    }
    await rollBack(journal, record).catch((cause: unknown) => {
      const message = `${messageOf(error)}. Rolling back failed too (${messageOf(cause)}), so files may be part edited until the next call restores them`;
      throw new DevflowError("outcome-unknown", message, { cause });
    });
    throw error;
  }
}

/** Adds to `contents` what the entry's patches could not restore. */
async function journalEntry(change: Change, tempName: string, contents: Batch["contents"]): Promise<JournalFile> {
  const { path: file, before, after, patches, traits: newTraits } = change;
  const entry: JournalFile = { path: file, before: hashOf(before?.content), after: hashOf(after), patches, newTraits };
  if (before) {
    const { traits, complete } = await traitsOf(file, before);
    entry.traits = traits;
    const isShared = before.stats.nlink > 1 && (change.alone || !sharesEdits(file));
    const needsSameFile = before.stats.nlink > 1 || !complete || !canBeReplaced(file, before);
    if (after && needsSameFile && !isShared && !traits.link && !newTraits?.link) entry.inPlace = true;
  }
  if (after && !entry.inPlace) entry.temp = path.join(path.dirname(missingFolders(file)[0] ?? file), tempName);
  if (before && entry.before && (!patches || entry.inPlace)) contents.set(entry.before, before.content);
  if (after && entry.after && !patches) contents.set(entry.after, after);
  return entry;
}
