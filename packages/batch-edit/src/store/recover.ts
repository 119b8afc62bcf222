import { chmodSync, lstatSync, mkdirSync, renameSync, unlinkSync } from "node:fs";
import path from "node:path";
import { DevflowError, messageOf } from "@devflow/core/errors";
import type { Recovery } from "../types.js";
import { flush, isTorn, type Traits, writeInPlace, writeNew } from "./disk.js";
import { foldersAt, isFolder, makeFoldersFor, removeEmptyFolders } from "./folders.js";
import type { Journal, JournalRecord } from "./journal.js";
import { applyPatches } from "./patch.js";
import { contentBefore, hashOf, type JournalFile } from "./record.js";
import { type Snapshot, snapshotEntry } from "./snapshot.js";

interface Found {
  file: JournalFile;
  /** `foreign` is anything that this batch did not write: it is never overwritten. */
  state: "before" | "after" | "torn" | "foreign";
  content: Buffer | undefined;
  /** The temp file is still there, so whatever the file holds did not come from it. */
  waiting: boolean;
}

const NOTHING = Buffer.alloc(0);

/** Ends every batch under the roots that a dead process left open. Safe to repeat if it is cut short itself. */
export async function recoverAll(journal: Journal): Promise<Recovery[]> {
  const recoveries: Recovery[] = [];
  for (const name of journal.unfinished()) {
    const record = journal.read(name);
    if (!record) journal.remove(name);
    if (!record || !journal.concerns(record)) continue;
    const recovery = await recover(journal, record).catch((cause: unknown) => {
      const message = `An interrupted batch could not be restored: ${messageOf(cause)}. Fix that, or delete ${journal.pathOf(record)} to keep the files as they are`;
      throw new DevflowError("not-recovered", message, { cause });
    });
    recoveries.push(recovery);
  }
  return recoveries;
}

async function recover(journal: Journal, record: JournalRecord): Promise<Recovery> {
  const found = record.phase === "committing" ? record.files.map((file) => inspect(record, file)) : [];
  const foreign = found.filter(({ state }) => state === "foreign");
  const report = { files: record.files.map((file) => file.path), kept: foreign.map(({ file }) => file.path) };
  // Someone who has built on a file's new content needs the rest of the batch with it.
  const builtUpon = foreign.length > 0 && foreign.every(({ file, waiting }) => file.temp && !waiting);
  const allWritten = found.length > 0 && found.every(({ state }) => state === "after");
  if (!builtUpon && !allWritten) {
    await rollBack(journal, record);
    return { outcome: "rolled-back", ...report };
  }
  const behind = found.filter(({ state }) => state === "before" || state === "torn");
  for (const { file, content } of behind) {
    await restore(file, contentAfter(record, file, content), file.newTraits ?? file.traits);
  }
  removeTempFiles(record);
  finish(journal, record);
  return { outcome: "completed", ...report };
}

/** Puts back what the batch wrote, and forgets the batch. */
export async function rollBack(journal: Journal, record: JournalRecord): Promise<void> {
  if (record.phase === "committing") {
    const written = record.files
      .map((file) => inspect(record, file))
      .filter(({ state, waiting }) => (state === "after" || state === "torn") && !waiting);
    // New names go first: an old file or folder may need the place.
    for (const { file } of written) if (file.before === null) await restore(file, undefined, undefined);
    removeEmptyFolders(record.folders);
    for (const folder of record.cleared) {
      if (exists(folder.path) || !isFolder(path.dirname(folder.path))) continue;
      mkdirSync(folder.path, folder.mode);
      chmodSync(folder.path, folder.mode);
    }
    for (const { file, content = NOTHING } of written) {
      if (file.before !== null) await restore(file, contentBefore(record, file, content), file.traits);
    }
    journal.advance(record, "staging");
  }
  removeTempFiles(record);
  removeEmptyFolders(record.folders);
  journal.remove(record);
}

/** Files a batch whose every change is on disk. An undo leaves the journal, together with what it undid. */
export function finish(journal: Journal, record: JournalRecord, id = journal.makeRoom(record)): void {
  if (record.undoes) {
    for (const undone of record.undoes.ids) journal.remove({ id: undone, phase: "done" });
    removeEmptyFolders(record.undoes.folders);
    journal.remove(record);
  } else {
    journal.advance(record, "done", id);
  }
}

function inspect(record: JournalRecord, file: JournalFile): Found {
  const waiting = file.temp !== undefined && exists(file.temp);
  const foreign: Found = { file, state: "foreign", content: undefined, waiting };
  let found: Snapshot | undefined;
  try {
    found = snapshotEntry(file.path);
  } catch (error) {
    if (error instanceof DevflowError) return foreign;
    throw error;
  }
  const content = found?.content;
  const hash = hashOf(content);
  const isLike = (traits: Traits | undefined): boolean => {
    if (!found) return true;
    const modeTells = file.newTraits?.owner && file.traits && file.newTraits.mode !== file.traits.mode;
    const sameMode = !modeTells || (Number(found.stats.mode) & 0o7777) === traits?.mode;
    return sameMode && found.stats.isSymbolicLink() === (traits?.link ?? false);
  };
  if (hash === file.before && isLike(file.traits)) return { file, state: "before", content, waiting };
  if (hash === file.after && isLike(file.newTraits ?? file.traits)) return { file, state: "after", content, waiting };
  if (!file.inPlace || !found?.stats.isFile()) return foreign;
  const [before = NOTHING, after = NOTHING] = [contentBefore(record, file, NOTHING), contentAfter(record, file)];
  const isOurs = hash === file.before || hash === file.after || isTorn(found.content, before, after);
  return isOurs ? { ...foreign, state: "torn" } : foreign;
}

function contentAfter({ contents }: JournalRecord, file: JournalFile, before: Buffer = NOTHING): Buffer | undefined {
  if (file.after === null) return undefined;
  return contents.get(file.after) ?? applyPatches(contents.get(file.before ?? "") ?? before, file.patches ?? []);
}

async function restore(file: JournalFile, content: Buffer | undefined, traits: Traits | undefined): Promise<void> {
  if (content && file.inPlace) {
    writeInPlace(file.path, content, file.newTraits && traits?.mode);
    return flush([file.path], []);
  }
  if (content) {
    makeFoldersFor(file.path);
    const temp = restoreTemp(file);
    if (exists(temp)) unlinkSync(temp);
    await writeNew(temp, content, traits);
    await flush(traits?.link ? [] : [temp], []);
    removeEmptyFolders(foldersAt(file.path));
    renameSync(temp, file.path);
  } else {
    unlinkSync(file.path);
  }
  return flush([], [path.dirname(file.path)]);
}

/** True of a link that leads nowhere too. */
function exists(file: string): boolean {
  return isFolder(path.dirname(file)) && lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

function restoreTemp(file: JournalFile): string {
  return path.join(path.dirname(file.path), `.devflow-${hashOf(Buffer.from(file.path))?.slice(0, 12)}.tmp`);
}

export function removeTempFiles(record: JournalRecord): void {
  for (const temp of record.files.flatMap((file) => [file.temp ?? [], restoreTemp(file)].flat())) {
    if (exists(temp)) unlinkSync(temp);
  }
}
