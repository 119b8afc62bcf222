import { sum } from "../rounds/round.js";
import { inputTokensOf } from "../usage.js";
import type { Draft } from "./draft.js";

/** Providers count more tokens than bytes divided by four. The ratio is learnt from each conversation. */
const PRIOR = { estimated: 2000, recorded: 2600 };
/** Growth within these multiples of the expected size is all put down to what the transcript shows. */
const PLAUSIBLE = { least: 0.6, most: 1.5 };

/** Scales a conversation's estimates, so that each round explains exactly the growth that the provider recorded. */
export class Sizer {
  #estimated = PRIOR.estimated;
  #recorded = PRIOR.recorded;

  get scale(): number {
    return this.#recorded / this.#estimated;
  }

  /**
   * Scales the draft in place, and returns the tokens by which the history shrank. `nextInput` is undefined for the last
   * round, and before a restart.
   */
  size(draft: Draft, nextInput: number | undefined): number {
    const written = draft.textTokens + sum(draft.calls, (call) => call.argumentTokens);
    const estimated = written + sum(draft.calls, (call) => call.resultTokens) + draft.userTokens + draft.hostTokens;
    // Reasoning is often hidden or summarised, yet it is carried.
    const reasoningTokens =
      draft.usage.reasoning ||
      Math.max(draft.reasoningTokens * this.scale, draft.usage.output - written * this.scale * PLAUSIBLE.most, 0);

    const growth =
      nextInput === undefined ? estimated * this.scale : nextInput - inputTokensOf(draft.usage) - reasoningTokens;
    const fit = estimated > 0 ? growth / (estimated * this.scale) : 0;
    const factor = fit < PLAUSIBLE.least ? this.scale : this.scale * Math.min(fit, PLAUSIBLE.most);
    if (fit >= PLAUSIBLE.least && fit <= PLAUSIBLE.most) {
      this.#estimated += estimated;
      this.#recorded += growth;
    }

    const unexplained = growth - estimated * factor;
    draft.textTokens *= factor;
    draft.reasoningTokens = reasoningTokens;
    draft.userTokens *= factor;
    draft.hostTokens = draft.hostTokens * factor + Math.max(0, unexplained);
    for (const call of draft.calls) {
      call.argumentTokens *= factor;
      call.resultTokens *= factor;
    }
    return Math.max(0, -unexplained);
  }
}
