import type { FoldOptions } from "@devflow/rtk-router/fold";
import type { Conversation, EventDetail, HookEvent, HostAdapter, Payload } from "./types.js";

export interface HookOptions {
  /** Asks the host's summariser for a handoff. */
  summaryInstructions?: string;
  /** An early compaction point of DevFlow's own, past which the host is held off until a compaction is due. */
  earlyCompaction?: { fromTokens: number; isDue(conversation: Conversation): boolean | Promise<boolean> } | undefined;
  /** Comes before the host's guidance: what is cheap and what is dear with this model. */
  costGuidance?(model: string | undefined, brief?: boolean): Promise<string>;
  /** The project's files, for a mod to add to a conversation's first message. */
  projectMap?(requirement: string): Promise<string>;
  /** How many requests are worth sending to keep a context of this size cached through a pause. */
  warmingRequests?(model: string, contextTokens: number): number;
  /** Follows the host's guidance, for whatever else is installed beside `replace_batch`. */
  moreGuidance?: string;
  /** The router's plugins. */
  folding?: Pick<FoldOptions, "rules" | "filters">;
  /** The hook is running inside DevFlow's server, which therefore needs no health check. */
  inServer?: boolean;
}

/** One hook call, with all that a decision may look at. */
export interface Job<Kind extends EventDetail["kind"] = EventDetail["kind"]> {
  event: HookEvent<Kind>;
  host: HostAdapter;
  payload: Payload;
  options: HookOptions;
}

export function agentHasTool({ event, host, payload }: Job, tool: "edit" | "batch"): boolean {
  return host.hasTool?.(payload, tool) ?? event.agent === undefined;
}
