import { inputError } from "@devflow/core/errors";
import { estimateTokens } from "@devflow/core/tokens";

/** Every request of every stage carries this text. */
const MAX_TOKENS = 25_000;

/** A requirement or a plan without its blank ends, or an error that calls it `what`. */
export function checkedText(text: string, what: string): string {
  if (!text.trim()) throw inputError("empty-input", `The ${what} is empty.`);
  // UTF-16 with no BOM passes for UTF-8.
  if (text.includes("\0")) throw inputError("not-utf8", `The ${what} is not UTF-8 text. Save it as UTF-8.`);
  const tokens = estimateTokens(text);
  if (tokens > MAX_TOKENS) {
    throw inputError(
      "input-too-long",
      `The ${what} is about ${tokens} tokens; the limit is ${MAX_TOKENS}. Commit long material as a file, and name it.`,
    );
  }
  return text.replace(/^\s*\n/, "").trimEnd();
}

/** What may speak with the user's authority. The text of an issue or a review may not. */
export const ownWords = (input: { requirement: string; ownWords?: string }): string =>
  input.ownWords ?? input.requirement;
