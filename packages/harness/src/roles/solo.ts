import { isTestPath } from "@devflow/core/test-files";
import { needsReview as editsTests } from "@devflow/workspace";
import { problemsWithChange, wholeChange } from "../stages/acceptance.js";
import { checkCommands, handoffs, namedRegions, orientation, relevantNotes } from "../stages/briefing.js";
import type { Judgement } from "../stages/role.js";
import { defineRole, type Role } from "../stages/role.js";
import { SMALL_FILES } from "../stages/size.js";
import type { Stage } from "../stages/stage.js";
import { answerField, sameBehaviourField } from "../state/fields.js";
import { EDITING, ROUNDS, STUCK } from "../tools/shared-prompts.js";

const SMALL_LINES = 300;

/** Work that proved large, touched the tests' strength or was sent back in an earlier run is not Solo's to accept. */
async function needsReview(stage: Stage): Promise<boolean> {
  const { config, state, checker } = stage;
  const source = (await wholeChange(stage)).filter(
    ({ file }) => !isTestPath(file, config) && !/\.(md|txt)$/i.test(file),
  );
  const lines = source.reduce((sum, { added, removed }) => sum + added + removed, 0);
  const isLarge = state.input.size !== "small" && (source.length > SMALL_FILES || lines > SMALL_LINES);
  return Boolean(isLarge || editsTests(checker.latest) || state.input.unfinished?.isDisputed);
}

export const solo: Role = defineRole({
  name: "solo",
  prompt: `You carry out a small requirement alone, tests included. ${ROUNDS}
${EDITING}
End with handoff, which runs the checks. Outcomes: done; answered (no change was needed; use answer); escalate (it needs \
design, over 3 source files, or a changed interface or dependency; your edits are kept); ${STUCK}`,
  abilities: ["read", "explore", "edit", "shell"],
  outcomes: ["done", "answered", "escalate", "question", "blocked"],
  fields: [answerField, sameBehaviourField],
  brief: async (stage) => [
    stage.state.input.size === "small" && "The user chose to have this done alone: escalate only if you cannot do it.",
    await orientation(stage),
    await checkCommands(stage),
    await relevantNotes(stage),
    await handoffs(stage),
  ],
  preload: async (stage) => [await namedRegions(stage)],
  async accept(handoff, stage): Promise<Judgement> {
    if (handoff.outcome !== "done") return handoff;
    const problems = await problemsWithChange(stage, handoff);
    if (problems.length > 0) return problems;
    return (await needsReview(stage)) ? { ...handoff, outcome: "grown" } : handoff;
  },
});
