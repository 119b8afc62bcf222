import { renderCriteria } from "@devflow/handoff";
import { describeForReview } from "@devflow/workspace";
import { contradictions, orProblems } from "../stages/acceptance.js";
import { handoffs, relevantNotes } from "../stages/briefing.js";
import { diffSection, observations, unchangedCallers } from "../stages/review-material.js";
import { defineRole, type Role } from "../stages/role.js";
import { findingsField, lessonField } from "../state/fields.js";
import { baseCommit, criteriaOf, lastChecks, lastCommit, lastReview, openFindings } from "../state/history.js";
import type { Sections } from "../state/sections.js";
import type { State } from "../state/types.js";
import { ROUNDS, STUCK } from "../tools/shared-prompts.js";

/** A later review reads only what has changed since the last one. */
const reviewedCommit = (state: State): string => lastReview(state)?.facts?.commit ?? baseCommit(state);

function authorsSinceReview(state: State): string {
  const since = state.history.slice(state.history.findIndex(({ id }) => id === lastReview(state)?.id));
  return [
    ...new Set(
      since.filter(({ facts }, at) => at > 0 && facts?.commit !== since[at - 1]?.facts?.commit).map(({ role }) => role),
    ),
  ].join(", ");
}

export const reviewer: Role = defineRole({
  name: "reviewer",
  prompt: `You are the Code Reviewer. Judge the diff against the requirement and its criteria: correctness, edge cases, \
missed callers, security, weakened tests or checks, and changes nobody asked for. Trust the diff, not the report. Read more \
only to settle a doubt. ${ROUNDS}
End with handoff and findings. A finding is blocking only if the change is wrong, unsafe or incomplete; say what fails and \
when. Style is advice. Outcomes: approved (nothing blocking); defects; ${STUCK}`,
  abilities: ["read"],
  outcomes: ["approved", "defects", "question", "blocked"],
  fields: [findingsField, lessonField],
  skip: ({ dispatch, state }) =>
    dispatch.stage === "recheck" && reviewedCommit(state) === lastCommit(state)
      ? "Nothing has changed since the review."
      : undefined,
  async brief(stage): Promise<Sections> {
    const { state, dispatch } = stage;
    const [from, checks, findings] = [reviewedCommit(state), lastChecks(state), openFindings(state)];
    const heading = lastReview(state)
      ? `The change has been reviewed. Judge only this diff, made since then by: ${authorsSinceReview(state)}`
      : "The change";
    return [
      renderCriteria(criteriaOf(state)),
      dispatch.stage === "reviewer" &&
        !state.input.reviewBase &&
        "A Test Engineer writes the new tests after you, so their absence is no finding.",
      findings.length > 0 &&
        `Sent back earlier; see that each blocking one is resolved.\n${findingsField.render(findings)}`,
      await handoffs(stage, { design: !lastReview(state) }),
      checks && `The engine ran the checks:\n${checks.text}`,
      describeForReview(checks),
      await observations(stage, state),
      await relevantNotes(stage),
      from === lastCommit(state)
        ? "No file has changed since the last review."
        : `${heading}.\n${await diffSection(stage, from)}`,
    ];
  },
  preload: async (stage) => [await unchangedCallers(stage, reviewedCommit(stage.state))],
  accept: (handoff) => orProblems(handoff, contradictions(handoff)),
});
