import type { AgentTool } from "@devflow/agent";
import { clipToTokens } from "@devflow/core/tokens";
import type { ToolResult } from "@devflow/core/tool";
import { createHandoff, type Handoff, handoffTool } from "@devflow/handoff";
import { commandField } from "../state/fields.js";
import { problemsWithAnswer } from "./acceptance.js";
import { undoForbiddenChanges } from "./forbidden-changes.js";
import type { LeftOffNotes } from "./left-off.js";
import type { Role } from "./role.js";
import type { Stage } from "./stage.js";

const MAX_REFUSALS = 4;
const FAILURE_TOKENS = 500;

/** A role's way out of its stage, which the engine judges. Too many refusals end the stage as blocked. */
export function stageHandoffTool(role: Role, stage: Stage, notes: LeftOffNotes, canAskForCommand: boolean): AgentTool {
  const { artifacts, plugins } = stage;
  const added = plugins.stageFields.filter(({ roles }) => roles.includes(role.name)).map(({ field }) => field);
  const tool = handoffTool({
    artifacts,
    outcomes: role.outcomes,
    parts: role.parts,
    fields: [...role.fields, ...(canAskForCommand ? [commandField] : []), ...added],
    async accept(handoff): Promise<Handoff | string[]> {
      await (handoff.outcome === "answered" ? stage.checker.cancelBaseline() : stage.checker.waitForBaseline());
      const { problems: undone, leftOff } = await undoForbiddenChanges(role, stage);
      if (role.abilities.includes("edit") && handoff.outcome !== "answered")
        undone.push(...notes.beforeHandoff(leftOff));
      if (undone.length > 0) return undone;
      const problems = handoff.outcome === "answered" ? await problemsWithAnswer(stage) : [];
      return problems.length > 0 ? problems : (role.accept?.(handoff, stage) ?? handoff);
    },
  });
  let refusals = 0;
  return {
    ...tool,
    repeatable: true,
    async handler(input, context): Promise<ToolResult> {
      const result = await tool.handler(input, context);
      if (!result.isError || context.signal?.aborted || ++refusals < MAX_REFUSALS) return result;
      const summary = `The engine refused ${refusals} handoffs. ${clipToTokens(result.text, FAILURE_TOKENS)}`;
      return { text: "Stopped.", finish: createHandoff({ outcome: "blocked", summary }) };
    },
  };
}
