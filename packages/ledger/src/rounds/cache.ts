import type { ModelProfile } from "../policy.js";
import { inputTokensOf } from "../usage.js";
import type { Round } from "./round.js";

const HOUR_MS = 3_600_000;
/** Providers cache in blocks, so a request may miss a little of the one before without any break. */
const SLACK = { tokens: 2048, share: 0.1 };

export type CacheBreakCause = "pause" | "restart" | "model" | "changed";

/** The cache as the recording met it at one request. */
export interface CacheState {
  /** The host pays for the one-hour cache. */
  long: boolean;
  lifetimeMs: number;
  /** Tokens of the request before that had to be paid for again, and why. */
  broken?: { cause: CacheBreakCause; tokens: number };
}

export class CacheWatcher {
  #previous: Round | undefined;
  #long = false;
  #caches = false;

  observe(round: Round, profile: ModelProfile): CacheState {
    const { usage } = round;
    const previous = this.#previous ?? round;
    const gapMs = (round.time ?? 0) - (previous.time ?? round.time ?? 0);
    const expected = previous === round ? 0 : Math.min(inputTokensOf(previous.usage), inputTokensOf(usage));
    const missed = expected - usage.cacheRead;
    const hit = missed <= Math.max(SLACK.tokens, SLACK.share * expected);

    this.#previous = round;
    this.#caches ||= inputTokensOf(usage) > usage.uncached;
    if (usage.cacheWrite1h + usage.cacheWrite5m > 0) this.#long = usage.cacheWrite1h > usage.cacheWrite5m;
    const promisedMs = this.#long ? HOUR_MS : profile.cacheLifetimeMs;
    // Some providers keep a prefix far longer than they promise, and the recording shows when.
    if (hit || !this.#caches) return { long: this.#long, lifetimeMs: hit ? Math.max(promisedMs, gapMs) : promisedMs };

    let cause: CacheBreakCause = "changed";
    if (round.restarted) cause = "restart";
    else if (round.model !== previous.model) cause = "model";
    else if (gapMs > promisedMs) cause = "pause";
    return { long: this.#long, lifetimeMs: promisedMs, broken: { cause, tokens: missed } };
  }
}
