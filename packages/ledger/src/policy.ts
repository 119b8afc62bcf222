import { type Price, type Rates, ratesAt, TYPICAL_RATES } from "./cost.js";

export interface ModelProfile {
  readonly price?: Price;
  readonly cacheLifetimeMs: number;
  /** The most tokens that one request may hold. */
  readonly window: number;
  /** Set where a host restarts the conversation. The harness's by default. */
  readonly restart?: RestartCosts;
}

/** What giving way to a fresh conversation takes, besides reading the old one once more and the re-read text. */
export interface RestartCosts {
  /** The prompt that asks for a summary, and the summary. */
  askTokens: number;
  summaryTokens: number;
  /** What the fresh conversation starts with beyond the old one's start, and how much of its start is still cached. */
  carriedTokens: number;
  cachedTokens: number;
}

export interface ConversationSize {
  profile: ModelProfile;
  /** The size of the next request. */
  contextTokens: number;
  /** The size of this conversation's first request. */
  startTokens: number;
  /** How many requests this conversation has had. */
  requests?: number;
  /** After a rollover: how much it grew while the model got back to work, in its first `REFILL_REQUESTS` requests. */
  refilledTokens?: number;
}

/** The share of dropped reads and searches that a model fetches again after a rollover. Replay charges it too. */
export const REREAD_SHARE = 0.25;

/** What a rollover is taken to cost besides the re-read text. */
export const ROLLOVER_CHARGES = { handoffTokens: 1200, rereadRequests: 2, rereadCallTokens: 150 } as const;

export const REFILL_REQUESTS: number = ROLLOVER_CHARGES.rereadRequests;

const HARNESS_RESTART: RestartCosts = {
  askTokens: 0,
  summaryTokens: ROLLOVER_CHARGES.handoffTokens,
  carriedTokens: 0,
  cachedTokens: 0,
};

/** Means of recorded coding conversations. The threshold moves with their square root, so rough values serve. */
const TYPICAL = {
  /** Of a conversation that follows a rollover. The present one says little about the next. */
  startTokens: 14_000,
  growthPerRequest: 1800,
  outputPerRequest: 500,
  readShareOfGrowth: 0.45,
  /** Growth at which a conversation that never rolls over ends or is compacted. */
  fullGrowth: 200_000,
};

/** Each rollover risks quality, so two points of saving are given up for fewer of them. */
const COST_TOLERANCE = 0.02;
const THRESHOLD_STEP = 1000;
/** Leaves room for one more round and the handoff. */
const USABLE_WINDOW = 0.8;
/** Time for the handoff's request to reach the provider while the cache is still warm. */
const WARM_MARGIN_MS = 30_000;
/** A handoff is wasted on a user who never comes back. */
const RETURN_CHANCE = 0.5;

/** The least that every provider lets a reply be limited to. */
export const WARMING_OUTPUT_TOKENS = 16;

/** Replay asks about the same profile at every round. */
const THRESHOLDS = new WeakMap<ModelProfile, number>();

/** Tokens of growth after which a fresh conversation is cheaper: the largest within two points of the best cost. */
export function rolloverThreshold(profile: ModelProfile): number {
  const startTokens = Math.min(TYPICAL.startTokens, profile.window / 4);
  const rates = weights(profile);
  const room = Math.min(TYPICAL.fullGrowth, usableTokens(profile) - startTokens);
  const carrying = (growth: number): number => requestCost(rates, startTokens + growth / 2);
  const perRequest = (growth: number): number => {
    const restart = handoffCost(profile, startTokens + growth) + reopeningCost(profile, startTokens, growth);
    return carrying(growth) + (restart * TYPICAL.growthPerRequest) / growth;
  };

  const steps = Math.max(1, Math.floor(room / THRESHOLD_STEP));
  const costs = Array.from({ length: steps }, (_, index) => perRequest((index + 1) * THRESHOLD_STEP));
  const acceptable = Math.min(...costs) + COST_TOLERANCE * carrying(room);
  return (costs.findLastIndex((cost) => cost <= acceptable) + 1) * THRESHOLD_STEP;
}

/**
 * True near the window's end, or past the threshold once the conversation has lasted as many requests as a rollover
 * needs to pay for itself. Never true without growth, so a rollover cannot loop. A given `threshold` holds by itself.
 */
export function shouldRollOver(size: ConversationSize & { threshold?: number }): boolean {
  const {
    profile,
    contextTokens,
    startTokens,
    threshold,
    requests = Number.POSITIVE_INFINITY,
    refilledTokens = 0,
  } = size;
  const growth = contextTokens - startTokens;
  if (growth <= 0) return false;
  if (isNearWindow(size) && growth > ROLLOVER_CHARGES.handoffTokens) return true;
  if (threshold !== undefined) return growth >= threshold;
  // A few large reads are no sign that much work is left, and dropping them unused would have them read again.
  const restart = handoffCost(profile, contextTokens) + reopeningCost(profile, startTokens, growth);
  const [now, fresh] = [weights(profile, contextTokens), weights(profile, startTokens / USABLE_WINDOW)];
  const saving =
    now === fresh ? now.cacheRead * growth : requestCost(now, contextTokens) - requestCost(fresh, startTokens);
  if (requests * saving < restart) return false;
  // What was read again after the last rollover would be read again after this one, so it must be the smaller part.
  if (refilledTokens > growth / 2) return false;
  // Past the start of a dearer price tier, every token of every request costs more.
  if (now !== fresh) return true;
  const known = THRESHOLDS.get(profile) ?? rolloverThreshold(profile);
  THRESHOLDS.set(profile, known);
  return growth >= known;
}

/**
 * Whether to write the handoff now, while the cache is warm, rather than pay for the whole context after the wait.
 * `waitMs` is `Infinity` for a wait that may never end, as when the user has gone idle.
 */
export function shouldHandOffBeforeWait(size: ConversationSize & { waitMs: number }): boolean {
  const { profile, contextTokens, startTokens, waitMs } = size;
  if (waitMs <= profile.cacheLifetimeMs) return false;
  const rates = weights(profile, contextTokens);
  const growth = contextTokens - startTokens;
  const nextStart = Math.max(startTokens, TYPICAL.startTokens);
  const gainOnReturn = rates.cacheWrite5m * contextTokens - reopeningCost(profile, nextStart, growth);
  return handoffCost(profile, contextTokens) < gainOnReturn * (Number.isFinite(waitMs) ? 1 : RETURN_CHANCE);
}

/** For a wait of unknown length, such as for the user: how long to stay idle before treating it as a long one. */
export function idleLimitMs(profile: ModelProfile): number {
  return Math.max(0, profile.cacheLifetimeMs - WARM_MARGIN_MS);
}

/**
 * How many requests that only read the cache are worth sending to keep it through a wait. Together they cost at most
 * half of writing it again, as the work may end with the wait.
 */
export function warmingRequests(profile: ModelProfile, contextTokens: number): number {
  if (!profile.price || idleLimitMs(profile) === 0) return 0;
  const { cacheRead, cacheWrite5m, output } = ratesAt(profile.price, contextTokens);
  const each = cacheRead * contextTokens + output * WARMING_OUTPUT_TOKENS;
  return Math.max(0, Math.floor((RETURN_CHANCE * (cacheWrite5m - cacheRead) * contextTokens) / each) || 0);
}

export function isNearWindow({ profile, contextTokens }: ConversationSize): boolean {
  return contextTokens >= usableTokens(profile);
}

const usableTokens = (profile: ModelProfile): number => profile.window * USABLE_WINDOW;

/** A free model has nothing to weigh, yet short conversations still serve it. */
const weights = ({ price }: ModelProfile, contextTokens = 0): Rates =>
  price && price.input > 0 ? ratesAt(price, contextTokens) : TYPICAL_RATES;

const requestCost = (rates: Rates, contextTokens: number): number =>
  rates.cacheRead * contextTokens +
  rates.cacheWrite5m * TYPICAL.growthPerRequest +
  rates.output * TYPICAL.outputPerRequest;

function handoffCost(profile: ModelProfile, contextTokens: number): number {
  const rates = weights(profile, contextTokens);
  const { askTokens, summaryTokens } = profile.restart ?? HARNESS_RESTART;
  return rates.cacheRead * contextTokens + rates.cacheWrite5m * askTokens + rates.output * summaryTokens;
}

function reopeningCost(profile: ModelProfile, startTokens: number, growth: number): number {
  const rates = weights(profile);
  const { carriedTokens, cachedTokens } = profile.restart ?? HARNESS_RESTART;
  const { rereadRequests, rereadCallTokens } = ROLLOVER_CHARGES;
  const nextStart = startTokens + carriedTokens;
  const written = Math.max(0, nextStart - cachedTokens) + REREAD_SHARE * TYPICAL.readShareOfGrowth * growth;
  return (
    rates.cacheWrite5m * written + rereadRequests * (rates.cacheRead * nextStart + rates.output * rereadCallTokens)
  );
}
