import { costOf, type Price, ratesAt } from "../cost.js";
import { addUsage, inputTokensOf, NO_USAGE, type Usage } from "../usage.js";
import { addFigures } from "./sums.js";

export interface Spending {
  requests: number;
  /** Cached tokens included. */
  inputTokens: number;
  outputTokens: number;
  usage: Usage;
  /** Dollars. Null if any request's price is unknown. */
  cost: number | null;
  /** Dollars for the requests whose price is known. */
  knownCost: Record<"uncached" | "cacheRead" | "cacheWrite" | "output", number>;
}

export const noSpending = (): Spending => ({
  requests: 0,
  inputTokens: 0,
  outputTokens: 0,
  usage: NO_USAGE,
  cost: 0,
  knownCost: { uncached: 0, cacheRead: 0, cacheWrite: 0, output: 0 },
});

export const knownCostOf = ({ knownCost }: Spending): number =>
  knownCost.uncached + knownCost.cacheRead + knownCost.cacheWrite + knownCost.output;

/** Adds `part` to `total` in place. */
export function addSpending(total: Spending, part: Spending): void {
  total.requests += part.requests;
  total.inputTokens += part.inputTokens;
  total.outputTokens += part.outputTokens;
  total.usage = addUsage(total.usage, part.usage);
  total.cost = total.cost === null || part.cost === null ? null : total.cost + part.cost;
  addFigures(total.knownCost, part.knownCost);
}

/** Adds usage to `total` in place. */
export function spend(total: Spending, usage: Usage, price: Price | undefined, requests = 1): void {
  total.requests += requests;
  total.usage = addUsage(total.usage, usage);
  total.inputTokens = inputTokensOf(total.usage);
  total.outputTokens = total.usage.output;
  total.cost = price && total.cost !== null ? total.cost + costOf(usage, price, requests) : null;
  if (!price) return;
  const rates = ratesAt(price, inputTokensOf(usage) / Math.max(1, requests));
  total.knownCost.uncached += (usage.uncached * rates.input) / 1e6;
  total.knownCost.cacheRead += (usage.cacheRead * rates.cacheRead) / 1e6;
  total.knownCost.cacheWrite +=
    (usage.cacheWrite5m * rates.cacheWrite5m + usage.cacheWrite1h * rates.cacheWrite1h) / 1e6;
  total.knownCost.output += (usage.output * rates.output) / 1e6;
}
