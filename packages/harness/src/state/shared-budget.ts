// One budget for all the runs of a batch, whichever process drives them.
import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import path from "node:path";
import { writeAtomic } from "@devflow/core/files";
import { devflowHome } from "@devflow/core/home";
import { checkVersion } from "@devflow/core/version";
import { type LedgerEntry, ledgerLog, readEntries } from "@devflow/ledger/entries";
import type { Budget } from "@devflow/ledger/ledger";
import { sumByModel } from "@devflow/ledger/sums";

const LIMITS_VERSION = 1;

/** Begins the reason of a run that the shared budget has paused. */
export const SHARED_BUDGET = "The batch's budget stops this run.";

export const isOverSharedBudget = (reason = ""): boolean => reason.startsWith(SHARED_BUDGET);

export interface SharedBudget {
  /** The limits, and what all runs have spent of them. */
  read(): { limits: Budget; spent: LedgerEntry[] };
  record(entry: LedgerEntry): void;
  /** Awaited before each request, for a budget that is kept on another machine. */
  refresh?(): Promise<void>;
}

export const batchDir = (id: string): string => devflowHome("batches", id);

const usageFile = (id: string): string => path.join(batchDir(id), "usage.jsonl");
const limitsFile = (id: string): string => path.join(batchDir(id), "budget.json");

function readLimits(id: string): Budget {
  const { version, ...limits } = existsSync(limitsFile(id))
    ? JSON.parse(readFileSync(limitsFile(id), "utf8"))
    : { version: undefined };
  checkVersion(limitsFile(id), version, LIMITS_VERSION);
  return limits;
}

/** A limit that is not given stays as it was. */
export function setBatchLimits(id: string, given: Budget): Promise<void> {
  const known = readLimits(id);
  const { maxCost = known.maxCost, maxTokens = known.maxTokens } = given;
  return writeAtomic(limitsFile(id), JSON.stringify({ version: LIMITS_VERSION, maxCost, maxTokens }));
}

/** For a batch whose budget is kept elsewhere: the sums as they were last seen. */
export async function setBatchSpending(id: string, spent: LedgerEntry[]): Promise<void> {
  await writeAtomic(usageFile(id), spent.map((entry) => `${JSON.stringify({ ...entry, version: 1 })}\n`).join(""));
}

/** The whole lines that a file has gained since the last call. */
function follower(file: string): () => string {
  let offset = 0;
  return () => {
    if (!existsSync(file)) return "";
    const fd = openSync(file, "r");
    try {
      const bytes = Buffer.alloc(Math.max(0, fstatSync(fd).size - offset));
      const gained = bytes.subarray(0, readSync(fd, bytes, { position: offset }));
      const end = gained.lastIndexOf("\n") + 1;
      offset += end;
      return gained.toString("utf8", 0, end);
    } finally {
      closeSync(fd);
    }
  };
}

/** Kept in the batch's folder, so that `approve` or `resume` on one of its runs keeps to it too. */
export function batchBudget(id: string): SharedBudget {
  const log = ledgerLog(usageFile(id));
  const gained = follower(log.file);
  let spent: LedgerEntry[] = [];
  return {
    read(): ReturnType<SharedBudget["read"]> {
      spent = sumByModel([...spent, ...readEntries(log.file, gained())]);
      return { limits: readLimits(id), spent };
    },
    record: (entry) => log.append(entry),
  };
}
