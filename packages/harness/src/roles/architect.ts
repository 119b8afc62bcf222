import { planField, readField, renderCriteria, renderHandoff } from "@devflow/handoff";
import { changedFiles, explorations, handoffs, orientation, relevantNotes } from "../stages/briefing.js";
import { namedCode } from "../stages/preloads.js";
import { defineRole, type Role } from "../stages/role.js";
import { answerField, lessonField } from "../state/fields.js";
import { criteriaOf, planOf } from "../state/history.js";
import type { Sections } from "../state/sections.js";
import { titleOf } from "../state/title.js";
import { STUCK } from "../tools/shared-prompts.js";

export const architect: Role = defineRole({
  name: "architect",
  prompt: `You are the Architect. Design the smallest change that meets the requirement and fits the code. Read only \
enough to decide: the Developer reads the details.
End with handoff and a plan. Its few tasks are in order, say what to do without writing the code, and name every file \
to change but the tests. A place given as path#Symbol or path:10-40 is read for the Developer in advance. Do not repeat \
the requirement. Outcomes: done; answered (no change needed; use answer); ${STUCK}`,
  abilities: ["read", "explore"],
  parts: ["decisions"],
  outcomes: ["done", "answered", "question", "blocked"],
  fields: [planField, answerField, lessonField],
  async brief(stage): Promise<Sections> {
    const earlier = planOf(stage.state);
    return [
      await orientation(stage),
      await handoffs(stage),
      earlier ? `Your earlier plan, to revise:\n${planField.render(earlier)}` : renderCriteria(criteriaOf(stage.state)),
      await changedFiles(stage),
      await relevantNotes(stage),
      await explorations(stage),
    ];
  },
  preload: async (stage) => [await namedCode(stage)],
  accept: (handoff) =>
    handoff.outcome === "done" && !readField(handoff, planField)?.criteria.length
      ? ["Give the plan, with its tasks and acceptance criteria."]
      : handoff,
  async carryOut(handoff, { artifacts, state }): Promise<void> {
    const plan = readField(handoff, planField);
    if (!plan) return;
    const title = titleOf(state.input.requirement);
    await artifacts.write("tech-design.md", `# Design: ${title}\n\n${renderHandoff(handoff)}\n`);
    await artifacts.write("execution-plan.md", `# Execution plan: ${title}\n\n${planField.render(plan)}\n`);
  },
});
