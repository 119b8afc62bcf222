import { readField, renderCriteria, renderTasks } from "@devflow/handoff";
import { orProblems, problemsWithChange } from "../stages/acceptance.js";
import { checkCommands, explorations, handoffs, orientation, preloaded, relevantNotes } from "../stages/briefing.js";
import { diffSection } from "../stages/review-material.js";
import type { Judgement } from "../stages/role.js";
import { defineRole, type Role } from "../stages/role.js";
import { answerField, findingsField, lessonField } from "../state/fields.js";
import { baseCommit, criteriaOf, openFindings, outcomeIs, pendingTasks } from "../state/history.js";
import type { Sections } from "../state/sections.js";
import { titleOf } from "../state/title.js";
import { EDITING, ROUNDS, STUCK } from "../tools/shared-prompts.js";

const FINDING_MARGIN = 20;

/** A skill that enters only once the checks pass, so no earlier round pays for it. */
const REPORT_TEMPLATE = `---
name: change-report
description: Templates for the Developer's change report and API notes.
metadata:
  devflow-role: developer
  devflow-event: checks-passed
---
When your tasks are done, hand off. If there is more to tell than fits the handoff, write artifact change-report.md in the same response:

## Behaviour: before and after
## Departures from the plan, and why
## Upgrade steps and risks

If an HTTP interface changed, also write artifact api.md, with for each endpoint:

## METHOD /path
Request: parameters, body, who may call it. Responses: each status with an example body.
`;

export const developer: Role = defineRole({
  name: "developer",
  prompt: `You are the Developer. Carry out your tasks, or fix the findings sent back. A Test Engineer adds new tests later. \
${ROUNDS}
${EDITING}
End with handoff, which runs the checks. Its summary goes into the pull request, so say only what changed; explain any \
departure from the plan in decisions. Outcomes: done; answered (no change was needed; use answer); ${STUCK}`,
  skills: { "change-report/SKILL.md": REPORT_TEMPLATE },
  abilities: ["read", "explore", "edit", "shell", "report"],
  outcomes: ["done", "answered", "question", "blocked"],
  fields: [answerField, lessonField],
  async brief(stage): Promise<Sections> {
    const { state } = stage;
    const { now, later } = pendingTasks(state);
    const findings = openFindings(state);
    const isInHandoff = state.history
      .slice(-1)
      .some((record) => outcomeIs(record, "defects") && readField(record.handoff, findingsField));
    return [
      state.input.plan && (await orientation(stage)),
      await handoffs(stage),
      !isInHandoff && findingsField.render(findings),
      now.length > 0 && `Your tasks:\n${renderTasks(now)}`,
      later.length > 0 && `Not yours; these come next, and checks need pass only after them:\n${renderTasks(later)}`,
      renderCriteria(criteriaOf(state)),
      await checkCommands(stage),
      await relevantNotes(stage),
      await explorations(stage),
    ];
  },
  async preload(stage): Promise<Sections> {
    const found = openFindings(stage.state).map(({ file, line }) =>
      line ? `${file}:${Math.max(1, line - FINDING_MARGIN)}-${line + FINDING_MARGIN}` : file,
    );
    return [
      found.length > 0 && `The change so far.\n${await diffSection(stage, baseCommit(stage.state))}`,
      await preloaded(stage, [...found, ...pendingTasks(stage.state).now.flatMap(({ files }) => files)]),
    ];
  },
  async accept(handoff, stage): Promise<Judgement> {
    // One group of tasks that needs no change says nothing of the next.
    const endsGroup = handoff.outcome === "done" || handoff.outcome === "answered";
    if (endsGroup && pendingTasks(stage.state).later.length > 0) return { ...handoff, outcome: "more" };
    if (handoff.outcome !== "done") return handoff;
    return orProblems(handoff, await problemsWithChange(stage));
  },
  commitMessage: ({ state }) =>
    openFindings(state).length > 0 ? "Fix the defects found" : titleOf(state.input.requirement),
});
