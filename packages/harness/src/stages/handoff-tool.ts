import type { AgentTool } from "@devflow/agent";
import { clipToTokens } from "@devflow/core/tokens";
import type { ToolResult } from "@devflow/core/tool";
import { createHandoff, type Handoff, handoffTool } from "@devflow/handoff";
import { commandField } from "../state/fields.js";
import { CLIMB, rungFor } from "../state/ladder.js";
import { problemsWithAnswer } from "./acceptance.js";
import { undoForbiddenChanges } from "./forbidden-changes.js";
import type { LeftOffNotes } from "./left-off.js";
import type { Role } from "./role.js";
import type { Stage } from "./stage.js";

const MAX_REFUSALS = 4;
/** A lower rung of the ladder gets this many tries at passing the checks. */
const MAX_FAILED_PROOFS = 2;
const FAILURE_TOKENS = 500;
export const SAME = "same";

/** A role's way out of its stage, which the engine judges. Too many refusals end the stage as blocked. */
export function stageHandoffTool(
  role: Role,
  stage: Stage,
  notes: LeftOffNotes,
  lastSummary: () => string | undefined,
): AgentTool {
  const { artifacts, checker, dispatch, options, plugins } = stage;
  const canAskForCommand = options.sandbox !== false && role.abilities.includes("shell");
  const canClimb = rungFor(stage, dispatch.stage)?.isLower;
  const added = plugins.stageFields.filter(({ roles }) => roles.includes(role.name)).map(({ field }) => field);
  const tool = handoffTool({
    artifacts,
    outcomes: [...role.outcomes, ...(canClimb ? [CLIMB] : [])],
    parts: role.parts,
    fields: [...role.fields, ...(canAskForCommand ? [commandField] : []), ...added],
    async accept(handoff): Promise<Handoff | string[]> {
      await (handoff.outcome === "answered" ? checker.cancelBaseline() : checker.waitForBaseline());
      const { problems: undone, leftOff } = await undoForbiddenChanges(role, stage);
      if (role.abilities.includes("edit") && handoff.outcome !== "answered")
        undone.push(...notes.beforeHandoff(leftOff));
      if (undone.length > 0) return undone;
      const problems = handoff.outcome === "answered" ? await problemsWithAnswer(stage) : [];
      return problems.length > 0 ? problems : (role.accept?.(handoff, stage) ?? handoff);
    },
  });
  let refusals = 0;
  let failedProofs = 0;
  return {
    ...tool,
    description: `${tool.description}${role.abilities.includes("edit") ? ` If you send it again, "${SAME}" repeats it.` : ""}`,
    repeatable: true,
    async handler(input, context): Promise<ToolResult> {
      const given = input as { summary: string };
      const summary = given.summary === SAME ? (lastSummary() ?? given.summary) : given.summary;
      const result = await tool.handler({ ...given, summary }, context);
      if (!result.isError || context.signal?.aborted) return result;
      if (canClimb && checker.latest?.status === "failed" && ++failedProofs >= MAX_FAILED_PROOFS) {
        const why = `It failed the checks twice. It said: ${summary}`;
        return { text: "Stopped.", finish: createHandoff({ outcome: CLIMB, summary: why }) };
      }
      if (++refusals < MAX_REFUSALS) return result;
      // The first line is an order to the model, and the user reads this.
      const problems = result.text.replace(/^Handoff refused.*\n/, "");
      const why = `The engine refused ${refusals} handoffs. ${clipToTokens(problems, FAILURE_TOKENS)}`;
      return { text: "Stopped.", finish: createHandoff({ outcome: "blocked", summary: why }) };
    },
  };
}
