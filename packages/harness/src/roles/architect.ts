import { planField, readField, renderCriteria } from "@devflow/handoff";
import {
  changedFiles,
  checkCommands,
  explorations,
  handoffs,
  namedRegions,
  orientation,
  relevantNotes,
} from "../stages/briefing.js";
import { defineRole, type Role } from "../stages/role.js";
import { answerField, lessonField } from "../state/fields.js";
import { criteriaOf, planOf } from "../state/history.js";
import type { Sections } from "../state/sections.js";
import { ROUNDS, STUCK } from "../tools/shared-prompts.js";

export const architect: Role = defineRole({
  name: "architect",
  prompt: `You are the Architect. Design the smallest change that meets the requirement and fits the code. Start from the \
code map and look up only its gaps; use explore for a broad question. ${ROUNDS}
End with handoff and a plan. Its tasks are in order, and name every source file to change; path#Symbol or path:10-40 is \
read for the Developer in advance. A Test Engineer writes new tests afterwards, so plan only updates to tests that the \
change breaks. Put a longer design, if one is needed, in an artifact in the same response. Outcomes: done; answered (no \
change is needed; use answer); ${STUCK}`,
  abilities: ["read", "explore", "report"],
  outcomes: ["done", "answered", "question", "blocked"],
  fields: [planField, answerField, lessonField],
  async brief(stage): Promise<Sections> {
    const earlier = planOf(stage.state);
    return [
      await orientation(stage),
      await handoffs(stage),
      earlier ? `Your earlier plan, to revise:\n${planField.render(earlier)}` : renderCriteria(criteriaOf(stage.state)),
      await changedFiles(stage),
      await checkCommands(stage),
      await relevantNotes(stage),
      await explorations(stage),
    ];
  },
  preload: async (stage) => [await namedRegions(stage)],
  accept: (handoff) =>
    handoff.outcome === "done" && !readField(handoff, planField)?.criteria.length
      ? ["Give the plan, with its tasks and acceptance criteria."]
      : handoff,
});
