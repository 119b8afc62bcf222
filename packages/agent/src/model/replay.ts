import { setTimeout as sleep } from "node:timers/promises";
import { modelProfile } from "@devflow/ledger/prices";
import { type Message, type Model, ModelError, type ModelReply, type ReplyPart } from "./model.js";

export interface ReplayReply {
  text?: string;
  calls?: { name: string; arguments: object }[];
}

export interface ReplayConversation {
  system: string;
  /** The conversation's first message. */
  opening: string;
  tools: string[];
}

export interface ReplayModelOptions {
  /** The replies for a conversation, one per turn. */
  replies: ReplayReply[] | ((conversation: ReplayConversation) => ReplayReply[] | undefined);
  /** The name in the ledger. It has no price unless it names a real model. */
  id?: string;
  /** A pause before each reply, so that people can follow the progress. */
  delayMs?: number;
}

function firstText(messages: Message[]): string {
  const part = messages[0]?.content.at(-1);
  return part?.type === "text" ? part.text : "";
}

/** A model that plays back written replies in process. Its usage is estimated from the real requests. */
export function replayModel({ replies, id = "replay/script", delayMs = 0 }: ReplayModelOptions): Model {
  return {
    id,
    profile: modelProfile(id),
    async reply({ system, tools, messages, signal, onText }): Promise<ModelReply> {
      const conversation = { system, opening: firstText(messages), tools: tools.map(({ name }) => name) };
      const turn = messages.filter(({ role }) => role === "assistant").length;
      const reply = (Array.isArray(replies) ? replies : replies(conversation))?.[turn];
      if (!reply) throw new ModelError("refused", `The replay has no reply for turn ${turn + 1} of this conversation.`);
      await sleep(delayMs, undefined, { signal });
      const content = (reply.calls ?? []).map(
        (call, index): ReplyPart => ({
          type: "tool-call",
          toolCallId: `call_${turn}_${index}`,
          toolName: call.name,
          input: call.arguments,
        }),
      );
      if (!reply.text) return { content };
      onText(reply.text);
      return { content: [{ type: "text", text: reply.text }, ...content] };
    },
  };
}
