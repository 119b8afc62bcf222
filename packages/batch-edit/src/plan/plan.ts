import { isUtf8 } from "node:buffer";
import { dirname } from "node:path";
import { codeOf, inputError, messageOf } from "@devflow/core/errors";
import { LIMITS, megabytes } from "../limits.js";
import type { Verdict } from "../policy.js";
import type { Change } from "../store/commit.js";
import { applyPatches, growthOf, type Patch } from "../store/patch.js";
import { identityOf, isReadOnly, type Snapshot, takeSnapshot } from "../store/snapshot.js";
import type { Failure, FailureCode } from "../types.js";
import { type Edit, type Entry, type Misses, placeEntries } from "./place.js";

export interface PlannedChange extends Change {
  after: Buffer;
  patches: Patch[];
  repeats: number[];
}

export interface Plan {
  changes: PlannedChange[];
  failures: Failure[];
  /** Entries that match nowhere. Explaining them takes longer, and can wait until the lock is free. */
  misses: Misses[];
}

interface Target {
  path: string;
  before: Snapshot | undefined;
  entries: Entry[];
}

/** Works out every new content from one snapshot of each file, and every reason not to write it. Writes nothing. */
export function planBatch(edits: Edit[], judge: (file: string) => Verdict): Plan {
  const plan: Plan = { changes: [], failures: [], misses: [] };
  const fail = (entries: Entry[], path: string, code: FailureCode, message: string): void => {
    plan.failures.push({ entries: entries.map(({ index }) => index), path, code, message });
  };
  const byName = new Map<string, Entry[]>();
  for (const [index, edit] of edits.entries()) {
    if (!byName.has(edit.file_path)) byName.set(edit.file_path, []);
    byName.get(edit.file_path)?.push({ ...edit, index });
  }
  const overLimit = (message: string): Plan => ({ ...plan, failures: [{ entries: [], code: "limit", message }] });
  const excess = requestExcess(edits, byName.size);
  if (excess) return overLimit(`A batch holds at most ${excess}. Split it.`);

  const targets = new Map<string, Target>();
  let bytes = 0;
  for (const [name, entries] of byName) {
    const verdict = judge(name);
    if (verdict.refusal !== undefined) {
      fail(entries, name, "forbidden", verdict.refusal);
      continue;
    }
    try {
      const before = editableSnapshot(verdict.real);
      const key = identityOf(verdict.real, before);
      const target = targets.get(key) ?? { path: verdict.real, before, entries: [] };
      targets.set(key, { ...target, entries: [...target.entries, ...entries] });
      bytes += before?.content.length ?? 0;
    } catch (error) {
      fail(entries, verdict.real, codeOf(error) === "limit" ? "limit" : "unfit-file", messageOf(error));
    }
    if (bytes > LIMITS.batchBytes) {
      return overLimit(`The files of a batch hold at most ${megabytes(LIMITS.batchBytes)}. Split it.`);
    }
  }

  for (const { path, before, entries } of targets.values()) {
    const clash = before ? undefined : newFileAbove(path, targets);
    if (clash) fail(entries, path, "overlap", `needs ${clash} to be a folder, but the batch makes it a file`);
    const { patches, failures, misses, repeats } = placeEntries(path, before?.content, entries);
    plan.failures.push(...failures);
    if (misses) plan.misses.push(misses);
    const content = before?.content ?? Buffer.alloc(0);
    const growth = growthOf(patches);
    bytes += Math.max(0, growth);
    if (content.length + growth > LIMITS.fileBytes || bytes > LIMITS.batchBytes) {
      const limits = `${megabytes(LIMITS.fileBytes)} a file or ${megabytes(LIMITS.batchBytes)} a batch`;
      fail(entries, path, "limit", `would grow past the limit of ${limits}`);
    } else if (failures.length === 0 && !misses && (patches.length > 0 || !before)) {
      plan.changes.push({ path, before, patches, repeats, after: applyPatches(content, patches) });
    }
  }
  return plan;
}

/** A file that does not exist yet is known by its path. */
function newFileAbove(file: string, targets: Map<string, Target>): string | undefined {
  const folder = dirname(file);
  if (folder === file) return undefined;
  return targets.has(folder) ? folder : newFileAbove(folder, targets);
}

function requestExcess(edits: Edit[], files: number): string | undefined {
  if (edits.length > LIMITS.entries) return `${LIMITS.entries} entries`;
  if (files > LIMITS.files) return `${LIMITS.files} files`;
  if (edits.reduce((sum, { count = 1 }) => sum + count, 0) > LIMITS.matches) return `${LIMITS.matches} matches`;
  const bytes = edits.reduce((sum, edit) => sum + Buffer.byteLength(edit.old_str) + Buffer.byteLength(edit.new_str), 0);
  return bytes > LIMITS.requestBytes ? `${megabytes(LIMITS.requestBytes)} of text` : undefined;
}

function editableSnapshot(file: string): Snapshot | undefined {
  const snapshot = takeSnapshot(file);
  if (!snapshot) return undefined;
  if (!isUtf8(snapshot.content)) throw inputError("unfit-file", "is not UTF-8 text, and an edit could corrupt it");
  if (snapshot.content.includes(0)) throw inputError("unfit-file", "holds NUL bytes, so it is binary or UTF-16");
  if (isReadOnly(file, snapshot)) throw inputError("unfit-file", "is read-only");
  return snapshot;
}
