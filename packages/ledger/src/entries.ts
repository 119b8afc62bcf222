// Loads no price data, so that a command which only sums a ledger starts quickly.

import { inputError } from "@devflow/core/errors";
import { JsonLog } from "@devflow/core/log";
import { addUsage, inputTokensOf, NO_USAGE, type Usage } from "./usage.js";

export const ledgerLog = (file: string): JsonLog<LedgerEntry> => new JsonLog(file, { version: 1 });

export interface LedgerTags {
  run: string;
  stage: string;
  role: string;
  model: string;
  conversation?: string;
}

export interface LedgerEntry extends LedgerTags {
  time: string;
  usage: Usage;
  /** How many requests `usage` sums. More than one for a host that reports only totals. */
  requests: number;
  /** The provider served it at the flex tier, for half the price. */
  tier?: "flex";
  /** Dollars, as the provider reported or at the price of the day. Absent when the price is unknown. */
  cost?: number;
}

export interface Totals {
  requests: number;
  /** Cached tokens included. */
  inputTokens: number;
  outputTokens: number;
  cachedTokens: number;
  /** Undefined if any request's price is unknown. */
  cost: number | undefined;
  usage: Usage;
}

const NO_TOTALS: Totals = { requests: 0, inputTokens: 0, outputTokens: 0, cachedTokens: 0, cost: 0, usage: NO_USAGE };

export function sumEntries(entries: readonly LedgerEntry[], start: Totals = NO_TOTALS): Totals {
  return entries.reduce((totals, entry) => {
    const usage = addUsage(totals.usage, entry.usage);
    return {
      requests: totals.requests + entry.requests,
      inputTokens: inputTokensOf(usage),
      outputTokens: usage.output,
      cachedTokens: usage.cacheRead,
      cost: totals.cost === undefined || entry.cost === undefined ? undefined : totals.cost + entry.cost,
      usage,
    };
  }, start);
}

/** Names the first count that is missing or impossible. A single NaN would switch every budget off. */
export function findBadCount({ usage, requests, cost = 0 }: Partial<LedgerEntry>): string | undefined {
  const counts: Record<string, number | undefined> = { ...usage, requests, cost };
  return [...Object.keys(NO_USAGE), "requests", "cost"].find(
    (key) => !Number.isFinite(counts[key]) || Number(counts[key]) < 0,
  );
}

/**
 * The entries of a ledger file; none if it does not exist. A line that a crash tore is passed over. Any other fault is
 * refused, since a budget must not forget spending. `text` is a part of the file that has been read already.
 */
export function readEntries(file: string, text?: string): LedgerEntry[] {
  return ledgerLog(file)
    .read(text)
    .map(({ version: _, ...entry }, at) => {
      const bad = findBadCount(entry);
      if (bad)
        throw inputError("bad-ledger", `Entry ${at + 1} of ${file} is no ledger entry: "${bad}" is not a count.`);
      return entry;
    });
}
