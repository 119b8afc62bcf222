import { costOf } from "../cost.js";
import type { Step } from "../replay/bill.js";
import type { CacheBreakCause } from "../rounds/cache.js";
import type { MergeKind } from "../rounds/round.js";
import { inputTokensOf, NO_USAGE } from "../usage.js";

/** Waste that shows in the recording itself. */
export interface Findings {
  /** Rounds that could have gone out with another, and the input that their requests carried. */
  mergeable: Record<MergeKind, { rounds: number; inputTokens: number }>;
  /** `extraCost` is in dollars, over the requests whose price is known. */
  cacheBreaks: Record<CacheBreakCause, { count: number; tokens: number; extraCost: number }>;
  /** Searches whose result was folded or cut, and how many like searches followed within three rounds. */
  searches: { shortened: number; repeated: number };
}

export function noFindings(): Findings {
  const rounds = (): Findings["mergeable"]["edit"] => ({ rounds: 0, inputTokens: 0 });
  const breaks = (): Findings["cacheBreaks"]["pause"] => ({ count: 0, tokens: 0, extraCost: 0 });
  return {
    mergeable: { edit: rounds(), check: rounds(), lookup: rounds(), todo: rounds() },
    cacheBreaks: { pause: breaks(), restart: breaks(), model: breaks(), changed: breaks() },
    searches: { shortened: 0, repeated: 0 },
  };
}

export function addFindings({ mergeable, cacheBreaks, searches }: Findings, { round, profile, cache }: Step): void {
  if (round.merge) {
    mergeable[round.merge].rounds++;
    mergeable[round.merge].inputTokens += inputTokensOf(round.usage);
  }
  searches.shortened += round.calls.filter((call) => call.shortened).length;
  searches.repeated += round.repeatedSearches;
  if (!cache.broken) return;
  const { cause, tokens } = cache.broken;
  cacheBreaks[cause].count++;
  cacheBreaks[cause].tokens += tokens;
  if (!profile.price) return;
  const rewritten = costOf({ ...NO_USAGE, [cache.long ? "cacheWrite1h" : "cacheWrite5m"]: tokens }, profile.price);
  cacheBreaks[cause].extraCost += rewritten - costOf({ ...NO_USAGE, cacheRead: tokens }, profile.price);
}
