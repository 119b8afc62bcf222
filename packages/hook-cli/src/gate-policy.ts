export type GateMode = "adaptive" | "strict" | "off";
export type GateVerdict = "allow" | "nudge" | "deny";

export interface GatePolicy {
  mode: GateMode;
  /** The place, in a run of edit-only rounds, at which the model is reminded of `replace_batch`. */
  nudgeAt: number;
  /** The place from which a round is denied. */
  denyAt: number;
}

/** A run is a series of model rounds, one after another, that hold nothing but single-edit calls. */
export interface EditRun {
  /** This round's place in the run, counted from 1. Denied rounds count. */
  round: number;
  /** How many earlier rounds of the run were denied. */
  denials: number;
}

/** Chosen by replay, with denials charged. */
export const DEFAULT_GATE_POLICY: GatePolicy = { mode: "adaptive", nudgeAt: 2, denyAt: 5 };

/** A model that comes back to single edits after this many denials has a reason, and is let through. */
const MAX_DENIALS: Record<GateMode, number> = { off: 0, adaptive: 1, strict: 2 };

/** What to do with a round of single edits, given that the agent could use `replace_batch` for all of them. */
export function decideEdit(run: EditRun, policy: Partial<GatePolicy> = {}): GateVerdict {
  const { mode, nudgeAt, denyAt } = { ...DEFAULT_GATE_POLICY, ...policy };
  if (run.denials >= MAX_DENIALS[mode]) return "allow";
  if (mode === "strict" || run.round >= denyAt) return "deny";
  return run.round === nudgeAt ? "nudge" : "allow";
}

export const NUDGE_TEXT = "If more edits follow, send them all in one replace_batch call.";
export const DENIAL_TEXT = "Not applied. Send this edit and all that remain in one replace_batch call.";
