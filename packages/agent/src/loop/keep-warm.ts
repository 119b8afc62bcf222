import { setTimeout as sleep } from "node:timers/promises";
import { idleLimitMs, WARMING_OUTPUT_TOKENS, warmingRequests } from "@devflow/ledger/policy";
import type { ModelError } from "../model/model.js";
import type { Conversation } from "./conversation.js";
import type { Prefix } from "./journal.js";
import type { Settings } from "./options.js";
import { charge, overBudget } from "./request.js";

/** Most tools are done by then, even if the cache is already due. */
const GRACE_MS = 5000;
/** The next real request waits for this one. */
const PATIENCE_MS = 30_000;

async function warmUntil(
  done: AbortSignal,
  conversation: Conversation,
  prefix: Prefix,
  options: Settings,
  signal: AbortSignal,
): Promise<void> {
  const { model } = options;
  const { cachedTokens, cacheReadAt } = conversation;
  if (!model.stateless || cacheReadAt === undefined) return;
  // The last request again, which is what the cache holds.
  const messages = conversation.messages.slice(
    0,
    conversation.messages.findLastIndex(({ role }) => role === "assistant"),
  );
  const request = { ...prefix, conversation: conversation.id, messages, breakpoints: [messages.length - 1] };
  const everyMs = idleLimitMs(model.profile);
  let readAt = cacheReadAt;
  for (let left = warmingRequests(model.profile, cachedTokens); left > 0; left--) {
    await sleep(Math.max(readAt + everyMs - Date.now(), Math.min(GRACE_MS, everyMs)), undefined, { signal: done });
    await options.ledger.refresh?.();
    if (Date.now() - readAt >= model.profile.cacheLifetimeMs || overBudget(options, cachedTokens)) return;
    readAt = Date.now();
    const limits = {
      maxOutputTokens: WARMING_OUTPUT_TOKENS,
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    };
    const reply = await model
      .reply({ ...request, ...limits, onText: () => {} })
      .catch((error: ModelError) => error.details?.wasted);
    if (!reply) return;
    const { cacheRead } = charge(reply, conversation, options, cachedTokens);
    if (cacheRead < cachedTokens / 2) return;
  }
}

/** Does `work`, such as a long check, and meanwhile reads the cache often enough to keep it, as long as that pays. */
export async function keepingWarm<T>(
  work: Promise<T>,
  conversation: Conversation,
  prefix: Prefix,
  options: Settings,
  signal: AbortSignal,
): Promise<T> {
  const done = new AbortController();
  // A failure costs only the cache.
  const warming = warmUntil(done.signal, conversation, prefix, options, signal).catch(() => {});
  try {
    return await work;
  } finally {
    done.abort();
    await warming;
  }
}
