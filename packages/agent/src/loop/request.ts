import { setTimeout as sleep } from "node:timers/promises";
import { estimateTokens } from "@devflow/core/tokens";
import { DEFAULT_BUDGET } from "@devflow/ledger/ledger";
import type { Usage } from "@devflow/ledger/usage";
import { estimateUsage } from "../model/estimate.js";
import { type Message, ModelError, type ModelReply, type ReplyPart } from "../model/model.js";
import { type Conversation, userMessage } from "./conversation.js";
import type { Prefix, RolloverReason } from "./journal.js";
import type { Settings, Stopped } from "./options.js";
import { INTERRUPTED, stopped } from "./stop.js";

const RETRIES = { busy: 6, unreachable: 3, overflow: 0, refused: 0 };
const RETRY_DELAY_MS = 500;
/** A provider that asks for a longer pause gets none: the work stops, and can be resumed. */
const LONGEST_WAIT_MS = 120_000;

export interface Overflow {
  status: "overflow";
  message: string;
}

interface RequestOptions {
  signal?: AbortSignal;
  /** Asks for a rollover's handoff with this text, in place of the next reply. */
  handoff?: { reason: RolloverReason; ask: string };
}

/**
 * The ends of the previous request and of this one. Providers search only a few blocks back from a breakpoint,
 * so without the first, a large batch of calls would lose the cache.
 */
function breakpointsOf(messages: Message[]): { read: number[]; write: number } {
  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  return { read: lastReply > 0 ? [lastReply - 1] : [], write: messages.length - 1 };
}

/** Some servers give every call of a reply the same id, or none. */
function withUniqueIds(content: ReplyPart[]): ReplyPart[] {
  const seen = new Set([""]);
  return content.map((part, at) => {
    if (part.type !== "tool-call") return part;
    const toolCallId = seen.has(part.toolCallId) ? `${part.toolCallId}_${at}` : part.toolCallId;
    seen.add(toolCallId);
    return { ...part, toolCallId };
  });
}

function retryDelay(error: ModelError, attempt: number, firstDelayMs: number): number | undefined {
  const jitter = 0.75 + Math.random() / 4;
  const delayMs = error.details.retryAfterMs ?? Math.round(firstDelayMs * 2 ** (attempt - 1) * jitter);
  return attempt > RETRIES[error.kind] || delayMs > LONGEST_WAIT_MS ? undefined : delayMs;
}

function giveUp({ kind, message, details: { retryAfterMs = 0 } }: ModelError, attempts: number): Stopped | Overflow {
  if (kind === "overflow") return { status: "overflow", message };
  const tried = attempts > 1 ? ` Tried ${attempts} times.` : "";
  const wait = retryAfterMs > LONGEST_WAIT_MS ? ` It asks to wait ${Math.ceil(retryAfterMs / 60_000)} minutes.` : "";
  return stopped("provider", message + tried + wait);
}

/** Gets the model's next reply into the ledger and the conversation, within the budget and with bounded retries. */
export async function request(
  conversation: Conversation,
  prefix: Prefix,
  options: Settings,
  { signal, handoff }: RequestOptions,
): Promise<Stopped | Overflow | undefined> {
  const { model, ledger, tags, onEvent, budget = DEFAULT_BUDGET, retryDelayMs = RETRY_DELAY_MS } = options;
  const { read, write } = breakpointsOf(conversation.messages);
  const messages = [...conversation.messages, ...(handoff ? [userMessage(handoff.ask)] : [])];
  // Nothing follows a handoff, so caching its tail would be paid for and never read.
  const breakpoints = handoff ? read : [...read, write];
  const onText = (text: string): void => void (handoff || onEvent?.({ type: "text", text }));
  const inputTokens = conversation.contextTokens + estimateTokens(handoff?.ask ?? "");

  function charge({ content, usage }: ModelReply): Usage {
    const charged = usage ?? estimateUsage(inputTokens, conversation.cachedTokens, content);
    ledger.record({ ...tags, model: model.id, usage: charged, conversation: conversation.id });
    return charged;
  }

  for (let attempt = 1; !signal?.aborted; attempt++) {
    const over = ledger.overBudget(budget, model.provisional ? undefined : { model: model.id, inputTokens });
    if (over) return stopped("budget", over);
    onEvent?.({ type: "request", contextTokens: inputTokens });
    const reply = await model
      .reply({ ...prefix, conversation: conversation.id, messages, breakpoints, signal, onText })
      .catch((error: unknown) => {
        if (error instanceof ModelError) return error;
        if (signal?.aborted) return new ModelError("refused", INTERRUPTED.message);
        throw error;
      });

    if (!(reply instanceof ModelError)) {
      const usage = charge(reply);
      const content = withUniqueIds(reply.content);
      if (handoff) conversation.add({ type: "note", text: handoff.ask, aside: true });
      const cutOff = reply.cutOff || undefined;
      conversation.add({ type: "response", model: model.id, usage, content, cutOff, handoff: handoff?.reason });
      onEvent?.({ type: "response", usage, contextTokens: conversation.contextTokens });
      return undefined;
    }

    if (reply.details.wasted) charge(reply.details.wasted);
    if (signal?.aborted) break;
    const delayMs = retryDelay(reply, attempt, retryDelayMs);
    if (delayMs === undefined) return giveUp(reply, attempt);
    onEvent?.({ type: "retry", attempt, delayMs, message: reply.message });
    await sleep(delayMs, undefined, { signal }).catch(() => {});
  }
  return INTERRUPTED;
}
