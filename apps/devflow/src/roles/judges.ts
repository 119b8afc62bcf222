// The roles that judge the change.
import { readField, renderCriteria, renderList } from "@devflow/handoff";
import { hasInlineTests, isTestPath, withoutInlineTests } from "@devflow/workspace";
import type { Sections } from "../harness/sections.js";
import { baseCommit, criteriaOf, lastChecks, lastCommit, lastReview, openFindings } from "../run/history.js";
import type { State } from "../run/types.js";
import { contradictions, failingChecks, orProblems } from "../stages/acceptance.js";
import { checkCommands, handoffs, preloaded, relevantNotes } from "../stages/briefing.js";
import { testsNearChange } from "../stages/nearby-tests.js";
import { diffSection, observations, unchangedCallers } from "../stages/review-material.js";
import type { Judgement, RoleSpec } from "../stages/stage.js";
import { evidenceField, findingsField, lessonField } from "./fields.js";

const PRELOADED_TESTS = 2;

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

export const reviewer: RoleSpec = {
  abilities: ["read"],
  outcomes: ["approved", "defects", "question", "blocked"],
  fields: [findingsField, lessonField],
  skip: ({ dispatch, state }) =>
    dispatch.stage === "recheck" && reviewedCommit(state) === lastCommit(state)
      ? "Nothing has changed since the review."
      : undefined,
  async brief(stage): Promise<Sections> {
    const { state, bench, dispatch } = stage;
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
      await observations(bench, state),
      await relevantNotes(stage),
      from === lastCommit(state)
        ? "No file has changed since the last review."
        : `${heading}.\n${await diffSection(stage, from)}`,
    ];
  },
  preload: async (stage) => [await unchangedCallers(stage, reviewedCommit(stage.state))],
  accept: (handoff) => orProblems(handoff, contradictions(handoff)),
};

export const tester: RoleSpec = {
  abilities: ["read", "edit", "shell", "report"],
  outcomes: ["passed", "defects", "question", "blocked"],
  fields: [evidenceField, findingsField, lessonField],
  native: true,
  forbids: (file, { bench }) =>
    isTestPath(file, bench.config) || hasInlineTests(file)
      ? undefined
      : "The Test Engineer changes only tests. Report a fault in the code as a finding.",
  fixedPartOf: (file, { bench }) =>
    hasInlineTests(file) && !isTestPath(file, bench.config) ? withoutInlineTests : undefined,
  async brief(stage): Promise<Sections> {
    const { state } = stage;
    const before = state.history.findLast(({ role }) => role === "tester");
    return [
      renderCriteria(criteriaOf(state)) || "There are no written criteria: take them from the requirement.",
      before?.handoff &&
        `Your earlier verdict (${before.handoff.outcome}), whose tests are in place: ${before.handoff.summary}`,
      await handoffs(stage, { design: false }),
      checkCommands(stage),
      renderList("Tests that reach the change", await testsNearChange(stage)),
      await relevantNotes(stage),
    ];
  },
  preload: async (stage) => [
    `The change.\n${await diffSection(stage, baseCommit(stage.state))}`,
    await preloaded(stage, (await testsNearChange(stage)).slice(0, PRELOADED_TESTS)),
  ],
  async accept(handoff, stage): Promise<Judgement> {
    const problems = contradictions(handoff);
    if (handoff.outcome !== "passed" || problems.length > 0) return orProblems(handoff, problems);
    const [wanted, given] = [criteriaOf(stage.state).length, readField(handoff, evidenceField)?.length ?? 0];
    if (wanted === 0 ? given === 0 : given !== wanted)
      return [`Give one evidence entry for each criterion${wanted ? ` (${wanted})` : ""}, in order.`];
    return orProblems(handoff, await failingChecks(stage));
  },
  commitMessage: () => "Test the acceptance criteria",
};
