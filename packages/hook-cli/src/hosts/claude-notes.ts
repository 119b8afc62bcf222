// What DevFlow's mod has learnt from Claude Code's own API. Where there is no note, the host's transcript is read.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { BYTES_PER_TOKEN } from "@devflow/core/tokens";
import { fieldsOf, numberOf, stringOf } from "../payload.js";
import { conversationFile } from "../state.js";
import type { Conversation, EventContext } from "../types.js";

/** Text that no request has counted yet is sized generously: too high a guess only brings the compaction forward. */
export const UNCOUNTED_FACTOR = 1.5;

/** The agent's tools, the deferred ones too. */
export function notedTools(context: EventContext): string[] | undefined {
  const file = conversationFile(context, "tools.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

/** A note holds for one question only. `compactAt` is absent unless a settings file sets that point. */
export function takeNotedConversation(
  context: EventContext,
): (Conversation & { lastResponse: string; compactAt: number | undefined }) | undefined {
  const file = conversationFile(context, "conversation.json");
  if (!existsSync(file)) return undefined;
  const note = fieldsOf(readFileSync(file, "utf8"));
  rmSync(file);
  const [model, tokens, startTokens, requests] = [
    stringOf(note.model),
    ...[note.tokens, note.startTokens, note.requests].map(numberOf),
  ];
  if (!model || !tokens || !startTokens || !requests) return undefined;
  return {
    model,
    startTokens,
    requests,
    contextTokens: tokens + Math.ceil((Number(note.unsentBytes) / BYTES_PER_TOKEN) * UNCOUNTED_FACTOR),
    longCache: note.longCache === true,
    lastResponse: `${requests}:${tokens}`,
    compactAt: note.source === "settings" ? numberOf(note.threshold) : undefined,
  };
}
