// Fields of a Chat Completions message that some servers need and the generic SDK does not know.
import type { MetadataExtractor } from "@ai-sdk/openai-compatible";
import type { JSONObject, LanguageModelV3Message } from "@ai-sdk/provider";

type Detail = { type?: string; index?: number; text?: string; summary?: string };
type Reasoning = { reasoning?: string; reasoning_content?: string; reasoning_details?: Detail[] };
type WireMessage = Reasoning & { role: string; content: unknown; cache_control?: object; tool_calls?: unknown };

/** OpenRouter streams a block of reasoning in pieces, and wants it back whole. */
function addDetail(details: Detail[], piece: Detail): void {
  const last = details.at(-1);
  const key = piece.type === "reasoning.text" ? "text" : piece.type === "reasoning.summary" ? "summary" : undefined;
  if (!key || !last || last.type !== piece.type || last.index !== piece.index) return void details.push({ ...piece });
  const given = Object.fromEntries(Object.entries(piece).filter(([, value]) => value));
  Object.assign(last, given, { [key]: (last[key] ?? "") + (piece[key] ?? "") });
}

/** Reasoning goes back in the fields that it came in. The SDK does that only for a `reasoning_content` that has text. */
export const reasoningFields: MetadataExtractor = {
  extractMetadata: async () => undefined,
  createStreamExtractor(): ReturnType<MetadataExtractor["createStreamExtractor"]> {
    const details: Detail[] = [];
    let reasoning = "";
    let content: string | undefined;
    return {
      processChunk(chunk): void {
        const delta = (chunk as { choices?: { delta?: Reasoning }[] }).choices?.[0]?.delta ?? {};
        reasoning += delta.reasoning ?? "";
        if (typeof delta.reasoning_content === "string") content = (content ?? "") + delta.reasoning_content;
        for (const piece of delta.reasoning_details ?? []) addDetail(details, piece);
      },
      buildMetadata(): { echo: JSONObject } | undefined {
        const echo: JSONObject = {
          ...(details.length > 0 && { reasoning_details: details }),
          ...(reasoning && !content ? { reasoning } : content === "" && { reasoning_content: "" }),
        };
        return Object.keys(echo).length > 0 ? { echo } : undefined;
      },
    };
  },
};

/** The SDK copies `openaiCompatible` options onto the wire: a message's own, or for user and tool messages a part's. */
export function withFields(message: LanguageModelV3Message, endsCachedPrefix: boolean): LanguageModelV3Message {
  if (message.role === "assistant") {
    return { ...message, providerOptions: { openaiCompatible: message.content[0]?.providerOptions?.echo ?? {} } };
  }
  if (!endsCachedPrefix) return message;
  const providerOptions = { openaiCompatible: { cache_control: { type: "ephemeral" } } };
  if (message.role === "system") return { ...message, providerOptions };
  // One mark for a message with images too, as a request may have only four.
  return {
    ...message,
    content: message.content.map((part, at, all) => (at === all.length - 1 ? { ...part, providerOptions } : part)),
  } as LanguageModelV3Message;
}

/** Puts those fields where servers look for them. */
export function toWireMessage({ cache_control, ...message }: WireMessage, model: string): WireMessage {
  if (cache_control) return { ...message, content: [{ type: "text", text: message.content, cache_control }] };
  if (message.reasoning) return { ...message, reasoning_content: undefined };
  // These refuse a call without the field, even one that another model made.
  return message.tool_calls && /deepseek|kimi/i.test(model) ? { reasoning_content: "", ...message } : message;
}
