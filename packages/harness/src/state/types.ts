import type { Plan } from "@devflow/handoff";
import type { RunState, RunStore, StageHandler, StageRecord } from "@devflow/workflow";
import type { CheckRun, Commands, LeftOff, ProofLevel, Verdict } from "@devflow/workspace";

/** The caller's choices. A run remembers them, and `resume` may replace them. Keys are never among them. */
export interface RunOptions {
  model?: string;
  /** Models to try in turn, cheapest first, each as `MODEL` or `MODEL:EFFORT`. */
  ladder?: string[];
  baseUrl?: string;
  executor?: string;
  yes?: boolean;
  sandbox?: boolean;
  maxTokens?: number;
  maxCost?: number;
  tier?: "flex" | "standard";
  /** Minutes that a provider's limit may be waited out. */
  maxWait?: number;
  levers?: "on" | "off";
  /** The batch whose budget the run spends from. */
  batch?: string;
}

/** Fixed when a run starts, and stored in its first event. */
export interface RunInput {
  requirement: string;
  /** The user's own part of a requirement that quotes others. Read it with `ownWords`. */
  ownWords?: string;
  /** The address of the issue that it quotes. */
  issue?: string;
  /** The branch to deliver to, if not the run's own. */
  branch?: string;
  /** The branch that the user was on when the work began. */
  startBranch?: string;
  /** For a follow-up: the ids of the runs whose work is under it on its branch, oldest first. */
  buildsOn?: string[];
  /** The run works in the user's own folder. */
  inPlace?: boolean;
  /** The commit that work starts from. Empty for a run in place. */
  commit: string;
  dirty?: "included" | "left-out";
  size?: "small" | "full";
  /** The user wants the Reviewer, whatever the proof. */
  review?: boolean;
  plan?: Plan;
  /** For a follow-up: what the earlier run was asked and what it handed over. */
  earlier?: string;
  /** For a follow-up: the commit that each run on its branch began from, oldest first, its own included. */
  lineage?: [string, ...string[]];
  /** For a follow-up on a failed run: its work, which counts as part of this run's change. */
  unfinished?: { commit: string; isDisputed: boolean };
  /** The subfolder that the user was in. */
  folder?: string;
  /** For a review of existing work: the commit to compare with. */
  reviewBase?: string;
}

/** What the engine saw for itself in a stage. */
export interface Facts {
  /** HEAD of the clone when the stage ended. */
  commit: string;
  checks?: Verdict;
  /** The rung of the ladder that worked in the stage. */
  rung?: string;
  /** What lay in the clone, but not in that commit. */
  leftOff?: LeftOff[];
  /** From `prepare` only. */
  commands?: Commands;
  setUp?: { skipped: string[]; fault?: string };
  /** Only in runs that an earlier release began. */
  baseline?: CheckRun;
  /** From the last stage only. */
  proof?: RunProof;
}

export interface RunProof {
  level: ProofLevel;
  reason: string;
}

export type State = RunState<RunInput, Facts>;
export type Store = RunStore<RunInput, Facts>;
export type PastStage = StageRecord<Facts>;
export type Handler = StageHandler<RunInput, Facts>;
export type Job = Parameters<Handler>[0];
