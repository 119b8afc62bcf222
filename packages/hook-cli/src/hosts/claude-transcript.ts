import { estimateTokens } from "@devflow/core/tokens";
import { fieldsOf, listOf, numberOf, stringOf } from "../payload.js";
import { latestRecords } from "../records.js";
import type { Conversation, Payload } from "../types.js";
import { UNCOUNTED_FACTOR } from "./claude-notes.js";
import { inputTokensOf } from "./protocol.js";

const MAX_TRANSCRIPT_BYTES = 64 * 2 ** 20;

/** The conversation since its last compaction. Nothing while the transcript lacks part of the next request. */
export function readConversation(file: string | undefined): (Conversation & { lastResponse: string }) | undefined {
  const records = sinceCompaction(file);
  // Errors that the host shows as replies have no usage.
  const responses = records.filter(({ type, message }) => type === "assistant" && inputOf(fieldsOf(message)) > 0);
  const messages = responses.map(({ message }) => fieldsOf(message));
  const [first, last] = [messages[0], messages.at(-1)];
  const [lastResponse, model] = [stringOf(last?.id), stringOf(last?.model)];
  if (!first || !last || !lastResponse || !model) return undefined;

  // A response takes one line for each block, and the results of its first calls may lie between them.
  const lastRound = records.slice(records.findIndex(({ message }) => fieldsOf(message).id === lastResponse));
  const blocks = lastRound.flatMap(({ message }) => listOf(fieldsOf(message).content));
  const answered = new Set(blocks.map((block) => block.tool_use_id));
  const isWhole = blocks.every(({ type, id }) => type !== "tool_use" || answered.has(id));
  if (!isWhole || !lastRound.some(({ type }) => type === "user")) return undefined;

  const uncounted = estimateTokens(JSON.stringify(lastRound.map(sentPart))) * UNCOUNTED_FACTOR;
  return {
    lastResponse,
    model,
    contextTokens: inputOf(last) + (numberOf(fieldsOf(last.usage).output_tokens) ?? 0) + Math.ceil(uncounted),
    startTokens: inputOf(first),
    requests: new Set(messages.map(({ id }) => id)).size,
    longCache: messages.some(({ usage }) => fieldsOf(fieldsOf(usage).cache_creation).ephemeral_1h_input_tokens),
  };
}

const inputOf = (message: Payload): number => inputTokensOf(fieldsOf(message.usage));

/** Oldest first. Only the lines of the conversation itself have a parent. */
function sinceCompaction(file: string | undefined): Payload[] {
  const records: Payload[] = [];
  for (const record of latestRecords(file, '"parentUuid":', MAX_TRANSCRIPT_BYTES)) {
    if (record.subtype === "compact_boundary") return records.reverse();
    records.push(record);
    if (record.parentUuid === null) return records.reverse();
  }
  return [];
}

function sentPart({ type, message, attachment, rendered }: Payload): unknown {
  if (type === "user") return message;
  // A snapshot is the host's note of its system prompt.
  return fieldsOf(attachment).type === "prompt_snapshot" ? undefined : (rendered ?? attachment);
}
