import type { AgentEvent } from "@devflow/agent";
import type { Verdict } from "@devflow/workspace";

/** What a run tells whoever watches it. `--events` prints these, one JSON line each. */
export type Progress =
  | { type: "run"; id: string }
  | { type: "stage-start"; stage: string }
  | { type: "stage-end"; stage: string; outcome: string; summary: string }
  | { type: "command"; command: string }
  | { type: "checks"; status: Verdict["status"] }
  | { type: "note"; text: string }
  | { type: "usage"; requests: number; inputTokens: number; outputTokens: number; cost?: number }
  | AgentEvent;

export type Report = (event: Progress) => void;
