import { classify } from "../classify/index.js";
import { defaultStateDir, recordEvent } from "../state/events.js";
import { decide } from "./decide.js";
import type { FinishedCommand, FoldOptions } from "./options.js";
import { openOutput } from "./raw-output.js";

export type { Filter } from "../filters/filter.js";
export { resetConversation } from "../state/conversation.js";
export type { FoldOptions, RouterSettings } from "./options.js";
export type { Output } from "./raw-output.js";

/** Folds a finished command's output and records the decision. `undefined` means: leave the output as it is. */
export async function foldFinished(finished: FinishedCommand, options: FoldOptions = {}): Promise<string | undefined> {
  const stateDir = options.stateDir ?? defaultStateDir();
  const verdict = classify(finished.command, options);
  const raw = await openOutput(finished.output, options.redact);
  const { text, ...decision } = await decide({ ...finished, raw, verdict }, { ...options, stateDir });
  recordEvent(stateDir, {
    conversation: finished.conversation,
    tier: verdict.tier,
    kind: verdict.kind,
    ...decision,
    rawBytes: raw.bytes,
    shownBytes: text === undefined ? raw.bytes : Buffer.byteLength(text),
  });
  return text;
}
