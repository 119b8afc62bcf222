import { inputError } from "@devflow/core/errors";
import { costOf, type Price } from "./cost.js";
import {
  findBadCount,
  type LedgerEntry,
  type LedgerTags,
  ledgerLog,
  readEntries,
  sumEntries,
  type Totals,
} from "./entries.js";
import { type PriceOverrides, priceOf } from "./prices.js";
import { NO_USAGE } from "./usage.js";

export type { LedgerEntry, Totals };

/** `requests` is one by default. */
type LedgerRecord = LedgerTags & Pick<LedgerEntry, "usage"> & { requests?: number };

export interface Budget {
  /** Input, cached included, plus output. */
  maxTokens?: number;
  /** Dollars. */
  maxCost?: number;
}

/** In tokens, so that it also holds for a model whose price is unknown. */
export const DEFAULT_BUDGET: Readonly<Budget> = { maxTokens: 10_000_000 };

export interface Ledger {
  record(request: LedgerRecord): LedgerEntry;
  entries(): readonly LedgerEntry[];
  totals(filter?: Partial<LedgerTags>): Totals;
  /** Why the next request must not be sent, if it must not. Its input is priced as uncached. */
  overBudget(budget: Budget, next?: { model: string; inputTokens: number }): string | undefined;
}

/** An append-only record of requests, one JSON line each. Without a file it lives in memory. */
export function openLedger(file?: string, { prices }: { prices?: PriceOverrides } = {}): Ledger {
  const known = new Map<string, Price | undefined>();
  const price = (model: string): Price | undefined => {
    if (!known.has(model)) known.set(model, priceOf(model, prices));
    return known.get(model);
  };
  const priced = (entry: LedgerEntry): LedgerEntry => {
    const rates = entry.cost === undefined ? price(entry.model) : undefined;
    return rates ? { ...entry, cost: costOf(entry.usage, rates, entry.requests) } : entry;
  };

  // A price that the user has added since applies to the requests that had none.
  const entries = file === undefined ? [] : readEntries(file).map(priced);
  let spent = sumEntries(entries);

  return {
    record(request): LedgerEntry {
      const unpriced = { time: new Date().toISOString(), ...request, requests: request.requests ?? 1 };
      const bad = findBadCount(unpriced);
      if (bad) throw inputError("bad-usage", `Cannot record this request: "${bad}" is not a count.`);
      const entry = priced(unpriced);
      if (file !== undefined) ledgerLog(file).append(entry);
      entries.push(entry);
      spent = sumEntries([entry], spent);
      return entry;
    },
    entries: () => entries,
    totals(filter = {}): Totals {
      const tags = Object.entries(filter).filter(([, value]) => value !== undefined);
      return sumEntries(
        entries.filter((entry) => tags.every(([tag, value]) => entry[tag as keyof LedgerTags] === value)),
      );
    },
    overBudget({ maxTokens, maxCost }, next): string | undefined {
      const tokens = spent.inputTokens + spent.outputTokens;
      if (maxTokens !== undefined && (tokens >= maxTokens || tokens + (next?.inputTokens ?? 0) > maxTokens)) {
        return `The next request would pass the limit of ${maxTokens.toLocaleString("en")} tokens: ${tokens.toLocaleString("en")} are used.`;
      }
      if (maxCost === undefined) return undefined;
      const nextPrice = next && price(next.model);
      if (spent.cost === undefined || (next && !nextPrice)) {
        const model = entries.find((entry) => entry.cost === undefined)?.model ?? next?.model;
        return `The limit of $${maxCost} cannot be kept, as the price of ${model} is unknown. Set it under "prices", or limit tokens instead.`;
      }
      const nextCost = next && nextPrice ? costOf({ ...NO_USAGE, uncached: next.inputTokens }, nextPrice) : 0;
      if (spent.cost < maxCost && spent.cost + nextCost <= maxCost) return undefined;
      return `The next request could pass the limit of $${maxCost}: $${spent.cost.toFixed(4)} is spent.`;
    },
  };
}
