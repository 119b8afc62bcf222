import { dirname } from "node:path";
import { codeOf, inputError, messageOf } from "@devflow/core/errors";
import { LIMITS, megabytes } from "../limits.js";
import type { Change } from "../store/commit.js";
import { applyPatches, growthOf, type Patch } from "../store/patch.js";
import { type Snapshot, traitsOf } from "../store/snapshot.js";
import type { Edit, Failure, FailureCode } from "../types.js";
import type { AddressSources } from "./address.js";
import { type Entry, failureOf } from "./entries.js";
import { type Misses, placeEntries } from "./place.js";
import { gatherTargets, type Target, type TargetSources } from "./targets.js";
import { whyNotText } from "./text-view.js";

export interface PlannedChange {
  path: string;
  /** Where `before` lies, if the file is moved to `path`. */
  movedFrom?: string;
  before: Snapshot | undefined;
  /** Absent if the file is deleted. */
  after: Buffer | undefined;
  patches: Patch[];
  repeats: number[];
}

export interface Plan {
  changes: PlannedChange[];
  failures: Failure[];
  /** Entries that match nowhere. Explaining them takes longer, and can wait until the lock is free. */
  misses: Misses[];
  notes: string[];
}

type Sources = TargetSources & AddressSources;

/** Works out every new content from one snapshot of each file, and every reason not to write it. Writes nothing. */
export async function planBatch(edits: Edit[], sources: Sources): Promise<Plan> {
  try {
    checkRequestSize(edits);
    const { targets, ...found } = await gatherTargets(edits, sources);
    return await planTargets(targets, { ...found, changes: [], misses: [] }, sources);
  } catch (error) {
    if (codeOf(error) !== "limit") throw error;
    return {
      changes: [],
      misses: [],
      notes: [],
      failures: [{ entries: [], code: "limit", message: messageOf(error) }],
    };
  }
}

async function planTargets(targets: Target[], plan: Plan, sources: Sources): Promise<Plan> {
  const newFiles = new Set(targets.flatMap(({ path, before, destination }) => destination ?? (before ? [] : path)));
  let bytes = targets.reduce((sum, { before }) => sum + (before?.content.length ?? 0), 0);
  for (const { path, before, entries, removal, destination } of targets) {
    const fail = (failed: Entry[], code: FailureCode, message: string): void => {
      plan.failures.push(failureOf(failed, path, code, message));
    };
    if (removal && !before) {
      fail([removal, ...entries], "missing-file", "no such file");
      continue;
    }
    if (removal?.op === "delete") {
      const wasted = entries.filter(({ site }) => !site);
      if (wasted.length > 0) fail([removal, ...wasted], "overlap", "is both edited and deleted");
      else plan.changes.push({ path, before, after: undefined, patches: [], repeats: [] });
      continue;
    }
    const content = before?.content ?? Buffer.alloc(0);
    const notText = entries.length > 0 ? whyNotText(content) : undefined;
    if (notText) {
      fail(entries, "unfit-file", notText);
      continue;
    }
    const clash = newFiles.has(destination ?? path) ? newFileAbove(destination ?? path, newFiles) : undefined;
    if (clash)
      fail(removal ? [removal] : entries, "overlap", `needs ${clash} to be a folder, but the batch makes it a file`);

    const { patches, failures, misses, repeats } = await placeEntries(path, before?.content, entries, sources);
    plan.failures.push(...failures);
    if (misses) plan.misses.push(misses);
    const growth = growthOf(patches);
    bytes += Math.max(0, growth);
    if (content.length + growth > LIMITS.fileBytes || bytes > LIMITS.batchBytes) {
      const limits = `${megabytes(LIMITS.fileBytes)} a file or ${megabytes(LIMITS.batchBytes)} a batch`;
      fail(entries, "limit", `would grow past the limit of ${limits}`);
    } else if (failures.length === 0 && !misses && (patches.length > 0 || !before || destination)) {
      const change = { path, before, patches, repeats, after: applyPatches(content, patches) };
      plan.changes.push(destination ? { ...change, path: destination, movedFrom: path } : change);
    }
  }
  return plan;
}

/** The changes as the journal takes them. A move is a deletion, and a new file with the old one's traits. */
export async function fileChanges(planned: PlannedChange[]): Promise<Change[]> {
  const changes: Change[] = [];
  for (const { path, movedFrom, before, after, patches } of planned) {
    if (movedFrom && before) {
      const traits = await traitsOf(movedFrom, before);
      changes.push(
        { path: movedFrom, before, after: undefined },
        { path, before: undefined, after, traits, movedFrom },
      );
    } else {
      changes.push({ path, before, after, patches: after && patches });
    }
  }
  return changes;
}

function newFileAbove(file: string, newFiles: Set<string>): string | undefined {
  const folder = dirname(file);
  if (folder === file) return undefined;
  return newFiles.has(folder) ? folder : newFileAbove(folder, newFiles);
}

function checkRequestSize(edits: Edit[]): void {
  const refuse = (most: string): never => {
    throw inputError("limit", `A batch holds at most ${most}. Split it.`);
  };
  if (edits.length > LIMITS.entries) refuse(`${LIMITS.entries} entries`);
  if (edits.reduce((sum, { count = 1 }) => sum + count, 0) > LIMITS.matches) refuse(`${LIMITS.matches} matches`);
  const texts = edits.flatMap(({ old_str = "", new_str = "", through = "" }) => [old_str, new_str, through]);
  const bytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  if (bytes > LIMITS.requestBytes) refuse(`${megabytes(LIMITS.requestBytes)} of text`);
}
