import { readField, renderCriteria } from "@devflow/handoff";
import { handoffs, orientation } from "../stages/briefing.js";
import { defineRole, type Role } from "../stages/role.js";
import { answerField, criteriaField } from "../state/fields.js";
import { criteriaOf } from "../state/history.js";

export const scope: Role = defineRole({
  name: "scope",
  prompt: `You settle the scope of a requirement, for the user to confirm before a team builds it. Look at only enough code \
to see what is unclear; do not design. Use explore for a broad question.
End with handoff: summary restates the requirement, in the user's language, with what is out of scope; criteria are \
testable; openQuestions holds only what would change the result, each with the answer you will assume. Outcomes: done; \
answered (no change is needed; use answer); blocked.`,
  abilities: ["read", "explore"],
  parts: ["openQuestions", "codeMap"],
  outcomes: ["done", "answered", "blocked"],
  fields: [criteriaField, answerField],
  skip: ({ state, options }) =>
    options.yes || !state.gates.includes("scope") ? "Nobody is asked to confirm the scope." : undefined,
  brief: async (stage) => [await orientation(stage), await handoffs(stage), renderCriteria(criteriaOf(stage.state))],
  accept: (handoff) =>
    handoff.outcome === "done" && !readField(handoff, criteriaField)?.length
      ? ["Give the acceptance criteria."]
      : handoff,
});
