import type { LedgerEntry } from "./entries.js";
import { addUsage } from "./usage.js";

/** As few entries as a budget needs: one for each model and tier, with unpriced requests apart. Its tags are the last request's. */
export function sumByModel(entries: readonly LedgerEntry[]): LedgerEntry[] {
  const sums = new Map<string, LedgerEntry>();
  for (const entry of entries) {
    const key = JSON.stringify([entry.model, entry.tier, entry.cost === undefined]);
    const sum = sums.get(key);
    sums.set(key, {
      ...entry,
      ...(sum && {
        usage: addUsage(sum.usage, entry.usage),
        requests: sum.requests + entry.requests,
        cost: entry.cost === undefined ? undefined : entry.cost + (sum.cost ?? 0),
      }),
    });
  }
  return [...sums.values()];
}
