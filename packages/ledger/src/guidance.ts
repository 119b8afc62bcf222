import { TYPICAL_RATES } from "./cost.js";
import type { ModelProfile } from "./policy.js";

/** In tokens. */
const HUNDRED_LINES = 1100;
const SHORT_CONVERSATION = 3000;
const MANY = 20;
/** Narrow steps pay once 100 lines cost this many responses. */
const NARROW_STEPS = 2;

const ratesOf = (price: ModelProfile["price"]): Pick<typeof TYPICAL_RATES, "cacheWrite5m" | "cacheRead" | "output"> =>
  price?.input ? price : TYPICAL_RATES;

function responsesForHundredLines(price: ModelProfile["price"]): number {
  const { cacheWrite5m, cacheRead } = ratesOf(price);
  return (HUNDRED_LINES * cacheWrite5m) / (SHORT_CONVERSATION * cacheRead);
}

/** For the moment when a model chooses what to read. Empty where another response is dear. */
export function readingAdvice({ price }: Pick<ModelProfile, "price">): string {
  return responsesForHundredLines(price) >= NARROW_STEPS
    ? "Now read only the lines that you will change or call, about 15 a place and 150 in all. Skip what merely might matter: a second read is cheaper."
    : "";
}

/** What the model's own prices make cheap and dear. It holds for a short conversation and for a long one. */
export function priceGuidance({ price }: Pick<ModelProfile, "price">, brief = false): string {
  const { cacheWrite5m: read, cacheRead, output } = ratesOf(price);
  const times = (ratio: number): number => Math.max(1, Math.round(ratio));
  const responses = responsesForHundredLines(price);
  if (brief) {
    const steps =
      responses >= NARROW_STEPS
        ? "First only search, then read just what you must change or call: under 150 lines for most tasks."
        : "Search and read in few steps.";
    return `Writing a token costs ${times(output / read)} times reading one. ${steps} Batch calls, and send no commentary.`;
  }
  const costs = `Writing a token costs ${times(output / read)} times reading one. Another response costs \
${Math.round((100 * cacheRead) / read)}% of what you have read so far`;
  const how =
    responses >= NARROW_STEPS
      ? `, so early on 100 lines cost as much as ${times(Math.min(responses, MANY))} responses. Work in narrow steps. First only search, \
reading nothing. Then read just what the hits show you must change or call, some 10 to 30 lines a place; most tasks need under \
150 lines in all.`
      : ", so use few: search and read what you will change or call together.";
  return `${costs}${how} Batch calls, and send no commentary.`;
}
