// The roles that change the code.
import { readField, renderCriteria, renderTasks } from "@devflow/handoff";
import { diffBetween, isTestPath, snapshot, weakenedTests } from "@devflow/workspace";
import type { Sections } from "../harness/sections.js";
import { baseCommit, criteriaOf, openFindings, outcomeIs, pendingTasks } from "../run/history.js";
import { titleOf } from "../run/title.js";
import { orProblems, unlessWorkingChange, wholeChange } from "../stages/acceptance.js";
import {
  checkCommands,
  explorations,
  handoffs,
  namedRegions,
  orientation,
  preloaded,
  relevantNotes,
} from "../stages/briefing.js";
import { diffSection } from "../stages/review-material.js";
import { SMALL_FILES } from "../stages/size.js";
import type { Judgement, RoleSpec, Stage } from "../stages/stage.js";
import { answerField, findingsField, lessonField } from "./fields.js";

const SMALL_LINES = 300;
const FINDING_MARGIN = 20;

/** Work that proved large, touched the tests' strength or was sent back in an earlier run is not Solo's to accept. */
async function needsReview(stage: Stage): Promise<boolean> {
  const { bench, state, checker } = stage;
  const source = (await wholeChange(stage)).filter(
    ({ file }) => !isTestPath(file, bench.config) && !/\.(md|txt)$/i.test(file),
  );
  const lines = source.reduce((sum, { added, removed }) => sum + added + removed, 0);
  const isLarge = state.input.size !== "small" && (source.length > SMALL_FILES || lines > SMALL_LINES);
  const weakened = weakenedTests(
    await diffBetween(bench.dir, baseCommit(state), await snapshot(bench.dir)),
    bench.config,
  );
  return Boolean(
    isLarge || weakened.length || checker.latest?.changedChecks.length || state.input.unfinished?.isDisputed,
  );
}

export const solo: RoleSpec = {
  abilities: ["read", "explore", "edit", "shell"],
  outcomes: ["done", "answered", "escalate", "question", "blocked"],
  fields: [answerField],
  brief: async (stage) => [
    stage.state.input.size === "small" && "The user chose to have this done alone: escalate only if you cannot do it.",
    await orientation(stage),
    checkCommands(stage),
    await relevantNotes(stage),
    await handoffs(stage),
  ],
  preload: async (stage) => [await namedRegions(stage)],
  async accept(handoff, stage): Promise<Judgement> {
    if (handoff.outcome !== "done") return handoff;
    const problems = await unlessWorkingChange(stage);
    if (problems.length > 0) return problems;
    return (await needsReview(stage)) ? { ...handoff, outcome: "grown" } : handoff;
  },
};

export const developer: RoleSpec = {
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
      checkCommands(stage),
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
    return orProblems(handoff, await unlessWorkingChange(stage));
  },
  commitMessage: ({ state }) =>
    openFindings(state).length > 0 ? "Fix the defects found" : titleOf(state.input.requirement),
};
