import type { Conversation } from "@devflow/hook-cli";
import { shouldCompact } from "@devflow/ledger/compaction";
import { modelProfile } from "@devflow/ledger/prices";

/** The rule that replay uses, at the model's listed prices. */
export function isCompactionDue({ model, ...size }: Conversation): boolean {
  return shouldCompact({ ...size, profile: modelProfile(`anthropic/${model}`) });
}
