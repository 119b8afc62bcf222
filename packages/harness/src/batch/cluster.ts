// What a batch and the workers that run it elsewhere say to each other. `@devflow/temporal` carries it, and stores it.
import type { LedgerEntry } from "@devflow/ledger/entries";
import type { Budget } from "@devflow/ledger/ledger";
import type { Reply } from "../engine/answers.js";
import type { RunOptions } from "../state/types.js";
import type { BatchSettings, Outcome, Place, StoredTask } from "./store.js";

/** One task, with all that a worker needs but a model's key and address. */
export interface Job {
  batch: string;
  run: string;
  /** Encrypts and signs what workers leave for each other on the remote. */
  seal: string;
  /** Its `repo` is the remote. */
  task: StoredTask;
  /** The subfolder that the task is about. */
  folder?: string | undefined;
  settings: Pick<BatchSettings, "size" | "review" | "gates">;
  options: Pick<RunOptions, "model" | "ladder" | "tier" | "yes" | "maxWait" | "maxCost" | "maxTokens">;
  /** Ends the run, keeping its work on its branch. */
  abort?: boolean | undefined;
}

export interface Submission {
  id: string;
  concurrency: number;
  limits: Budget;
  /** Counts only if the cluster does not know the batch. */
  spent: LedgerEntry[];
  jobs: Job[];
}

export interface News {
  changes: { run: string; outcome: Partial<Outcome> }[];
  /** Where the next look goes on. */
  next: number;
  /** A task is working or about to, or there are more changes. */
  busy: boolean;
  spent: LedgerEntry[];
}

export interface Cluster {
  submit(batch: Submission): Promise<void>;
  /** Throws `no-worker` while none answers. */
  look(id: string, since: number): Promise<News>;
  stop(id: string): Promise<void>;
  /** For a batch whose results have all been stored. */
  finish(id: string): Promise<void>;
  answer(run: string, reply: Reply): Promise<void>;
  close(): Promise<void>;
}

export type Connect = (place: Place) => Promise<Cluster>;
