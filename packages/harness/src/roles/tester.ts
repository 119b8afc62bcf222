import { isTestPath } from "@devflow/core/test-files";
import { readField, renderCriteria, renderList } from "@devflow/handoff";
import { hasInlineTests, withoutInlineTests } from "@devflow/workspace";
import { contradictions, orProblems } from "../stages/acceptance.js";
import { checkCommands, handoffs, preloaded, relevantNotes } from "../stages/briefing.js";
import { judgeEvidence } from "../stages/evidence.js";
import { testsNearChange } from "../stages/nearby-tests.js";
import { diffSection } from "../stages/review-material.js";
import type { Judgement } from "../stages/role.js";
import { defineRole, type Role } from "../stages/role.js";
import { evidenceField, findingsField, lessonField } from "../state/fields.js";
import { baseCommit, criteriaOf } from "../state/history.js";
import type { Sections } from "../state/sections.js";
import { ROUNDS, STUCK } from "../tools/shared-prompts.js";

const PRELOADED_TESTS = 2;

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
  prompt: `You are the Test Engineer. Write the unit and end-to-end tests that the acceptance criteria still lack, in the \
project's style and where its checks will run them. You can change only tests. The criteria decide, not what the code \
happens to do or earlier stages accepted. ${ROUNDS}
Write all tests in one response, and run them in the same one (check: true on replace_batch, or shell).
End with handoff, which runs the checks. Outcomes: passed (with evidence); defects (the code is wrong: keep the failing \
test and give findings); ${STUCK}`,
  skills: { "test-report/SKILL.md": REPORT_TEMPLATE },
  abilities: ["read", "edit", "shell", "report"],
  outcomes: ["passed", "defects", "question", "blocked"],
  fields: [evidenceField, findingsField, lessonField],
  native: true,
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
      renderCriteria(criteriaOf(state)) || "There are no written criteria: take them from the requirement.",
      before?.handoff &&
        `Your earlier verdict (${before.handoff.outcome}), whose tests are in place: ${before.handoff.summary}`,
      await handoffs(stage, { design: false }),
      await checkCommands(stage),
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
    return judgeEvidence(handoff, stage);
  },
  commitMessage: () => "Test the acceptance criteria",
});
