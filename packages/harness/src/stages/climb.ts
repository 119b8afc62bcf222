import { clipToTokens } from "@devflow/core/tokens";
import { createHandoff, type Handoff } from "@devflow/handoff";
import { diffBetween, restore, snapshot } from "@devflow/workspace";
import { CLIMB } from "../state/ladder.js";
import { joinSections } from "../state/sections.js";
import { usersTree } from "./approved-command.js";
import type { Stage } from "./stage.js";

const FINDING_TOKENS = 300;
const RESULT_TOKENS = 600;

/** Why a lower rung's go does not count, or undefined if it does. */
export function whyClimb(ending: Handoff | string, { checker }: Stage): string | undefined {
  if (typeof ending === "string") return ending;
  if (ending.outcome === CLIMB || ending.outcome === "blocked") return ending.summary;
  const proof = ["done", "grown"].includes(ending.outcome) ? checker.latest?.proof : undefined;
  return proof?.level === "unverified" ? `${ending.summary}\nIts change is unverified. ${proof.reason}` : undefined;
}

/**
 * Ends a lower rung's go. The next one is told what was found and what fails, never the conversation. Work that fails
 * the checks would mislead it, so that is taken out of the tree and kept as an artifact.
 */
export async function handUp(stage: Stage, why: string): Promise<Handoff> {
  const { artifacts, checker, dir, dispatch } = stage;
  const start = await usersTree(stage);
  const attempt = checker.latest?.status === "failed" && (await diffBetween(dir, start, await snapshot(dir)));
  const name = `attempt-${dispatch.id}.diff`;
  if (attempt) {
    await artifacts.write(name, attempt);
    await restore(dir, start);
  }
  const summary = joinSections([
    `A cheaper model did not finish. ${clipToTokens(why, FINDING_TOKENS)}`,
    attempt && `Its edits were undone, and are in artifact ${name}.`,
    checker.lastText && `Its last check:\n${clipToTokens(checker.lastText, RESULT_TOKENS)}`,
  ]);
  return createHandoff({ outcome: CLIMB, summary });
}
