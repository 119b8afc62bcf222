import { renderList } from "@devflow/handoff";
import { describeForReview, type Verdict } from "@devflow/workspace";
import { contradictions, orProblems } from "../stages/acceptance.js";
import { criteriaWithEvidence, handoffs, relevantNotes } from "../stages/briefing.js";
import { departuresFromPlan, diffSection, unchangedCallers } from "../stages/review-material.js";
import { type Risk, risksOf } from "../stages/risks.js";
import { defineRole, type Role } from "../stages/role.js";
import type { Stage } from "../stages/stage.js";
import { findingsField, lessonField } from "../state/fields.js";
import { baseCommit, lastChecks, lastCommit, lastReview, openFindings } from "../state/history.js";
import type { Sections } from "../state/sections.js";
import type { State } from "../state/types.js";
import { STUCK } from "../tools/shared-prompts.js";

/** A later review reads only what has changed since the last one. */
const reviewedCommit = (state: State): string => lastReview(state)?.facts?.commit ?? baseCommit(state);

function authorsSinceReview(state: State): string {
  const since = state.history.slice(state.history.findIndex(({ id }) => id === lastReview(state)?.id));
  const authors = since.filter(({ facts }, at) => at > 0 && facts?.commit !== since[at - 1]?.facts?.commit);
  return [...new Set(authors.map(({ role }) => role))].join(", ");
}

/** Why Solo's work came here. None for any other review, which reads the whole diff. */
async function risksBehindReview(stage: Stage): Promise<Risk[]> {
  const { state } = stage;
  const last = state.history.findLast(({ role }) => role !== "reviewer" && role !== "main");
  return last?.role === "solo" ? risksOf(stage, lastChecks(state), last.handoff?.codeMap?.risks) : [];
}

const filesAtRisk = (risks: Risk[]): string[] | undefined =>
  risks.length > 0 && risks.every(({ files }) => files) ? risks.flatMap(({ files = [] }) => files) : undefined;

const isOnlyOldTests = (risks: Risk[]): boolean =>
  risks.length > 0 && risks.every(({ isAboutOldTests, files }) => isAboutOldTests && files);

const withoutBlindSpots = (checks: Verdict): Verdict =>
  checks.proof ? { ...checks, proof: { ...checks.proof, unnoticed: [] } } : checks;

const ABOUT_TESTS = /test|snapshot|fixture|测试|テスト/i;

export const reviewer: Role = defineRole({
  name: "reviewer",
  prompt: `You are the Code Reviewer. Judge the diff against the requirement: correctness, edge cases, missed callers, \
security, weakened tests, changes nobody asked for. Trust the diff, not the report. Read more only to settle a doubt.
End with handoff. A finding is blocking only if the change is wrong, unsafe or incomplete; say what fails and when. Leave \
out matters of taste. Outcomes: approved (nothing blocking; a summary of ten words at most); defects; ${STUCK}`,
  abilities: ["read"],
  outcomes: ["approved", "defects", "question", "blocked"],
  parts: [],
  fields: [findingsField, lessonField],
  skip: ({ dispatch, state }) =>
    dispatch.stage === "recheck" && reviewedCommit(state) === lastCommit(state)
      ? "Nothing has changed since the review."
      : undefined,
  focus: async (stage) => (isOnlyOldTests(await risksBehindReview(stage)) ? ABOUT_TESTS : undefined),
  async brief(stage): Promise<Sections> {
    const { state } = stage;
    const [from, checks, findings] = [reviewedCommit(state), lastChecks(state), openFindings(state)];
    const risks = await risksBehindReview(stage);
    const only = filesAtRisk(risks);
    const heading = lastReview(state)
      ? `The change has been reviewed. Judge only this diff, made since then by: ${authorsSinceReview(state)}`
      : "The change";
    const isForOldTests = isOnlyOldTests(risks);
    const diff = from === lastCommit(state) ? "" : await diffSection(stage, from, { only, isForOldTests });
    return [
      renderList(
        only ? "The rest is settled by the checks. Judge only this" : "It comes to you because",
        risks.map(({ text }) => text),
      ),
      criteriaWithEvidence(state),
      findings.length > 0 &&
        `Sent back earlier; see that each blocking one is resolved.\n${findingsField.render(findings)}`,
      !isForOldTests && (await handoffs(stage, { design: false })),
      checks && !isForOldTests && `The engine ran the checks:\n${checks.text}`,
      checks && describeForReview(isForOldTests ? withoutBlindSpots(checks) : checks, diff),
      await departuresFromPlan(stage, state),
      await relevantNotes(stage),
      from === lastCommit(state) ? "No file has changed since the last review." : `${heading}.\n${diff}`,
    ];
  },
  async preload(stage): Promise<Sections> {
    const risks = await risksBehindReview(stage);
    return [!isOnlyOldTests(risks) && (await unchangedCallers(stage, reviewedCommit(stage.state), filesAtRisk(risks)))];
  },
  accept: (handoff) => orProblems(handoff, contradictions(handoff)),
});
