import { estimateTokens } from "@devflow/core/tokens";
import type { ModelRequest } from "../model/model.js";
import { renderMessages } from "../model/transcript.js";

/** No tokeniser differs from our estimate by this much, in ratio and in tokens. */
const SUSPECT = { ratio: 2, tokens: 3000 };
const CERTAIN = { ratio: 3, tokens: 12_000 };
/** Fewer than any server's window, so such a count is no measure of the prompt. */
const SMALLEST_WINDOW = 2000;

/**
 * Some local servers cut a prompt to their window and report no error. It shows only in their count, which stops
 * growing while the conversation does not.
 */
export function findTruncation(
  { system, tools, messages }: Pick<ModelRequest, "system" | "tools" | "messages">,
  counted: number,
  { countedBefore, expected }: { countedBefore: number; expected: number },
): { message: string; isCertain: boolean } | undefined {
  if (counted < SMALLEST_WINDOW || counted - countedBefore > (expected - countedBefore) / 4) return undefined;
  const sent = estimateTokens(system + JSON.stringify(tools) + renderMessages(messages));
  const exceeds = ({ ratio, tokens }: typeof SUSPECT): boolean => sent > counted * ratio && sent - counted > tokens;
  if (!exceeds(SUSPECT)) return undefined;
  const advice =
    'Raise its context length to 32,000 or more (in Ollama, OLLAMA_CONTEXT_LENGTH), and set that as the model\'s window under "prices".';
  const message = `The server counted ${counted} tokens of about ${sent} sent, so it seems to truncate prompts. ${advice}`;
  return { message, isCertain: exceeds(CERTAIN) };
}
