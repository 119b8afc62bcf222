import { existsSync, readFileSync } from "node:fs";
import { inputError } from "@devflow/core/errors";
import { readTextIfPresent } from "@devflow/core/files";
import { hasEnded, readRun } from "@devflow/workflow";
import { diffBetween, type FileChange, snapshot } from "@devflow/workspace";
import { createRedactor } from "@devflow/workspace/secrets";
import parseDiff from "parse-diff";
import { findRun, type RunFolders, treeBeforeChecks } from "../state/folders.js";
import { baseCommit, lastCommit } from "../state/history.js";
import type { State } from "../state/types.js";
import { withClearText } from "../tools/clear-diff.js";

export { describeChange } from "@devflow/workspace";

export interface RunDiff {
  id: string;
  /** A git patch, with a final line end. Empty if nothing has changed. */
  diff: string;
  files: FileChange[];
}

/** The role's edits so far. Checks alter the clone while they run, and keep a note of what it was. */
async function workInProgress(folders: RunFolders): Promise<string> {
  const beforeChecks = (): Promise<string | undefined> => readTextIfPresent(treeBeforeChecks(folders));
  const kept = await beforeChecks();
  if (kept) return kept;
  const tree = await snapshot(folders.clone);
  return (await beforeChecks()) || tree;
}

/** A run's change, or the one that it reviews. Undefined if it is no longer kept. */
export async function diffOf(folders: RunFolders, state: State): Promise<string | undefined> {
  const { input, history, status } = state;
  // Not as text, which would drop the CR of a line.
  if (existsSync(folders.patch)) return readFileSync(folders.patch, "utf8");
  if (!input.reviewBase && (history.length === 0 || status === "answered" || existsSync(folders.summary))) return "";
  const hasClone = history.length > 0 && existsSync(folders.clone);
  if (!hasClone && !input.reviewBase) return undefined;
  // A role may move a file while git reads it, and the run may end.
  const live =
    hasClone && !hasEnded(state)
      ? await workInProgress(folders)
          .catch(() => workInProgress(folders))
          .catch(() => undefined)
      : undefined;
  const diff = await diffBetween(
    hasClone ? folders.clone : folders.root,
    baseCommit(state),
    live ?? lastCommit(state),
  ).catch(() => undefined);
  if (diff === undefined && existsSync(folders.patch)) return diffOf(folders, state);
  return diff && createRedactor(process.env)(`${diff}\n`);
}

/** What a run has changed, in whatever state it is. It writes nothing that the run sees. */
export async function diffRun({ root, id }: { root: string; id?: string | undefined }): Promise<RunDiff> {
  const folders = findRun(root, id);
  const stored = await diffOf(folders, readRun(folders.dir));
  if (stored === undefined)
    throw inputError("clone-missing", `The work of run ${folders.id} went with its clone, ${folders.clone}.`);
  const repository = existsSync(folders.clone) ? folders.clone : folders.root;
  const diff = await withClearText(repository, stored, createRedactor(process.env));
  const files = parseDiff(diff).map(({ from = "", to = "", deleted, new: isNew, additions, deletions }) => ({
    file: deleted ? from : to,
    ...(!deleted && !isNew && from !== to && { movedFrom: from }),
    added: additions,
    removed: deletions,
  }));
  return { id: folders.id, diff, files };
}
