import type { Rates } from "./cost.js";
import type { ModelProfile } from "./policy.js";
import { modelProfile, type PriceOverrides } from "./prices.js";

/** Ends the name of a model that ran in fast mode. */
export const FAST_SUFFIX = ":fast";

/** How many times the standard rates fast mode costs, on 2027-01-04. For other models its price is unknown. */
const PREMIUMS: [RegExp, number][] = [
  [/claude-opus-4[-.][67]\b/, 6],
  [/claude-opus-(4[-.]8|5)(-\d{8})?$/, 2],
];

export const standardModel = (model: string): string =>
  model.endsWith(FAST_SUFFIX) ? model.slice(0, -FAST_SUFFIX.length) : model;

/** As `modelProfile`, for a name that may end in the suffix. The user's own price for that name comes first. */
export function recordedProfile(model: string, overrides: PriceOverrides = {}): ModelProfile {
  const standard = standardModel(model);
  const profile = modelProfile(standard, overrides);
  if (standard === model) return profile;
  const own = Object.entries(overrides).find(([name]) => `/${model}`.toLowerCase().endsWith(`/${name.toLowerCase()}`));
  if (own) return { ...profile, price: modelProfile("own", { own: own[1] }).price };
  const times = PREMIUMS.find(([pattern]) => pattern.test(standard))?.[1];
  if (!times || !profile.price) return { ...profile, price: undefined };
  const { tiers: _, ...rates } = profile.price;
  for (const name of Object.keys(rates) as (keyof Rates)[]) rates[name] *= times;
  return { ...profile, price: rates };
}
