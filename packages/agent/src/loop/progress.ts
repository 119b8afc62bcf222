import { createHash } from "node:crypto";
import type { RoundResult } from "./options.js";

/** Rounds in a row that bring nothing new. One that only fails in a new way counts half. */
const WARN_AT = 3;
const STOP_AT = 6;
/** A shorter error, such as an exit code, is the same for many different calls. */
const TELLING_ERROR_LENGTH = 40;
/** Durations, times and made-up names differ between two runs of the same thing. */
const NOISE = /[\d.]+ ?(ms|s|sec|seconds)\b|duration_ms:? [\d.]+|\d\d:\d\d:\d\d(\.\d+)?|\b[\da-f]{8,}\b/g;

export const STUCK_NOTE =
  "Your last rounds brought nothing new. Do something different, or stop and say what blocks you. More of the same ends the work.";

/** The same error for other arguments is the same result: the model has not mended what it was told. */
function fingerprint({ name, input, text, isError }: RoundResult): string {
  const asked = isError && text.length >= TELLING_ERROR_LENGTH ? null : input;
  return createHash("sha256")
    .update(JSON.stringify([name, asked, text.replaceAll(NOISE, "")]))
    .digest("base64");
}

/** Notices a model that repeats itself, in one call or in a cycle of them. */
export class Progress {
  /** Each call and result so far, with the conversation that last had it. */
  readonly #seen = new Map<string, string>();
  #lastCalls = "";
  #idleRounds = 0;

  judge(round: RoundResult[], conversation: string): "fine" | "warn" | "stuck" {
    const idleness = round.map((result) => {
      const key = fingerprint(result);
      const seenIn = this.#seen.get(key);
      this.#seen.set(key, conversation);
      // After a rollover a model has reason to read again.
      return seenIn === conversation ? 1 : seenIn || result.isError ? 0.5 : 0;
    });
    const before = this.#idleRounds;
    const calls = JSON.stringify(round.map(({ name, input }) => [name, input]));
    // The very same calls with new results may be a wait for something, but not for ever.
    const least = Math.max(Math.min(1, ...idleness), calls === this.#lastCalls ? 0.25 : 0);
    this.#lastCalls = calls;
    this.#idleRounds = least === 0 ? 0 : before + least;
    if (this.#idleRounds >= STOP_AT) return "stuck";
    return before < WARN_AT && this.#idleRounds >= WARN_AT ? "warn" : "fine";
  }
}
