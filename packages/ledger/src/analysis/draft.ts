import type { RecordedCall, Round } from "../rounds/round.js";
import type { Usage } from "../usage.js";

export interface DraftCall extends RecordedCall {
  id: string;
  /** Held only while later rounds may depend on it. Undefined if it is too long to hold. */
  result: string | undefined;
}

/** A round while it is being read. Its sizes are estimates until the next request's usage is known. */
export interface Draft {
  id: string;
  time: number | undefined;
  model: string;
  usage: Usage;
  extra: Round["extra"];
  identity: string | undefined;
  original: boolean | undefined;
  textTokens: number;
  reasoningTokens: number;
  calls: DraftCall[];
  userTokens: number;
  hostTokens: number;
  /** The transcript marks a compaction after this round. */
  restartFollows: boolean;
}
