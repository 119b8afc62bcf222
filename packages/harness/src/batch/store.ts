// A batch as an append-only log in the state folder. Its runs keep their own records.
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { inputError } from "@devflow/core/errors";
import { devflowHome } from "@devflow/core/home";
import { JsonLog } from "@devflow/core/log";
import type { StartOptions } from "../engine/start.js";
import { batchDir } from "../state/shared-budget.js";
import type { RunView } from "../state/view.js";
import type { Task } from "./tasks.js";

const BATCH_VERSION = 1;
export const DEFAULT_CONCURRENCY = 4;

/** Where on Temporal. */
export interface Place {
  address: string;
  namespace?: string | undefined;
  taskQueue?: string | undefined;
}

/** What a batch remembers beside its budget and its runs' options. */
export interface BatchSettings extends Pick<StartOptions, "size" | "review" | "gates"> {
  /** How many tasks work at once. */
  concurrency?: number;
  /** Pushes each completed branch to its repository's `origin`. */
  push?: boolean;
  /** Has workers do the tasks. */
  temporal?: Place;
}

/** How far one task has come. */
export interface Outcome extends Pick<RunView, "proof" | "branch" | "reason" | "question" | "summary" | "usage"> {
  status: RunView["status"] | "waiting";
  /** The result of the task's own `check`, once it has run. */
  check: "passed" | "failed" | null;
  /** The branch is on the repository's remote. */
  pushed: boolean;
  /** Nothing is left to do. A task that could not start has failed but not ended: a resume tries it again. */
  ended: boolean;
}

export interface StoredTask extends Task {
  /** Its place in the list, from 1. */
  number: number;
  /** Of the task as it was given, to know it again. */
  digest: string;
  /** What `base` or HEAD meant when the batch began, in a repository on this machine. */
  commit?: string | undefined;
  /** The branch that HEAD was on then. */
  startBranch?: string | undefined;
  /** Chosen before the run exists, so that a killed batch finds it. */
  run?: string;
  /** On Temporal: the key to what its workers leave on the remote. */
  seal?: string;
  outcome?: Outcome;
}

interface Start {
  startedAt: string;
  cwd: string;
  file?: string | undefined;
  tasks: StoredTask[];
}

export interface StoredBatch extends Start {
  id: string;
  settings: BatchSettings;
}

type Change =
  | { type: "settings"; settings: BatchSettings }
  | { type: "tasks"; tasks: StoredTask[] }
  | ({ type: "task"; number: number } & Pick<StoredTask, "run" | "seal" | "outcome">);

const logOf = (id: string): JsonLog<({ type: "started" } & Start) | Change> =>
  new JsonLog(path.join(batchDir(id), "batch.jsonl"), { version: BATCH_VERSION, strict: true, private: true });

export const reposDir = (id: string): string => path.join(batchDir(id), "repos");
export const driverLock = (id: string): string => path.join(batchDir(id), "driver");

function apply(batch: StoredBatch, change: Change): void {
  if (change.type === "settings") Object.assign(batch.settings, change.settings);
  else if (change.type === "tasks") batch.tasks = change.tasks;
  else {
    const { type: _, ...fields } = change;
    Object.assign(batch.tasks[change.number - 1] ?? {}, fields);
  }
}

export const createBatch = (id: string, start: Start): void =>
  logOf(id).append({ type: "started", ...start }, { flush: true });

/** Undefined if it was killed before its first line was whole. */
export function readBatch(id: string): StoredBatch | undefined {
  const [start, ...changes] = logOf(id).read();
  if (start?.type !== "started") return undefined;
  const batch = { ...start, id, settings: {} };
  for (const change of changes) apply(batch, change as Change);
  return batch;
}

/** For the process that holds the batch's lock. */
export function changeBatch(batch: StoredBatch, change: Change): void {
  logOf(batch.id).append(change, { flush: true });
  apply(batch, JSON.parse(JSON.stringify(change)));
}

const batchIds = (): string[] =>
  existsSync(devflowHome("batches")) ? readdirSync(devflowHome("batches")).sort().reverse() : [];

/** The latest batch that fits. One that cannot be read does not hide the others. */
export function latestBatch(fits: (batch: StoredBatch) => boolean): StoredBatch | undefined {
  for (const id of batchIds()) {
    try {
      const batch = readBatch(id);
      if (batch && fits(batch)) return batch;
    } catch {
      // Naming it by its id gives the reason.
    }
  }
  return undefined;
}

/** The batch with this id or this end of an id; otherwise the latest that was started from `cwd`. */
export function findBatch(cwd: string, id?: string): StoredBatch {
  const matches = id ? batchIds().filter((each) => each.endsWith(id)) : [];
  if (matches.length > 1) throw inputError("ambiguous-batch", `"${id}" fits several batches: ${matches.join(", ")}.`);
  const found = id ? matches[0] && readBatch(matches[0]) : latestBatch((batch) => batch.cwd === path.resolve(cwd));
  if (found) return found;
  throw inputError("no-batch", id ? `There is no batch "${id}".` : `No batch was started from ${cwd}. Give its id.`);
}
