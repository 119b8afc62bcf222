import type { LanguageModelV3CallOptions, LanguageModelV3StreamPart, LanguageModelV3ToolCall } from "@ai-sdk/provider";
import { messageOf } from "@devflow/core/errors";
import { clipToTokens } from "@devflow/core/tokens";
import type { Connection } from "./connection.js";
import { isOverflowMessage } from "./failure.js";
import { type CallPart, ModelError, type ModelReply, type ModelRequest, type ReplyPart, textOf } from "./model.js";
import { readBill } from "./usage.js";

type Finish = Extract<LanguageModelV3StreamPart, { type: "finish" }>;
type ProsePart = Exclude<ReplyPart, CallPart>;

const REFUSAL_TOKENS = 200;

function toCallOptions({ adapt }: Connection, request: ModelRequest): LanguageModelV3CallOptions {
  const fixed = request.system ? [{ role: "system" as const, content: request.system }] : [];
  const call: LanguageModelV3CallOptions = {
    prompt: [...fixed, ...request.messages],
    tools: request.tools.map(({ schema, ...tool }) => ({ type: "function", ...tool, inputSchema: schema })),
    maxOutputTokens: request.maxOutputTokens,
    abortSignal: request.signal,
  };
  return adapt?.(call, [...fixed.keys(), ...request.breakpoints.map((at) => at + fixed.length)]) ?? call;
}

/** Reads a call's arguments from the text that the model wrote. */
export function toCallPart({
  toolCallId,
  toolName,
  input,
  providerMetadata,
}: Omit<LanguageModelV3ToolCall, "type">): CallPart {
  const call = { type: "tool-call" as const, toolCallId, toolName, providerOptions: providerMetadata };
  try {
    const parsed: unknown = JSON.parse(input.trim() || "{}");
    const isObject = typeof parsed === "object" && parsed !== null && !Array.isArray(parsed);
    return isObject ? { ...call, input: parsed } : { ...call, input: {}, malformed: "not an object" };
  } catch (error) {
    return { ...call, input: {}, malformed: messageOf(error) };
  }
}

/** Throws if the way in which a reply ended makes it unusable. */
function checkEnding({ finishReason, providerMetadata }: Finish, reply: ModelReply): void {
  const { unified, raw } = finishReason;
  if (unified === "content-filter" || raw === "sensitive") {
    const details = providerMetadata?.anthropic?.stopDetails as { category?: string; explanation?: string } | undefined;
    const why = details?.explanation ?? textOf(reply.content);
    const message = `The model refused to go on (${details?.category ?? raw ?? "refusal"}). ${clipToTokens(why, REFUSAL_TOKENS)}`;
    throw new ModelError("refused", message.trim(), { wasted: reply });
  }
  // Some servers fill the window with the prompt, and then report that the output hit its limit.
  const hadNoRoom = unified === "length" && reply.content.length === 0 && reply.usage?.output === 0;
  if (hadNoRoom || isOverflowMessage(raw ?? "")) {
    throw new ModelError("overflow", `The reply ended with ${raw}.`, { wasted: reply });
  }
  if (unified === "error" || (unified === "other" && (raw === undefined || /error|resource|abort/i.test(raw)))) {
    throw new Error(`the reply ended before it was complete${raw ? ` (${raw})` : ""}`);
  }
}

/**
 * Sends one request. The reply gathers in `reply`, so that the caller has it even if the stream breaks. `onProgress` is
 * called for each piece of it, and never for a keep-alive.
 */
export async function streamReply(
  connection: Connection,
  request: ModelRequest,
  reply: ModelReply,
  onProgress: () => void,
): Promise<ModelReply> {
  const received = reply.content;
  const { stream, response } = await connection.languageModel.doStream(toCallOptions(connection, request));
  if (response?.headers?.["content-type"]?.includes("html")) {
    await stream.cancel();
    throw new ModelError("refused", "The endpoint answered with a web page. Check the base URL.");
  }
  const open = new Map<string, ProsePart>();
  const prose = (type: ProsePart["type"], id: string): ProsePart => {
    const part = open.get(type + id) ?? { type, text: "" };
    if (!open.has(type + id)) received.push(part);
    open.set(type + id, part);
    return part;
  };

  for await (const event of stream) {
    if ("delta" in event ? event.delta : event.type.endsWith("-start")) onProgress();
    switch (event.type) {
      case "text-start":
      case "text-delta":
      case "text-end":
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end": {
        const part = prose(event.type.startsWith("text") ? "text" : "reasoning", event.id);
        if ("delta" in event) part.text += event.delta;
        // Signatures and encrypted reasoning arrive as metadata, and must go back exactly as they came.
        part.providerOptions = event.providerMetadata ?? part.providerOptions;
        if (event.type === "text-delta") request.onText(event.delta);
        if (event.type.endsWith("-end")) open.delete(part.type + event.id);
        break;
      }
      case "tool-call":
        received.push(toCallPart(event));
        break;
      case "error":
        throw event.error;
      case "finish": {
        // Anthropic rejects a blank text block when it is sent back.
        const content = received.filter((part) => part.type !== "text" || part.text.trim());
        Object.assign(reply, { content, ...readBill(event.usage, event.providerMetadata) });
        checkEnding(event, reply);
        // Fields of the whole message that its server wants back. They travel with a part, as only parts are kept.
        const [first, echo] = [content[0], event.providerMetadata?.echo];
        if (first && echo) first.providerOptions = { ...first.providerOptions, echo };
        return { ...reply, cutOff: event.finishReason.unified === "length" };
      }
    }
  }
  throw new Error("the reply ended before it was complete");
}
