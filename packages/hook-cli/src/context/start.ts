import { clipToTokens } from "@devflow/core/tokens";
import { forgetRun } from "../gate/run-log.js";
import type { Job } from "../job.js";
import { conversationFile, isFirstToClaim, removeOldState } from "../state.js";
import type { Decision } from "../types.js";
import { takeHandoff } from "./handoff.js";

/** With the guidance, this stays under what hosts accept from a hook: 10 KB, or 2,500 tokens. */
const RESTORED_TOKENS = 2000;

/** What a conversation starts with: the guidance, and after a compaction or `/clear` what must not be lost. */
export async function startConversation(job: Job<"start">): Promise<Decision | undefined> {
  const { event, host, options } = job;
  // The guidance is still in the conversation that goes on.
  if (event.source === "resume" || event.source === "fork") return undefined;
  if (event.source === "startup") {
    if (event.session && !isFirstToClaim(conversationFile(event, "started"))) return undefined;
    removeOldState();
  } else {
    forgetRun(event);
    (await import("@devflow/rtk-router/fold")).resetConversation(event.session);
  }
  const costs = await options.costGuidance?.(event.model, host.brief);
  return {
    kind: "context",
    text: [costs, host.guidance, !host.brief && options.moreGuidance, await restored(job)].filter(Boolean).join("\n\n"),
  };
}

async function restored({ event, host }: Job<"start">): Promise<string> {
  if (event.source === "compact") {
    const facts = (await import("./facts.js")).describeFacts(event);
    return facts && clipToTokens(`Recorded by DevFlow:\n\n${facts}`, RESTORED_TOKENS);
  }
  const handoff = event.source === "clear" ? takeHandoff(event.dir, host.name) : undefined;
  if (!handoff) return "";
  const start = clipToTokens(handoff.text, RESTORED_TOKENS);
  const rest = start === handoff.text ? "" : `\n[The rest is in ${handoff.file}]`;
  return `The last conversation left this. Go on from it if the user's message concerns that work.\n\n${start}${rest}`;
}
