import path from "node:path";
import {
  asCount,
  asObject,
  asString,
  asTime,
  inclusiveUsage,
  isObject,
  names,
  parseArguments,
  textOf,
} from "./fields.js";
import type { JsonObject, LineReader, TranscriptEvent, TranscriptReader } from "./types.js";

const LINE_TYPES = names("session_meta turn_context response_item event_msg token_usage_record compacted");
const HOST_TEXT = /^\s*(<[a-z_ ]+>|# AGENTS\.md)/;
const FAILURE = /exited with code [1-9]|Exit code: [1-9]|"exit_code":[1-9]|^apply_patch verification failed/;
const FAILURE_SPAN = 600;

export const codexReader: TranscriptReader = {
  name: "codex",
  locations: ({ home, env }) =>
    ["sessions", "archived_sessions"].map((dir) => path.join(env.CODEX_HOME || path.join(home, ".codex"), dir)),
  recognises: (line) => LINE_TYPES.has(line.type) && isObject(line.payload),
  open: openRollout,
};

/** A response has no id of its own here: it is the model's items up to the usage that follows them. */
function openRollout(): LineReader {
  let model = "";
  let responses = 0;
  let hasUsageRecords = false;
  let lastTotal = "";
  let lastRecord: unknown;

  const response = (line: JsonObject): TranscriptEvent & { type: "response" } => ({
    type: "response",
    id: String(responses),
    time: asTime(line.timestamp),
    model,
  });
  const closeResponse = (line: JsonObject, counts: JsonObject): TranscriptEvent[] => {
    const usage = inclusiveUsage(counts.input_tokens, {
      cacheRead: counts.cached_input_tokens,
      cacheWrite5m: counts.cache_write_input_tokens,
      output: counts.output_tokens,
      reasoning: counts.reasoning_output_tokens,
    });
    const event = { ...response(line), usage };
    responses++;
    return [event];
  };

  return (line) => {
    const payload = asObject(line.payload);
    switch (line.type) {
      case "session_meta":
        return [
          { type: "thread", id: "", subagent: "subagent" in asObject(payload.source) },
          { type: "cwd", path: asString(payload.cwd) },
        ];
      case "turn_context":
        model = `openai/${asString(payload.model)}`;
        return [{ type: "cwd", path: asString(payload.cwd) }];
      case "compacted":
        return [{ type: "restart" }];
      case "token_usage_record":
        hasUsageRecords = true;
        if (payload.response_id !== undefined && payload.response_id === lastRecord) return [];
        lastRecord = payload.response_id;
        return closeResponse(line, asObject(payload.usage));
      case "event_msg": {
        // `token_count` repeats the usage records, and repeats itself when only the rate limits changed.
        if (payload.type !== "token_count" || hasUsageRecords) return [];
        const last = asObject(asObject(payload.info).last_token_usage);
        const total = JSON.stringify(asObject(payload.info).total_token_usage ?? line.timestamp);
        if (total === lastTotal || asCount(last.input_tokens) === 0) return [];
        lastTotal = total;
        return closeResponse(line, last);
      }
      case "response_item": {
        const event = readItem(payload);
        if (!event) return [];
        return ["text", "reasoning", "call"].includes(event.type) ? [response(line), event] : [event];
      }
      default:
        return undefined;
    }
  };
}

function readItem(item: JsonObject): TranscriptEvent | undefined {
  const id = asString(item.call_id);
  switch (item.type) {
    case "message": {
      const text = textOf(item.content);
      if (item.role === "assistant") return { type: "text", text };
      return { type: item.role === "user" && !HOST_TEXT.test(text) ? "user" : "note", text };
    }
    case "reasoning":
      return { type: "reasoning", text: textOf(item.summary) };
    case "function_call":
      return { type: "call", id, name: asString(item.name), input: parseArguments(item.arguments) };
    case "custom_tool_call":
      return { type: "call", id, name: asString(item.name), input: item.input };
    case "local_shell_call":
      return { type: "call", id, name: "shell", input: item.action };
    case "function_call_output":
    case "custom_tool_call_output": {
      const text = textOf(item.output);
      return { type: "result", id, text, isError: FAILURE.test(text.slice(0, FAILURE_SPAN)) };
    }
    default:
      return undefined;
  }
}
