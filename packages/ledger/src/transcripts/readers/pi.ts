import path from "node:path";
import { asObject, asObjects, asString, asTime, asUsage, isObject, names, textOf } from "./fields.js";
import type { JsonObject, TranscriptEvent, TranscriptReader } from "./types.js";

const BOOKKEEPING = names("model_change thinking_level_change label session_info custom custom_message branch_summary");

export const piReader: TranscriptReader = {
  name: "pi",
  locations: ({ home, env }) => [path.join(env.PI_CODING_AGENT_DIR || path.join(home, ".pi", "agent"), "sessions")],
  recognises: (line) => line.type === "message" && isObject(line.message) && "role" in line.message,
  open: () => {
    let responses = 0;
    return (line) => {
      if (line.type === "session")
        return [
          { type: "session", id: asString(line.id) },
          { type: "cwd", path: asString(line.cwd) },
        ];
      if (line.type === "compaction") return [{ type: "restart" }];
      if (line.type !== "message") return BOOKKEEPING.has(line.type) ? [] : undefined;
      const message = asObject(line.message);
      if (message.role === "assistant") return readResponse(message, String(responses++), asTime(line.timestamp));
      const text = textOf(message.content ?? message.output);
      if (message.role !== "toolResult") return [{ type: message.role === "user" ? "user" : "note", text }];
      return [{ type: "result", id: asString(message.toolCallId), text, isError: message.isError === true }];
    };
  },
};

function readResponse(message: JsonObject, id: string, time: number | undefined): TranscriptEvent[] {
  const { input, cacheRead, cacheWrite, output } = asObject(message.usage);
  const usage = asUsage({ uncached: input, cacheRead, cacheWrite5m: cacheWrite, output });
  const blocks = asObjects(message.content).map((block): TranscriptEvent => {
    if (block.type === "toolCall")
      return { type: "call", id: asString(block.id), name: asString(block.name), input: block.arguments };
    return block.type === "thinking"
      ? { type: "reasoning", text: asString(block.thinking) }
      : { type: "text", text: asString(block.text) };
  });
  return [
    { type: "response", id, time, model: `${asString(message.provider)}/${asString(message.model)}`, usage },
    ...blocks,
  ];
}
