// Every word here is paid for in every conversation. What a program can enforce is enforced there, not asked for here.
import { type ModelProfile, TYPICAL_RATES } from "@devflow/ledger/prices";

/** What the model's own prices make cheap and dear. It holds for a short conversation and for a long one. */
export function priceGuidance({ price }: Pick<ModelProfile, "price">): string {
  const { cacheWrite5m: read, cacheRead, output } = price?.input ? price : TYPICAL_RATES;
  const round = Math.round((100 * cacheRead) / read);
  return `You pay for each token that you read, and ${Math.round(output / read)} times as much for each that you write. \
Another response costs ${round}% of what you have read so far. So locate with search, then read only the symbols or \
lines that you need; of tests and docs, only the spot to add to. Send independent calls together, with no commentary.`;
}

export const EDITING = `Put all edits in one replace_batch. Address them by line or symbol rather than quoting long text, and \
leave unchanged lines out. Follow the code's conventions, add a few compact tests, and update the docs and types that \
the change outdates. Never weaken a test or check.`;

export const HANDING_OFF = `Call handoff in the same response as your edits: it runs all checks and returns any failure, so \
do not run them yourself.`;

export const SANDBOXED = "Commands have no network, and .git is read-only.";

export const STUCK = "question (only the user can decide); blocked.";
