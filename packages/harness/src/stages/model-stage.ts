import { SeenLines } from "@devflow/code-map";
import { createHandoff, handoffSchema } from "@devflow/handoff";
import { commitAll } from "@devflow/workspace";
import { CLIMB, rungFor } from "../state/ladder.js";
import { joinSections } from "../state/sections.js";
import { titleOf } from "../state/title.js";
import type { Handler } from "../state/types.js";
import type { CreateRoleAgent } from "../tools/role-agent.js";
import { Checker } from "./checker.js";
import { handUp, whyClimb } from "./climb.js";
import { converse } from "./conversation.js";
import { undoForbiddenChanges } from "./forbidden-changes.js";
import type { Role } from "./role.js";
import type { Run, Stage } from "./stage.js";

const UNFINISHED = ["blocked", "question", "escalate", CLIMB];

/** One conversation of one role, then a commit. Work is kept however the stage ends. */
export function modelStage(role: Role, run: Run, createAgent: CreateRoleAgent): Handler {
  return async (job) => {
    const { state, dispatch } = job;
    const stage: Stage = { ...run, ...job, checker: new Checker(run, job), seen: new SeenLines() };
    const skipped = state.workflow.stages[dispatch.stage]?.on.skipped && (await role.skip?.(stage));
    if (skipped) return { type: "finished", handoff: createHandoff({ outcome: "skipped", summary: skipped }) };

    const outcome = await converse(role, stage, createAgent).finally(async () => {
      await stage.checker.cancelBaseline();
      stage.checker.brokenSignal.throwIfAborted();
    });
    const rung = rungFor(stage, dispatch.stage);
    const modelsFaults = ["protocol", "limit", ...(rung?.isLower ? ["no-progress"] : [])];
    if (outcome.status === "stopped" && !modelsFaults.includes(outcome.reason)) {
      const advice = outcome.reason === "budget" ? " Resume with a new --max-tokens or --max-cost." : "";
      return { type: "paused", reason: outcome.message + advice };
    }
    const reason = outcome.status === "stopped" ? outcome.message : "The model never handed off.";
    const own = outcome.status === "finished" ? handoffSchema.parse(outcome.value) : undefined;
    const why = rung?.isLower ? whyClimb(own ?? reason, stage) : undefined;
    const handoff = why === undefined ? own : await handUp(stage, why);

    const { leftOff } = await undoForbiddenChanges(role, stage);
    if (handoff) await role.carryOut?.(handoff, stage);
    const subject =
      handoff && !UNFINISHED.includes(handoff.outcome)
        ? (role.commitMessage?.(stage) ?? titleOf(state.input.requirement))
        : `Keep unfinished work of the ${role.name}`;
    const commit = await commitAll(run.dir, joinSections([subject, own?.summary]));
    const facts = { commit, leftOff, checks: stage.checker.latest, rung: rung?.name };
    return handoff ? { type: "finished", handoff, facts } : { type: "failed", reason, facts };
  };
}
