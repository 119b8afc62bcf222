import { setTimeout as sleep } from "node:timers/promises";
import { estimateTokens } from "@devflow/core/tokens";
import { DEFAULT_BUDGET } from "@devflow/ledger/ledger";
import { dearestRelative } from "@devflow/ledger/prices";
import { inputTokensOf, type Usage } from "@devflow/ledger/usage";
import { estimateUsage } from "../model/estimate.js";
import { type Message, type Model, ModelError, type ModelReply, type ReplyPart } from "../model/model.js";
import { type Conversation, userMessage } from "./conversation.js";
import { hasImages, isAboutImages } from "./images.js";
import type { Prefix, RolloverReason } from "./journal.js";
import type { Settings, Stopped } from "./options.js";
import { INTERRUPTED, stopped } from "./stop.js";
import { findTruncation } from "./truncation.js";

const RETRIES = { busy: 6, limited: 6, stalled: 1, unreachable: 3, overflow: 0, refused: 0 };
const RETRY_DELAY_MS = 500;
/** Token limits count by the minute, so these pauses grow from five seconds to a whole one. */
const LIMITED_DELAY = { first: 10, longest: 120 };
/** A provider that asks for a longer pause gets none: the work stops, and can be resumed. */
const LONGEST_WAIT_MS = 120_000;
/** A longer timer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The models whose missing price the user has been told about. */
const ESTIMATED = new WeakSet<Model>();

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

function retryDelay(error: ModelError, attempt: number, options: Settings): number | undefined {
  const { retryDelayMs = RETRY_DELAY_MS, maxWaitMs = LONGEST_WAIT_MS } = options;
  const doubled = 2 ** (attempt - 1);
  const times = error.kind === "limited" ? Math.min(LIMITED_DELAY.first * doubled, LIMITED_DELAY.longest) : doubled;
  const delayMs = error.details.retryAfterMs ?? Math.round(retryDelayMs * times * (0.75 + Math.random() / 4));
  return attempt > RETRIES[error.kind] || delayMs > Math.min(maxWaitMs, LONGEST_TIMER_MS) ? undefined : delayMs;
}

function giveUp({ kind, message, details: { retryAfterMs = 0 } }: ModelError, attempts: number): Stopped | Overflow {
  if (kind === "overflow") return { status: "overflow", message };
  const tried = attempts > 1 ? ` Tried ${attempts} times.` : "";
  const wait = retryAfterMs > LONGEST_WAIT_MS ? ` It asks to wait ${Math.ceil(retryAfterMs / 60_000)} minutes.` : "";
  return stopped("provider", message + tried + wait);
}

/** Why a request of this size must not be sent, if it must not. */
export function overBudget(
  { model, ledger, budget = DEFAULT_BUDGET }: Settings,
  inputTokens: number,
): string | undefined {
  const isPricedLater = model.provisional || (model.reportsCost && !model.profile.price);
  return ledger.overBudget(budget, isPricedLater ? undefined : { model: model.id, inputTokens });
}

export function charge(
  reply: ModelReply,
  conversation: Conversation,
  { model, ledger, tags }: Settings,
  inputTokens: number,
): Usage {
  const { content, cost, tier, usage = estimateUsage(inputTokens, conversation.cachedTokens, content) } = reply;
  ledger.record({ ...tags, model: model.id, usage, cost, tier, conversation: conversation.id });
  return usage;
}

/** Gets the model's next reply into the ledger and the conversation, within the budget and with bounded retries. */
export async function request(
  conversation: Conversation,
  prefix: Prefix,
  options: Settings,
  { signal, handoff }: RequestOptions,
): Promise<Stopped | Overflow | undefined> {
  const { model, onEvent } = options;
  const withoutImages = (why: string): ReturnType<typeof request> => {
    conversation.add({ type: "images-refused" });
    onEvent?.({ type: "note", text: `${why} It goes on with the text alone.` });
    return request(conversation, prefix, options, { signal, handoff });
  };
  if (!model.takesImages && hasImages(conversation.messages))
    return withoutImages(`Images cannot be sent to ${model.id}.`);
  const { read, write } = breakpointsOf(conversation.messages);
  const messages = [...conversation.messages, ...(handoff ? [userMessage(handoff.ask)] : [])];
  // Nothing follows a handoff, so caching its tail would be paid for and never read.
  const breakpoints = handoff ? read : [...read, write];
  // Thrown inside the stream, a listener's error would read as a broken reply, and that is paid for again.
  const listenerErrors: unknown[] = [];
  const tell = (type: "text" | "note", text: string): void => {
    try {
      onEvent?.({ type, text });
    } catch (error) {
      listenerErrors.push(error);
    }
  };
  const onText = (text: string): void => void (handoff || tell("text", text));
  const onNote = (text: string): void => tell("note", text);
  const inputTokens = conversation.contextTokens + estimateTokens(handoff?.ask ?? "");

  if (options.budget?.maxCost && !model.profile.price && !model.provisional && !ESTIMATED.has(model)) {
    ESTIMATED.add(model);
    const relative = model.reportsCost ? undefined : dearestRelative(model.id)?.model;
    if (relative) onNote(`${model.id} has no known price, so the cost limit uses an estimate: that of ${relative}.`);
  }

  for (let attempt = 1; !signal?.aborted; attempt++) {
    await options.ledger.refresh?.();
    const over = overBudget(options, inputTokens);
    if (over) return stopped("budget", over);
    onEvent?.({ type: "request", contextTokens: inputTokens });
    const sentAt = Date.now();
    const reply = await model
      .reply({ ...prefix, conversation: conversation.id, messages, breakpoints, signal, onText, onNote })
      .catch((error: unknown) => {
        if (error instanceof ModelError) return error;
        if (signal?.aborted) return new ModelError("refused", INTERRUPTED.message);
        throw error;
      });

    if (!(reply instanceof ModelError)) {
      const usage = charge(reply, conversation, options, inputTokens);
      const counts = { countedBefore: conversation.cachedTokens, expected: inputTokens };
      const cut = reply.usage && findTruncation({ ...prefix, messages }, inputTokensOf(usage), counts);
      // The model answered a prompt that lacked most of the work, so its calls must not run.
      if (cut?.isCertain) return stopped("provider", cut.message);
      if (cut && !conversation.warnedOfTruncation) onNote(cut.message);
      if (cut) conversation.warnedOfTruncation = true;
      conversation.cacheReadAt = reply.usage && inputTokensOf(usage) > usage.uncached ? sentAt : undefined;
      const content = withUniqueIds(reply.content);
      if (handoff) conversation.add({ type: "note", text: handoff.ask, aside: true });
      const cutOff = reply.cutOff || undefined;
      conversation.add({ type: "response", model: model.id, usage, content, cutOff, handoff: handoff?.reason });
      if (listenerErrors.length > 0) throw listenerErrors[0];
      onEvent?.({ type: "response", usage, contextTokens: conversation.contextTokens });
      return undefined;
    }

    if (reply.details.wasted) charge(reply.details.wasted, conversation, options, inputTokens);
    if (signal?.aborted) break;
    if (hasImages(messages) && isAboutImages(reply))
      return withoutImages(`${model.id} did not take an image: ${reply.message}`);
    const delayMs = retryDelay(reply, attempt, options);
    if (delayMs === undefined) return giveUp(reply, attempt);
    onEvent?.({ type: "retry", attempt, delayMs, message: reply.message });
    await sleep(delayMs, undefined, { signal }).catch(() => {});
  }
  return INTERRUPTED;
}
