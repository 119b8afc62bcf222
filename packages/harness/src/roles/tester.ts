import { isTestPath } from "@devflow/core/test-files";
import { readField, renderList } from "@devflow/handoff";
import { hasInlineTests, withoutInlineTests } from "@devflow/workspace";
import { contradictions, orProblems } from "../stages/acceptance.js";
import { criteriaWithEvidence, handoffs, relevantNotes } from "../stages/briefing.js";
import { judgeEvidence } from "../stages/evidence.js";
import { testsNearChange } from "../stages/nearby-tests.js";
import { diffSection } from "../stages/review-material.js";
import type { Judgement } from "../stages/role.js";
import { defineRole, type Role } from "../stages/role.js";
import type { Stage } from "../stages/stage.js";
import { evidenceField, findingsField, lessonField, NO_EVIDENCE } from "../state/fields.js";
import { baseCommit, criteriaOf, lastChecks, latestField, planOf } from "../state/history.js";
import type { Sections } from "../state/sections.js";
import { HANDING_OFF, STUCK } from "../tools/shared-prompts.js";

/** The Tester comes only for what lacks proof, and only if a test could give it. */
function whyNotNeeded({ state }: Stage): string | undefined {
  if (state.gates.includes("test")) return undefined;
  const proof = lastChecks(state)?.proof;
  if (!planOf(state))
    return proof?.level === "unverified" && (proof.lacksTest || proof.mendable.length > 0)
      ? undefined
      : "No further test would add to the proof.";
  const evidence = latestField(state, evidenceField) ?? [];
  const isCovered = evidence.length >= criteriaOf(state).length && !evidence.includes(NO_EVIDENCE);
  return proof?.level === "proven" && isCovered ? "Every criterion has its evidence." : undefined;
}

/** A skill that enters only once the checks pass, so no earlier round pays for it. */
const REPORT_TEMPLATE = `---
name: test-report
description: Template for the Test Engineer's report.
metadata:
  devflow-role: tester
  devflow-event: checks-passed
---
When every criterion is covered, hand off. If any could not be tested, write artifact test-report.md in the same response:

## Not covered, and why
## How to check it by hand
`;

export const tester: Role = defineRole({
  name: "tester",
  prompt: `You are the Test Engineer. Write the tests that the acceptance criteria still lack, in the project's style and \
where its checks will run them. You can change only tests. The criteria decide, not what the code happens to do. \
${HANDING_OFF}
Outcomes: passed (with evidence); defects (the code is wrong: keep the failing test and give findings); ${STUCK}`,
  skills: { "test-report/SKILL.md": REPORT_TEMPLATE },
  abilities: ["read", "edit", "shell", "report"],
  outcomes: ["passed", "defects", "question", "blocked"],
  fields: [evidenceField, findingsField, lessonField],
  parts: ["artifacts"],
  native: true,
  skip: whyNotNeeded,
  forbids: (file, { config }) =>
    isTestPath(file, config) || hasInlineTests(file)
      ? undefined
      : "The Test Engineer changes only tests. Report a fault in the code as a finding.",
  fixedPartOf: (file, { config }) =>
    hasInlineTests(file) && !isTestPath(file, config) ? withoutInlineTests : undefined,
  async brief(stage): Promise<Sections> {
    const { state } = stage;
    const before = state.history.findLast(({ role }) => role === "tester");
    return [
      criteriaWithEvidence(state) || "There are no written criteria: take them from the requirement.",
      before?.handoff &&
        `Your earlier verdict (${before.handoff.outcome}), whose tests are in place: ${before.handoff.summary}`,
      await handoffs(stage, { design: false }),
      await stage.checker.describe(),
      renderList("Tests near the change", await testsNearChange(stage)),
      await relevantNotes(stage),
    ];
  },
  preload: async (stage) => [`The change.\n${await diffSection(stage, baseCommit(stage.state))}`],
  async accept(handoff, stage): Promise<Judgement> {
    const problems = contradictions(handoff);
    if (handoff.outcome !== "passed" || problems.length > 0) return orProblems(handoff, problems);
    const [wanted, given] = [criteriaOf(stage.state).length, readField(handoff, evidenceField)?.length ?? 0];
    if (wanted === 0 ? given === 0 : given !== wanted)
      return [`Give one evidence entry for each criterion${wanted ? ` (${wanted})` : ""}, in order.`];
    return judgeEvidence(handoff, stage);
  },
  commitMessage: () => "Test the acceptance criteria",
});
