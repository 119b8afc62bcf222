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
import { dearestRelative, type PriceOverrides, priceOf } from "./prices.js";
import { NO_USAGE } from "./usage.js";

export type { LedgerEntry, Totals };

/** `requests` is one by default. */
type LedgerRecord = LedgerTags & Pick<LedgerEntry, "usage" | "cost" | "tier"> & { requests?: number };

export interface Budget {
  /** Input, cached included, plus output. */
  maxTokens?: number;
  /** Dollars. */
  maxCost?: number;
}

/** In tokens, so that it also holds for a model whose price is unknown. */
export const DEFAULT_BUDGET: Readonly<Budget> = { maxTokens: 10_000_000 };

const FLEX_SHARE = 0.5;

const costAt = ({ usage, requests, tier }: LedgerEntry, price: Price): number =>
  costOf(usage, price, requests) * (tier === "flex" ? FLEX_SHARE : 1);

export interface Ledger {
  record(request: LedgerRecord): LedgerEntry;
  entries(): readonly LedgerEntry[];
  totals(filter?: Partial<LedgerTags>): Totals;
  /** Why the next request must not be sent, if it must not. Its input is priced as uncached. */
  overBudget(budget: Budget, next?: { model: string; inputTokens: number }): string | undefined;
  /** Awaited before each request, for a budget that other machines spend from too. */
  refresh?(): Promise<void>;
}

/** An append-only record of requests, one JSON line each. Without a file it lives in memory. */
export function openLedger(file?: string, { prices }: { prices?: PriceOverrides } = {}): Ledger {
  const price = remembered((model) => priceOf(model, prices));
  const relative = remembered(dearestRelative);
  const priced = (entry: LedgerEntry): LedgerEntry => {
    const rates = entry.cost === undefined ? price(entry.model) : undefined;
    return rates ? { ...entry, cost: costAt(entry, rates) } : entry;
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
      const models = [...entries.filter(({ cost }) => cost === undefined), ...(next ? [next] : [])].map(
        ({ model }) => model,
      );
      const unpriced = models.filter((model) => !price(model));
      const unknown = unpriced.find((model) => !relative(model));
      if (unknown !== undefined) {
        return `The limit of $${maxCost} cannot be kept, as the price of ${unknown} is unknown. Set it under "prices", or limit tokens instead.`;
      }
      const capPrice = (model: string): Price => (price(model) ?? relative(model)?.price) as Price;
      const cost =
        spent.cost ?? entries.reduce((sum, entry) => sum + (entry.cost ?? costAt(entry, capPrice(entry.model))), 0);
      const nextCost = next ? costOf({ ...NO_USAGE, uncached: next.inputTokens }, capPrice(next.model)) : 0;
      if (cost < maxCost && cost + nextCost <= maxCost) return undefined;
      const [guessed] = unpriced;
      const label = guessed
        ? ` That is an estimate: ${guessed} has no known price, so it is counted as ${relative(guessed)?.model}. Set its own under "prices".`
        : "";
      return `The next request could pass the limit of $${maxCost}: $${cost.toFixed(4)} is spent.${label}`;
    },
  };
}

function remembered<T>(find: (model: string) => T): (model: string) => T {
  const known = new Map<string, T>();
  return (model) => (known.has(model) ? known : known.set(model, find(model))).get(model) as T;
}
