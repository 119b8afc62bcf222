// The ladder: cheap models try first, and a run climbs when they fail.
import { inputError } from "@devflow/core/errors";
import type { Config } from "./config.js";
import type { RunOptions, State } from "./types.js";

export const CLIMB = "climb";
/** They sum up what they read, and change no code. */
export const CHEAP_ROLES = ["explorer", "knowledge"];

export interface Rung extends Pick<Config, "effort"> {
  model: string;
  /** As the user wrote it. */
  name: string;
}

export function parseRung(name: string): Rung {
  const [, model, effort] = /^(.+?)(?::(low|medium|high))?$/.exec(name.trim()) ?? [];
  if (!model) throw inputError("bad-ladder", "A rung of the ladder is empty. Write MODEL or MODEL:EFFORT.");
  return { name: name.trim(), model, effort: effort as Rung["effort"] };
}

/** Cheapest first. Empty without a ladder, and when a flag names the one model to call. */
export function rungsOf(config: Config, options: RunOptions): Rung[] {
  const names = options.ladder ?? (options.model ? undefined : config.ladder) ?? [];
  return names.map(parseRung);
}

/**
 * The rung that a stage works on, if there is a ladder. Only stages that can climb start low, and only where checks
 * could catch their failures. Work that a review sent back is mended at the top. A role with a model of its own
 * is not on the ladder.
 */
export function rungFor(
  { config, options, state }: { config: Config; options: RunOptions; state: State },
  stage: string,
): { name: string; index: number; isLower: boolean } | undefined {
  const role = state.workflow.stages[stage]?.role ?? stage;
  const rungs = config.roles?.[role]?.model ? [] : rungsOf(config, options);
  if (CHEAP_ROLES.includes(role)) return rungs[0] && { name: rungs[0].name, index: 0, isLower: false };
  const top = rungs.length - 1;
  const outcomes = state.history.map(({ handoff }) => handoff?.outcome);
  const startsLow =
    Object.hasOwn(state.workflow.stages[stage]?.on ?? {}, CLIMB) &&
    state.history[0]?.facts?.commands?.checks.length &&
    !outcomes.includes("defects");
  const index = startsLow ? Math.min(top, outcomes.filter((outcome) => outcome === CLIMB).length) : top;
  const name = rungs[index]?.name;
  return name === undefined ? undefined : { name, index, isLower: index < top };
}
