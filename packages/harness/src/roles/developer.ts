import path from "node:path";
import { type Handoff, readField, renderCriteria, renderTasks } from "@devflow/handoff";
import { changesBetween } from "@devflow/workspace";
import { problemsWithChange } from "../stages/acceptance.js";
import { explorations, handoffs, orientation, relevantNotes } from "../stages/briefing.js";
import { checkEvidence } from "../stages/evidence.js";
import { compareWithPlan } from "../stages/plan-boundary.js";
import { preloaded } from "../stages/preloads.js";
import { diffSection } from "../stages/review-material.js";
import { defineRole, type Judgement, type Role } from "../stages/role.js";
import type { Stage } from "../stages/stage.js";
import { answerField, evidenceField, findingsField, lessonField, sameBehaviourField } from "../state/fields.js";
import { baseCommit, criteriaOf, lastCommit, openFindings, outcomeIs, pendingTasks, planOf } from "../state/history.js";
import type { Sections } from "../state/sections.js";
import { titleOf } from "../state/title.js";
import { EDITING, HANDING_OFF, STUCK } from "../tools/shared-prompts.js";

const FINDING_MARGIN = 12;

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

/** A file outside the plan needs a reason, unless a finding sent the Developer there. */
async function problemsWithBoundary({ decisions = [] }: Handoff, { dir, state, config }: Stage): Promise<string[]> {
  if (openFindings(state).length > 0) return [];
  const changed = (await changesBetween(dir, lastCommit(state))).map(({ file }) => file);
  const unexplained = compareWithPlan(planOf(state), changed, config).outside.filter(
    (file) => !decisions.some((decision) => decision.includes(path.posix.basename(file))),
  );
  return unexplained.length > 0
    ? [`The plan does not cover ${unexplained.join(", ")}. Undo that, or name each file in decisions with the reason.`]
    : [];
}

export const developer: Role = defineRole({
  name: "developer",
  prompt: `You are the Developer. Carry out your tasks, or fix the findings sent back. ${EDITING} ${HANDING_OFF} Its \
summary goes into the pull request. Name any file that you change outside the plan in decisions, with the reason.
Outcomes: done; answered (no change needed; use answer); ${STUCK}`,
  skills: { "change-report/SKILL.md": REPORT_TEMPLATE },
  abilities: ["read", "explore", "edit", "shell", "report"],
  outcomes: ["done", "answered", "question", "blocked"],
  parts: ["decisions", "artifacts"],
  fields: [evidenceField, answerField, lessonField, sameBehaviourField],
  async brief(stage): Promise<Sections> {
    const { state } = stage;
    const { now, later } = pendingTasks(state);
    const isInHandoff = state.history
      .slice(-1)
      .some((record) => outcomeIs(record, "defects") && readField(record.handoff, findingsField));
    return [
      state.input.plan && (await orientation(stage)),
      await handoffs(stage),
      !isInHandoff && findingsField.render(openFindings(state)),
      now.length > 0 && `Your tasks:\n${renderTasks(now)}`,
      later.length > 0 && `Not yours; these come next, and checks need pass only after them:\n${renderTasks(later)}`,
      renderCriteria(criteriaOf(state)),
      await stage.checker.describe(),
      await relevantNotes(stage),
      await explorations(stage),
    ];
  },
  async preload(stage): Promise<Sections> {
    const findings = openFindings(stage.state).filter(({ blocking }) => blocking);
    const around = findings.flatMap(({ file, line }) =>
      line ? `${file}:${Math.max(1, line - FINDING_MARGIN)}-${line + FINDING_MARGIN}` : [],
    );
    const unplaced = findings.filter(({ line }) => !line).map(({ file }) => file);
    return [
      unplaced.length > 0 && (await diffSection(stage, baseCommit(stage.state), { only: unplaced })),
      await preloaded(stage, [...around, ...pendingTasks(stage.state).now.flatMap(({ files }) => files)]),
    ];
  },
  async accept(handoff, stage): Promise<Judgement> {
    if (handoff.outcome !== "done" && handoff.outcome !== "answered") return handoff;
    const outside = await problemsWithBoundary(handoff, stage);
    // One group of tasks that needs no change says nothing of the next.
    if (pendingTasks(stage.state).later.length > 0)
      return outside.length > 0 ? outside : { ...handoff, outcome: "more" };
    if (handoff.outcome === "answered") return handoff;
    const problems = [...(await problemsWithChange(stage, handoff)), ...outside];
    // False evidence is struck out, which brings in the Tester. That is cheaper than arguing.
    return problems.length > 0 ? problems : (await checkEvidence(handoff, stage)).handoff;
  },
  commitMessage: ({ state }) => {
    const defect = openFindings(state).find(({ blocking }) => blocking);
    return titleOf(defect ? `Fix ${defect.file.split("/").at(-1)}: ${defect.problem}` : state.input.requirement);
  },
});
