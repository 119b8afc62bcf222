import { DevflowError, inputError, messageOf } from "@devflow/core/errors";
import { resolveLinks } from "@devflow/core/paths";
import type { PastBatch } from "../types.js";
import { type Change, commit } from "./commit.js";
import { type Journal, type JournalRecord, timeOf } from "./journal.js";
import { contentBefore, hashOf } from "./record.js";
import { identityOf, isReadOnly, type Snapshot, takeSnapshot } from "./snapshot.js";

export function describeBatch({ id, files }: JournalRecord): PastBatch {
  return { time: new Date(timeOf(id)).toISOString(), files: files.map((file) => file.path) };
}

/** Reverts the last `count` batches in one transaction, or none of them. */
export async function undo(journal: Journal, count: number, signal: AbortSignal): Promise<PastBatch[]> {
  if (!Number.isInteger(count) || count < 1) {
    throw inputError("bad-count", `The number of batches to undo must be a whole number from 1, not ${count}.`);
  }
  const records: JournalRecord[] = [];
  for (const record of journal.history()) if (records.push(record) === count) break;
  if (records.length < count) {
    const message = records.length === 0 ? "There is no batch to undo here." : `Only ${records.length} can be undone.`;
    throw new DevflowError("nothing-to-undo", message);
  }

  const reverts = new Map<string, Change>();
  const changedSince = new Set<string>();
  for (const record of records) {
    for (const file of record.files) {
      const before = writableSnapshot(file.path);
      const key = identityOf(file.path, before);
      const revert = reverts.get(file.path) ?? reverts.get(key) ?? { path: file.path, before, after: before?.content };
      reverts.set(key, revert).set(file.path, revert);
      if (hashOf(revert.after) !== file.after) changedSince.add(file.path);
      else revert.after = contentBefore(record, file, revert.after ?? Buffer.alloc(0));
      if (file.after === null) revert.traits = file.traits;
    }
  }
  if (changedSince.size > 0) {
    throw new DevflowError("changed-since", `Nothing was undone. Changed since: ${[...changedSince].join(", ")}.`);
  }

  const changes = [...new Set(reverts.values())].filter(({ before, after }) => before || after);
  const undoes = { ids: records.map(({ id }) => id), folders: records.flatMap(({ folders }) => folders) };
  await commit(journal, changes, { signals: [signal], undoes });
  return records.map(describeBatch);
}

function writableSnapshot(file: string): Snapshot | undefined {
  try {
    if (resolveLinks(file) !== file) throw new Error("now leads through a link");
    const snapshot = takeSnapshot(file);
    if (snapshot && isReadOnly(file, snapshot)) throw new Error("is read-only");
    return snapshot;
  } catch (cause) {
    throw new DevflowError("changed-since", `Nothing was undone. ${file}: ${messageOf(cause)}.`, { cause });
  }
}
