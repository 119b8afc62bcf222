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
/** A fork or subagent opens with its parent's history, written at once or under the parent's times. */
const COPY_GAP_MS = 2000;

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
  let lastTotal: JsonObject = {};
  let lastRecord: unknown;
  let session: string | undefined;
  /** When the history from a parent was last added to. Undefined once the session's own work has begun. */
  let copiedAt: number | undefined;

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
    const event = response(line);
    const { time = 0 } = event;
    const isCopy =
      copiedAt !== undefined && time - copiedAt <= COPY_GAP_MS && asObject(line.payload).thread_id !== session;
    copiedAt = isCopy ? Math.max(time, copiedAt ?? 0) : undefined;
    responses++;
    return [{ ...event, usage, identity: `codex ${usage.cacheRead} ${usage.output}`, original: !isCopy }];
  };

  return (line) => {
    const payload = asObject(line.payload);
    switch (line.type) {
      case "session_meta": {
        // A second one is the parent's, and heads its history.
        const isParents = session !== undefined && payload.id !== session && responses === 0;
        const subagent = "subagent" in asObject(payload.source);
        if (isParents || (session === undefined && (subagent || payload.forked_from_id || payload.parent_thread_id)))
          copiedAt ??= asTime(line.timestamp);
        if (session !== undefined) return [];
        session = asString(payload.id);
        return [
          { type: "thread", id: "", subagent },
          { type: "session", id: session },
          { type: "cwd", path: asString(payload.cwd) },
        ];
      }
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
        const info = asObject(payload.info);
        const total = isObject(info.total_token_usage) ? info.total_token_usage : { at: line.timestamp };
        const last = isObject(info.last_token_usage) ? info.last_token_usage : growth(lastTotal, total);
        if (JSON.stringify(total) === JSON.stringify(lastTotal) || asCount(last.input_tokens) === 0) return [];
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

/** Older releases record only running totals. */
const growth = (before: JsonObject, total: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(total).map(([name, count]) => [name, asCount(count) - asCount(before[name])]));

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
