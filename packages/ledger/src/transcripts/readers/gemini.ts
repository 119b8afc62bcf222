import path from "node:path";
import type { Usage } from "../../usage.js";
import { asCount, asObject, asObjects, asString, asTime, inclusiveUsage, isObject, names, textOf } from "./fields.js";
import type { JsonObject, LineReader, TranscriptEvent, TranscriptReader } from "./types.js";

const NOTICES = names("info warning error");

export const geminiReader: TranscriptReader = {
  name: "gemini",
  locations: ({ home }) => [path.join(home, ".gemini", "tmp")],
  recognises: (line) => "projectHash" in line || line.type === "gemini",
  open: openChat,
};

/** A message is appended again whole on each update, so only what is new in it is passed on. */
function openChat(): LineReader {
  let current: unknown;
  const passed = new Set<string>();
  const isNew = (key: string): boolean => !passed.has(key) && Boolean(passed.add(key));

  const read: LineReader = (line) => {
    if ("projectHash" in line) {
      return [
        { type: "thread", id: "", subagent: line.kind === "subagent" },
        { type: "session", id: asString(line.sessionId) },
        // Older releases keep the whole session in one document.
        ...asObjects(line.messages).flatMap((message) => read(message) ?? []),
      ];
    }
    if ("$set" in line || "$rewindTo" in line || NOTICES.has(line.type)) return [];
    if (line.type === "user") return [{ type: "user", text: textOf(line.content) }];
    if (line.type !== "gemini") return undefined;

    if (line.id !== current) passed.clear();
    current = line.id;
    const events: TranscriptEvent[] = [
      {
        type: "response",
        id: asString(line.id),
        time: asTime(line.timestamp),
        model: `google/${asString(line.model)}`,
        usage: isObject(line.tokens) ? readUsage(line.tokens) : undefined,
      },
    ];
    const text = textOf(line.content);
    if (text && isNew("text")) events.push({ type: "text", text });
    for (const call of asObjects(line.toolCalls)) {
      const id = asString(call.id);
      if (isNew(`call ${id}`)) events.push({ type: "call", id, name: asString(call.name), input: call.args });
      if (call.result && isNew(`result ${id}`)) {
        events.push({ type: "result", id, text: resultText(call), isError: call.status !== "success" });
      }
    }
    return events;
  };
  return read;
}

/** Gemini counts thoughts and tool prompts apart from `output` and `input`, and bills them alike. */
function readUsage(tokens: JsonObject): Usage {
  return inclusiveUsage(asCount(tokens.input) + asCount(tokens.tool), {
    cacheRead: tokens.cached,
    output: asCount(tokens.output) + asCount(tokens.thoughts),
    reasoning: tokens.thoughts,
  });
}

function resultText(call: JsonObject): string {
  const responses = asObjects(call.result).map((part) => asObject(asObject(part.functionResponse).response));
  return responses.map((response) => asString(response.output ?? response.error)).join("");
}
