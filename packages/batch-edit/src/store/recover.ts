import { chmodSync, lstatSync, mkdirSync, renameSync, unlinkSync } from "node:fs";
import path from "node:path";
import { DevflowError, messageOf } from "@devflow/core/errors";
import type { Recovery } from "../types.js";
import { flush, isTorn, type Traits, writeInPlace, writeNew } from "./disk.js";
import { retire } from "./displaced.js";
import { endExchange, exchange, exists, isSameFile, keepBeside, moveIfFree } from "./exchange.js";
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
  const copies = record.files.flatMap((file) => endSteps(record, file));
  const found = record.phase === "committing" ? record.files.map((file) => inspect(record, file)) : [];
  const foreign = found.filter(({ state }) => state === "foreign");
  const report = (more: string[]): Omit<Recovery, "outcome"> => ({
    files: record.files.map((file) => file.path),
    kept: [...foreign.map(({ file }) => file.path), ...copies, ...more],
  });
  // Someone who has built on a file's new content needs the rest of the batch with it.
  const builtUpon = foreign.length > 0 && foreign.every(({ file, waiting }) => file.temp && !waiting);
  const allWritten = found.length > 0 && found.every(({ state }) => state === "after");
  if ((!builtUpon && !allWritten) || record.files.some((file) => asideState(record, file) === "foreign"))
    return { outcome: "rolled-back", ...report(await rollBack(journal, record)) };
  const behind = found.filter(({ state }) => state === "before" || state === "torn");
  for (const each of behind) {
    await restore(record, each, contentAfter(record, each.file, each.content), each.file.newTraits ?? each.file.traits);
  }
  const more = await removeTempFiles(journal, record);
  finish(journal, record);
  return { outcome: "completed", ...report(more) };
}

/** Puts back what the batch wrote, and forgets the batch. Returns the copies that it kept of other people's writes. */
export async function rollBack(journal: Journal, record: JournalRecord): Promise<string[]> {
  const copies = record.files.flatMap((file) => endSteps(record, file));
  if (record.phase === "committing") {
    const written = record.files
      .map((file) => inspect(record, file))
      .filter(({ state, waiting }) => (state === "after" || state === "torn") && !waiting);
    const overtaken = record.files.filter((file) => asideState(record, file) === "foreign");
    // New names go first: an old file or folder may need the place.
    for (const each of written) if (each.file.before === null) await restore(record, each, undefined, undefined);
    removeEmptyFolders(record.folders);
    for (const folder of record.cleared) {
      if (exists(folder.path) || !isFolder(path.dirname(folder.path))) continue;
      mkdirSync(folder.path, folder.mode);
      chmodSync(folder.path, folder.mode);
    }
    // What someone saved just before the batch's own write goes back as they saved it.
    for (const file of overtaken) await bringIn(file);
    for (const each of written) {
      const { file, content = NOTHING } = each;
      if (file.before === null || overtaken.includes(file)) continue;
      await restore(record, each, contentBefore(record, file, content), file.traits);
    }
    journal.advance(record, "staging");
  }
  copies.push(...(await removeTempFiles(journal, record)));
  removeEmptyFolders(record.folders);
  journal.remove(record);
  return copies;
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

/** Ends a file's step where it was cut short: new content that never took the file's place is waiting again. */
function endSteps(record: JournalRecord, file: JournalFile): string[] {
  const copy = endExchange(asideOf(file), file.path);
  for (const spare of [file.temp ?? [], asideOf(file)].flat()) if (isSameFile(spare, file.path)) unlinkSync(spare);
  if (file.temp && asideState(record, file) === "after") renameSync(asideOf(file), file.temp);
  return copy ? [copy] : [];
}

function asideState(record: JournalRecord, file: JournalFile): Found["state"] | undefined {
  if (!exists(asideOf(file))) return undefined;
  const { state, content } = inspect(record, file, asideOf(file));
  return content ? state : "foreign";
}

function inspect(record: JournalRecord, file: JournalFile, place = file.path): Found {
  const waiting = file.temp !== undefined && exists(file.temp);
  const foreign: Found = { file, state: "foreign", content: undefined, waiting };
  let found: Snapshot | undefined;
  try {
    found = snapshotEntry(place);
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
  return isOurs ? { ...foreign, state: "torn", content } : foreign;
}

function contentAfter({ contents }: JournalRecord, file: JournalFile, before: Buffer = NOTHING): Buffer | undefined {
  if (file.after === null) return undefined;
  return contents.get(file.after) ?? applyPatches(contents.get(file.before ?? "") ?? before, file.patches ?? []);
}

/** Puts what waits aside in the file's place, and the file aside. */
async function bringIn(file: JournalFile): Promise<void> {
  makeFoldersFor(file.path);
  removeEmptyFolders(foldersAt(file.path));
  if (!moveIfFree(asideOf(file), file.path) && !isFolder(file.path)) await exchange(asideOf(file), file.path);
}

async function restore(
  record: JournalRecord,
  { file, state, content: found = NOTHING }: Found,
  content: Buffer | undefined,
  traits: Traits | undefined,
): Promise<void> {
  if (content && file.inPlace) {
    writeInPlace(file.path, found, content, file.newTraits && traits?.mode);
    return flush([file.path], []);
  }
  // The old file itself can go back, which needs no room on the disk.
  if (content && !(state === "after" && asideState(record, file) === "before")) {
    makeFoldersFor(file.path);
    const temp = restoreTemp(file);
    if (exists(temp)) unlinkSync(temp);
    await writeNew(temp, content, traits);
    await flush(traits?.link ? [] : [temp], []);
    renameSync(temp, asideOf(file));
  }
  if (content) await bringIn(file);
  else renameSync(file.path, asideOf(file));
  if (asideState(record, file) === "foreign") await bringIn(file);
  return flush([], [path.dirname(file.path)]);
}

function restoreTemp(file: JournalFile): string {
  return path.join(path.dirname(file.path), `.devflow-${hashOf(Buffer.from(file.path))?.slice(0, 12)}.tmp`);
}

/** Records of earlier releases name no such place. */
const asideOf = (file: JournalFile): string => file.aside ?? `${file.temp ?? restoreTemp(file)}.old`;

/** Anything that the batch did not write is kept beside its file instead. Returns those copies. */
export async function removeTempFiles(journal: Journal, record: JournalRecord): Promise<string[]> {
  const copies = record.files.flatMap((file) => [
    ...endSteps(record, file),
    ...(asideState(record, file) === "foreign" ? [keepBeside(asideOf(file), file.path)] : []),
  ]);
  const isLastName = (file: string): boolean => exists(file) && lstatSync(file).isFile() && lstatSync(file).nlink === 1;
  const displaced = record.files.map((file) => ({ ...file, aside: asideOf(file) }));
  copies.push(
    ...(await retire(
      journal.dir,
      displaced.filter(({ aside }) => isLastName(aside)),
    )),
  );
  for (const temp of record.files.flatMap((file) => [file.temp ?? [], restoreTemp(file), asideOf(file)].flat())) {
    if (exists(temp)) unlinkSync(temp);
  }
  return copies;
}
