import { LEAST_SYSTEM_TOKENS } from "../compaction.js";
import { costOf, TYPICAL_RATES } from "../cost.js";
import type { ModelProfile } from "../policy.js";
import type { CacheState } from "../rounds/cache.js";
import type { Round } from "../rounds/round.js";
import { NO_USAGE } from "../usage.js";

/** A round with what is known of its model and cache. */
export interface Step {
  round: Round;
  profile: ModelProfile;
  cache: CacheState;
  /** What the model wrote in the round. */
  writtenTokens: number;
}

export interface Outcome {
  requests: number;
  inputTokens: number;
  /** Dollars, with typical rates standing in for an unknown price. For comparing set-ups only. */
  cost: number;
  restarts: number;
  denials: number;
}

export const noOutcome = (): Outcome => ({ requests: 0, inputTokens: 0, cost: 0, restarts: 0, denials: 0 });

/** Prices one set-up's requests against a simulated cache, which expires by the recorded times. */
export class Bill {
  readonly outcome: Outcome = noOutcome();
  /** Requests in the present conversation. */
  sinceRestart = 0;
  readonly #ownCache: boolean;
  /** What other sessions keep warm, as the recording's first request shows. */
  #sharedTokens: number | undefined;
  #cachedTokens = Number.POSITIVE_INFINITY;
  #last: { time: number | undefined; model: string } | undefined;

  constructor(ownCache: boolean) {
    this.#ownCache = ownCache;
  }

  charge({ round, profile, cache }: Step, input: number, output: number, time = round.time): void {
    const short = this.#ownCache && cache.long;
    const idleMs = (time ?? 0) - (this.#last?.time ?? time ?? 0);
    const warm = this.#last?.model === round.model && idleMs <= (short ? profile.cacheLifetimeMs : cache.lifetimeMs);
    this.#sharedTokens ??= this.#ownCache ? 0 : round.usage.cacheRead;
    const cacheRead = Math.min(input, this.#cachedTokens, warm ? input : this.#sharedTokens);
    const cacheWrite1h = cache.long && !short ? input - cacheRead : 0;
    const usage = {
      uncached: 0,
      cacheRead,
      cacheWrite5m: input - cacheRead - cacheWrite1h,
      cacheWrite1h,
      output,
      reasoning: 0,
    };
    this.sinceRestart++;
    this.#cachedTokens = input;
    this.#last = { time, model: round.model };
    if (round.copied) return;
    this.outcome.requests++;
    this.outcome.inputTokens += input;
    this.outcome.cost += costOf(usage, profile.price ?? TYPICAL_RATES);
  }

  /** Output of a round that went out with another's request. */
  chargeOutput({ round, profile }: Step, output: number): void {
    if (!round.copied) this.outcome.cost += costOf({ ...NO_USAGE, output }, profile.price ?? TYPICAL_RATES);
  }

  restart(fixedTokens: number): void {
    this.keepPrefix(fixedTokens);
    this.sinceRestart = 0;
  }

  /** Only the system prompt and the tools stay cached: the part that other sessions share, if the recording shows it. */
  keepSystemPrompt(): void {
    this.keepPrefix(Math.max(this.#sharedTokens ?? 0, LEAST_SYSTEM_TOKENS));
  }

  /** Everything after the first `tokens` has changed. */
  keepPrefix(tokens: number): void {
    this.#cachedTokens = Math.min(this.#cachedTokens, tokens);
  }
}
