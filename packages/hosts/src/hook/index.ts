import { ROLLOVER_INSTRUCTIONS } from "@devflow/handoff/rollover";
import type { Conversation, HookOptions } from "@devflow/hook-cli";
import { runHookCli } from "@devflow/hook-cli/cli";

export const HOOK_OPTIONS = {
  summaryInstructions: `In place of the usual sections: ${ROLLOVER_INSTRUCTIONS}`,
  costGuidance: async (model: string | undefined, brief?: boolean): Promise<string> =>
    (await import("./cost-guidance.js")).costGuidance(model, brief),
  moreGuidance: `Type only the lines that change, and have a short script make \
whatever repeats across files. A line that search showed needs no read, and an applied edit no diff. Still write the tests, with edge cases, and the \
docs that a change needs, compactly. Sum up in two or three sentences, with anything flawed or unchecked.`,
} satisfies HookOptions;

/** The whole of the hook program that `init` installs. */
export function runInstalledHook(): Promise<void> {
  // `init` adds `--hold-from TOKENS` only beside a compaction point of its own choosing.
  const fromTokens = process.argv[3] === "--hold-from" ? Number(process.argv[4]) : 0;
  const isDue = async (conversation: Conversation): Promise<boolean> =>
    (await import("./compaction-policy.js")).isCompactionDue(conversation);
  return runHookCli({ ...HOOK_OPTIONS, earlyCompaction: fromTokens > 0 ? { fromTokens, isDue } : undefined });
}
