import { noOutcome, type Outcome } from "./bill.js";

/** Savings are fractions of the recording, replayed under the same cache model. A negative one is a loss. */
export interface Saving {
  transcripts: number;
  inputSaved: number;
  costSaved: number;
  /** Over the requests whose price is known. */
  dollarsSaved: number;
  requestsSaved: number;
  medianInputSaved: number;
  medianCostSaved: number;
  worstCostSaved: number;
  /** Transcripts that would have cost more. */
  dearer: number;
  /** Those of them that would have cost over 2% more. */
  muchDearer: number;
  /** Rollovers or compactions. */
  restarts: number;
  denials: number;
}

const MUCH_DEARER = 0.02;

export function addOutcome(total: Outcome, part: Outcome): Outcome {
  for (const key of Object.keys(total) as (keyof Outcome)[]) total[key] += part[key];
  return total;
}

/** Rounded, so that an unchanged transcript is not dearer by a floating-point crumb. */
export const savedShare = (before: number, after: number): number =>
  before > 0 ? Math.round((1 - after / before) * 1e6) / 1e6 + 0 : 0;

/** Replay may price a recording above its bill, and no saving is a share of more than was paid. */
export const dollarsSaved = (before: Outcome, after: Outcome, billed: number): number =>
  savedShare(before.cost, after.cost) * Math.min(before.cost, billed);

/** Sums one set-up's results over transcripts. */
export class Scoreboard {
  readonly #before = noOutcome();
  readonly #after = noOutcome();
  readonly #inputSaved: number[] = [];
  readonly #costSaved: number[] = [];
  #dollarsSaved = 0;

  add(before: Outcome, after: Outcome, billed: number): void {
    this.#dollarsSaved += dollarsSaved(before, after, billed);
    addOutcome(this.#before, before);
    addOutcome(this.#after, after);
    this.#inputSaved.push(savedShare(before.inputTokens, after.inputTokens));
    this.#costSaved.push(savedShare(before.cost, after.cost));
  }

  saving(): Saving {
    const costSaved = this.#costSaved.toSorted((a, b) => a - b);
    return {
      transcripts: costSaved.length,
      inputSaved: savedShare(this.#before.inputTokens, this.#after.inputTokens),
      costSaved: savedShare(this.#before.cost, this.#after.cost),
      dollarsSaved: this.#dollarsSaved,
      requestsSaved: savedShare(this.#before.requests, this.#after.requests),
      medianInputSaved: middle(this.#inputSaved.toSorted((a, b) => a - b)),
      medianCostSaved: middle(costSaved),
      worstCostSaved: costSaved[0] ?? 0,
      dearer: costSaved.filter((saved) => saved < 0).length,
      muchDearer: costSaved.filter((saved) => saved < -MUCH_DEARER).length,
      restarts: this.#after.restarts,
      denials: this.#after.denials,
    };
  }
}

function middle(sorted: number[]): number {
  const at = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(at)] ?? 0) + (sorted[Math.ceil(at)] ?? 0)) / 2;
}
