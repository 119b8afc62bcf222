import path from "node:path";
import { asObject, asString, asTime, inclusiveUsage, isObject, names, parseArguments, textOf } from "./fields.js";
import type { JsonObject, TranscriptEvent, TranscriptReader } from "./types.js";

const ITEMS = names("message reasoning function_call function_call_result");
const BOOKKEEPING = names("file-history-snapshot session-meta summary topic ai-title custom-title");

export const codeBuddyReader: TranscriptReader = {
  name: "codebuddy",
  locations: ({ home }) => [path.join(home, ".codebuddy", "projects")],
  recognises: (line) => ITEMS.has(line.type) && isObject(line.providerData),
  open: () => (line) => {
    if (!ITEMS.has(line.type)) return BOOKKEEPING.has(line.type) ? [] : undefined;
    return [
      { type: "session", id: asString(line.sessionId) },
      { type: "cwd", path: asString(line.cwd) },
      ...readItem(line),
    ];
  },
};

function readItem(line: JsonObject): TranscriptEvent[] {
  const id = asString(line.callId);
  if (line.type === "function_call_result") {
    return [{ type: "result", id, text: textOf(line.output), isError: line.status !== "completed" }];
  }
  if (line.type === "function_call") {
    return [readResponse(line), { type: "call", id, name: asString(line.name), input: parseArguments(line.arguments) }];
  }
  const text = textOf(line.content);
  if (line.type === "reasoning") return [readResponse(line), { type: "reasoning", text }];
  return line.role === "assistant" ? [readResponse(line), { type: "text", text }] : [{ type: "user", text }];
}

/** One line of a response holds its usage, under Claude's field names but with cached tokens included in the input. */
function readResponse(line: JsonObject): TranscriptEvent {
  const provider = asObject(line.providerData);
  const { usage } = asObject(line.message);
  return {
    type: "response",
    id: asString(provider.messageId) || asString(line.id),
    time: asTime(line.timestamp),
    model: `codebuddy/${asString(provider.model)}`,
    usage: isObject(usage)
      ? inclusiveUsage(usage.input_tokens, {
          cacheRead: usage.cache_read_input_tokens,
          cacheWrite5m: usage.cache_creation_input_tokens,
          output: usage.output_tokens,
        })
      : undefined,
  };
}
