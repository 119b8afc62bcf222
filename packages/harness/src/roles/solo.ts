import type { Handoff } from "@devflow/handoff";
import { problemsWithChange, wholeChange } from "../stages/acceptance.js";
import { handoffs, orientation, relevantNotes } from "../stages/briefing.js";
import { namedCode } from "../stages/preloads.js";
import { risksOf } from "../stages/risks.js";
import { defineRole, type Judgement, type Role } from "../stages/role.js";
import type { Stage } from "../stages/stage.js";
import { answerField, sameBehaviourField } from "../state/fields.js";
import { EDITING, HANDING_OFF, STUCK } from "../tools/shared-prompts.js";

/** The outcome of finished work that goes on to the Reviewer, as runs store it. */
const NEEDS_REVIEW = "grown";

/** An Architect has nothing to plan for finished work, so work that is proven by now is questioned once. */
async function judgeEscalation(handoff: Handoff, stage: Stage): Promise<Judgement> {
  if ((await wholeChange(stage)).length === 0) return handoff;
  if ((await stage.checker.prove()).proof?.level !== "proven") return handoff;
  if (!(await stage.checker.isFirstTime("escalation"))) return handoff;
  return [
    "Your change passes and is proven. If it meets the requirement, say done. Escalate only what is left to design.",
  ];
}

export const solo: Role = defineRole({
  name: "solo",
  prompt: `Carry out the requirement alone. ${EDITING} ${HANDING_OFF}
Outcomes: done; review (done, and the user asked for a review); answered (no change needed; use answer); escalate (before \
editing, if it takes a design for over a thousand lines or its scope is unclear); ${STUCK}`,
  abilities: ["read", "explore", "edit", "shell"],
  outcomes: ["done", "review", "answered", "escalate", "question", "blocked"],
  parts: [],
  fields: [answerField, sameBehaviourField],
  brief: async (stage) => [
    stage.state.input.size === "small" && "The user chose to have this done alone: escalate only if you cannot do it.",
    await orientation(stage),
    await stage.checker.describe(),
    await relevantNotes(stage),
    await handoffs(stage),
  ],
  preload: async (stage) => [await namedCode(stage)],
  async accept(given, stage): Promise<Judgement> {
    if (given.outcome === "escalate") return judgeEscalation(given, stage);
    if (given.outcome !== "done" && given.outcome !== "review") return given;
    const handoff = given.outcome === "review" ? { ...given, codeMap: { risks: ["A review was asked for."] } } : given;
    const problems = await problemsWithChange(stage, handoff);
    if (problems.length > 0) return problems;
    // A plugin's workflow may have no Reviewer.
    const canBeReviewed = stage.state.workflow.stages[stage.dispatch.stage]?.on[NEEDS_REVIEW];
    const risks = canBeReviewed ? await risksOf(stage, stage.checker.latest, handoff.codeMap?.risks) : [];
    if (risks.length === 0) return { ...handoff, outcome: "done" };
    stage.report({ type: "note", text: `The Reviewer is needed. ${risks.map(({ text }) => text).join(" ")}` });
    return { ...handoff, outcome: NEEDS_REVIEW };
  },
});
