// Reads the prompt cache shortly before it expires, which costs a small part of writing it again after the pause.
import type { Engine, Timer } from "./api.ts";
import { askDevflow } from "./devflow.ts";

const WAKE_MS = 270_000;
/** Later than this, as after a laptop's sleep, the request would write the cache and not read it. */
const TOO_LATE_MS = 295_000;
const SHORT_PAUSE_MS = 30 * 60_000;
const PING = { from: {}, prompt: "Reply with one full stop.", timeoutMs: 30_000 };

interface Pause {
  session: string;
  model: string;
  tokens: number;
  readAt: number;
  sent: number;
  allowed?: number;
  timer?: Timer;
}

let current: Pause | undefined;
let latest: { session: string; sentAt: number } | undefined;
/** A session that has gone on after a short pause. Any other may just have been left open. */
let wentOn: string | undefined;
/** A provider that missed the cache once would charge for the whole context at every pause. */
let hasMissed = false;

export function endPause($: Engine): void {
  current?.timer?.cancel();
  if (current?.sent) $.ui.status(undefined);
  current = undefined;
}

/** Call it when a response of the main conversation ends. Unless that ends the turn, a request is sure to follow. */
export async function beginPause($: Engine, tokens: number, sentAt: number, isIdle: boolean): Promise<void> {
  const session = await $.session.id();
  const gap = latest?.session === session ? sentAt - latest.sentAt : 0;
  if (gap > WAKE_MS && gap < SHORT_PAUSE_MS) wentOn = session;
  latest = { session, sentAt };
  if (hasMissed || (isIdle && wentOn !== session)) return;
  current = { session, model: await $.session.model(), tokens, readAt: sentAt, sent: 0 };
  await sleepUntilDue($, current);
}

async function sleepUntilDue($: Engine, pause: Pause): Promise<void> {
  const left = Math.max(1, pause.readAt + WAKE_MS - (await $.clock.now()));
  pause.timer = $.clock.after(left, async () => {
    const goesOn = await warm($, pause).catch(() => false);
    if (pause !== current) return;
    if (goesOn) await sleepUntilDue($, pause);
    else endPause($);
  });
}

async function warm($: Engine, pause: Pause): Promise<boolean> {
  const { session, model, tokens } = pause;
  if (session !== (await $.session.id()) || model !== (await $.session.model()) || !(await paysByToken($)))
    return false;
  pause.allowed ??= Number(await askDevflow($, "ModPause", { model, context_tokens: tokens })) || 0;
  const now = await $.clock.now();
  if (pause !== current || pause.sent >= pause.allowed || now - pause.readAt > TOO_LATE_MS) return false;
  pause.readAt = now;
  $.ui.status(`keeping the cache warm (${++pause.sent} of ${pause.allowed})`);
  const capped = await $.model.complete({ ...PING, maxTokens: 16 });
  // A model with a thinking budget refuses a lower cap, and another budget would miss the cache.
  const { usage, reason } = capped.status === 400 ? await $.model.complete(PING) : capped;
  if (reason === "api-error" || reason === "aborted") return false;
  hasMissed = usage.cache_read_input_tokens < tokens / 2;
  return !hasMissed;
}

/** A subscription reports its usage windows, and mostly has the one-hour cache. A gateway's spending limit is neither. */
async function paysByToken($: Engine): Promise<boolean> {
  const { rateLimits, promptCache } = await $.session.usage();
  return promptCache?.ttl === "5m" && rateLimits.every(({ kind }) => kind === "spend_limit");
}
