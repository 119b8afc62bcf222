import type { ModelPrice } from "@pydantic/genai-prices";
import type { Price, Rates } from "./cost.js";
import { bareName, findListing, findRelatives, type Listing } from "./listings.js";
import type { ModelProfile } from "./policy.js";

export { costOf, TYPICAL_RATES } from "./cost.js";
export type { ModelProfile } from "./policy.js";

/** Dollars per million tokens. A rate left out keeps its listed value; a model with no listing needs `input` and `output`. */
interface PriceOverride extends Partial<Rates> {
  window?: number;
  cacheLifetimeSeconds?: number;
}

/** Keyed by "provider/name" or by the bare name, in any letter case. */
export type PriceOverrides = Record<string, PriceOverride>;

const DEFAULT_WINDOW = 128_000;
const MINUTE_MS = 60_000;

const RATE_KEYS = {
  input: "input_mtok",
  cacheRead: "cache_read_mtok",
  cacheWrite5m: "cache_write_mtok",
  cacheWrite1h: "cache_write_1h_mtok",
  output: "output_mtok",
} as const;

/** Undefined when the price is unknown. The bundled list is never refreshed over the network. */
export function priceOf(model: string, overrides?: PriceOverrides): Price | undefined {
  return modelProfile(model, overrides).price;
}

export function modelProfile(model: string, overrides: PriceOverrides = {}): ModelProfile {
  const listing = findListing(model);
  const { window, cacheLifetimeSeconds, ...ownRates } = findOverride(model, overrides);
  const listed = listing?.prices ?? {};
  const base = completeRates({ ...listedRates(listed, 0), ...ownRates });
  const tiers = tierStarts(listed).flatMap((above) => {
    const rates = completeRates({ ...listedRates(listed, above), ...ownRates });
    return rates ? { above, ...rates } : [];
  });
  return {
    price: base && tiers.length > 0 ? { ...base, tiers } : base,
    cacheLifetimeMs:
      cacheLifetimeSeconds === undefined ? cacheMinutes(listing) * MINUTE_MS : cacheLifetimeSeconds * 1000,
    window: window ?? listing?.window ?? DEFAULT_WINDOW,
  };
}

/** For a cap on a model with no price: the dearest known model of its family, whose price stands in as an estimate. */
export function dearestRelative(model: string): { model: string; price: Price } | undefined {
  const priced = findRelatives(model).flatMap((relative) => {
    const price = priceOf(relative);
    return price ? { model: relative, price } : [];
  });
  return priced.sort((a, b) => b.price.input + b.price.output - a.price.input - a.price.output)[0];
}

/** GPT-5.5 keeps a prefix for up to a day and promises no time. Its successors charge for writes, and keep them 30 minutes. */
function cacheMinutes(listing: Listing | undefined): number {
  if (listing?.provider === "deepseek") return 60;
  const isGpt = listing?.id.replace("openai/", "").startsWith("gpt-");
  return listing && isGpt && (RATE_KEYS.cacheWrite5m in listing.prices || listing.id.includes("gpt-5.5")) ? 30 : 5;
}

function findOverride(model: string, overrides: PriceOverrides): PriceOverride {
  const named = (name: string): PriceOverride | undefined =>
    Object.entries(overrides).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
  return named(model) ?? named(bareName(model)) ?? {};
}

function tierStarts(listed: ModelPrice): number[] {
  const starts = Object.values(RATE_KEYS).flatMap((key) => {
    const rate = listed[key];
    return typeof rate === "object" ? rate.tiers.map((tier) => tier.start) : [];
  });
  return [...new Set(starts)].sort((a, b) => a - b);
}

function listedRates(listed: ModelPrice, above: number): Partial<Rates> {
  const rates = Object.entries(RATE_KEYS).map(([name, key]) => {
    const rate = listed[key];
    return [name, typeof rate === "object" ? (rate.tiers.findLast((t) => t.start <= above)?.price ?? rate.base) : rate];
  });
  return Object.fromEntries(rates);
}

/** Without a cache rate, cached tokens cost what other input does. */
function completeRates({ input, output, cacheRead, cacheWrite5m, cacheWrite1h }: Partial<Rates>): Rates | undefined {
  if (input === undefined || output === undefined) return undefined;
  return {
    input,
    cacheRead: cacheRead ?? input,
    cacheWrite5m: cacheWrite5m ?? input,
    cacheWrite1h: cacheWrite1h ?? cacheWrite5m ?? input,
    output,
  };
}
