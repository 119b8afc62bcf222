import path from "node:path";
import { FAST_SUFFIX } from "../../fast-mode.js";
import type { Usage } from "../../usage.js";
import { asCount, asObject, asObjects, asString, asTime, asUsage, isObject, names, textOf } from "./fields.js";
import type { JsonObject, TranscriptEvent, TranscriptReader } from "./types.js";

/** `progress` lines echo a subagent's messages, which are counted from the subagent's own file. */
const BOOKKEEPING = names(`
  progress system summary attachment queue-operation last-prompt cost-state tools-used call-started api-request-shape
  file-history-snapshot file-history-delta ai-title custom-title agent-name mode permission-mode pr-link bridge-session`);

/** Text that the host sends in the user's role. */
const HOST_TEXT = /^\s*<(system-reminder|task-notification|local-command-|ide_|bash-std)/;

/** The API's own ids are unique. A gateway's may be a counter. */
const UNIQUE_ID = /^msg_\w{20}/;
/** The steps of a response that its own totals leave out. */
const BILLED_APART = names("advisor_message compaction");

export const claudeCodeReader: TranscriptReader = {
  name: "claude-code",
  locations: ({ home, env }) =>
    (env.CLAUDE_CONFIG_DIR
      ? [env.CLAUDE_CONFIG_DIR]
      : [path.join(home, ".claude"), path.join(home, ".config", "claude")]
    ).map((dir) => path.join(dir, "projects")),
  recognises: (line) => (line.type === "user" || line.type === "assistant") && isObject(line.message),
  // `toolUseResult` repeats a result for the screen, often with the whole file. With `progress`, it is half the bytes.
  shortcut: {
    marks: [',"toolUseResult":', '"type":"progress","data":'],
    suffices: ({ type, message, isSidechain, agentId }) =>
      type === "progress" ||
      (type === "user" &&
        isObject(message) &&
        (isSidechain === false || (isSidechain === true && agentId !== undefined))),
  },
  open: () => (line) => {
    const events = readLine(line);
    if (!events?.length) return events;
    const subagent = line.isSidechain === true;
    const thread = subagent ? asString(line.agentId) || "subagent" : "";
    return [
      { type: "thread", id: thread, subagent },
      { type: "session", id: asString(line.sessionId) },
      { type: "cwd", path: asString(line.cwd) },
      ...events,
    ];
  },
};

function readLine(line: JsonObject): TranscriptEvent[] | undefined {
  if (line.type === "assistant") return readResponse(line);
  if (line.type === "user") return line.isCompactSummary ? [] : readUser(line);
  if (line.subtype === "compact_boundary") return [{ type: "restart" }];
  const attachment = asObject(line.attachment);
  if (attachment.type === "queued_command") return [userText(textOf(attachment.prompt), line)];
  if (attachment.type === "deferred_tools_delta" || attachment.type === "mcp_instructions_delta")
    return readServers(attachment);
  return BOOKKEEPING.has(line.type) ? [] : undefined;
}

/** The host lists each server's tools by name, and adds its instructions whole. */
function readServers({ addedNames, addedBlocks }: JsonObject): TranscriptEvent[] {
  return (Array.isArray(addedNames) ? addedNames : []).map(asString).flatMap((name, at) => {
    if (Array.isArray(addedBlocks)) return { type: "server", name, text: asString(addedBlocks[at]) };
    return name.startsWith("mcp__") ? { type: "server", name: name.split("__")[1] ?? "", text: name } : [];
  });
}

/** One line is written for each content block, and each repeats the usage. */
function readResponse(line: JsonObject): TranscriptEvent[] {
  const message = asObject(line.message);
  const usage = asObject(message.usage);
  const id = asString(message.id) || asString(line.requestId) || asString(line.uuid);
  const model = `anthropic/${asString(message.model)}${usage.speed === "fast" ? FAST_SUFFIX : ""}`;
  const response: TranscriptEvent = {
    type: "response",
    id,
    time: asTime(line.timestamp),
    model,
    usage: readUsage(usage),
    extra: asObjects(usage.iterations)
      .filter((step) => BILLED_APART.has(step.type))
      .map((step) => ({ model: step.model ? `anthropic/${asString(step.model)}` : model, usage: readUsage(step) })),
    identity: UNIQUE_ID.test(id) ? id : undefined,
  };
  const blocks = asObjects(message.content).map((block): TranscriptEvent => {
    if (block.type === "tool_use")
      return { type: "call", id: asString(block.id), name: asString(block.name), input: block.input };
    if (block.type === "thinking") return { type: "reasoning", text: asString(block.thinking) };
    return { type: "text", text: asString(block.text) };
  });
  return [response, ...blocks];
}

function readUsage(usage: JsonObject): Usage {
  const cacheWrite1h = asCount(asObject(usage.cache_creation).ephemeral_1h_input_tokens);
  const written = asCount(usage.cache_creation_input_tokens);
  return asUsage({
    uncached: usage.input_tokens,
    cacheRead: usage.cache_read_input_tokens,
    cacheWrite5m: written - cacheWrite1h,
    cacheWrite1h: Math.min(written, cacheWrite1h),
    output: usage.output_tokens,
    reasoning: asObject(usage.output_tokens_details).thinking_tokens,
  });
}

function readUser(line: JsonObject): TranscriptEvent[] {
  const { content } = asObject(line.message);
  if (typeof content === "string") return [userText(content, line)];
  return asObjects(content).map((block) =>
    block.type === "tool_result"
      ? {
          type: "result",
          id: asString(block.tool_use_id),
          text: textOf(block.content),
          isError: block.is_error === true,
        }
      : userText(asString(block.text), line),
  );
}

function userText(text: string, line: JsonObject): TranscriptEvent {
  return { type: line.isMeta || HOST_TEXT.test(text) ? "note" : "user", text };
}
