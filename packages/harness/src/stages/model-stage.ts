import type { Outcome } from "@devflow/agent";
import { relativePath } from "@devflow/core/paths";
import { createHandoff, handoffSchema } from "@devflow/handoff";
import { commitAll, noteWritten, offBranchGuard } from "@devflow/workspace";
import { openFindings } from "../state/history.js";
import { joinSections } from "../state/sections.js";
import { titleOf } from "../state/title.js";
import type { Handler } from "../state/types.js";
import type { CreateRoleAgent } from "../tools/role-agent.js";
import { wholeChange } from "./acceptance.js";
import { runApprovedCommand } from "./approved-command.js";
import { changedFiles, userWords } from "./briefing.js";
import { Checker } from "./checker.js";
import { undoForbiddenChanges } from "./forbidden-changes.js";
import { stageHandoffTool } from "./handoff-tool.js";
import { LeftOffNotes } from "./left-off.js";
import type { Role } from "./role.js";
import type { Run, Stage } from "./stage.js";

async function converse(role: Role, stage: Stage, createAgent: CreateRoleAgent): Promise<Outcome> {
  const { code, dir, levers, state, dispatch, checker, report, signal } = stage;
  const notes = new LeftOffNotes(stage);
  const offBranch = role.abilities.includes("edit") ? await offBranchGuard(dir) : undefined;
  const { agent, openingSkills } = await createAgent({
    role: role.name,
    onEvent: report,
    signal: AbortSignal.any([signal, checker.brokenSignal]),
    stage: dispatch.stage,
    conversation: dispatch.id,
    prompt: role.prompt,
    endsWith: "tool",
    retry: dispatch.failures > 0 || (role.name === "developer" && openFindings(state).length > 0),
    abilities: role.abilities,
    native: role.native,
    extraTools: [
      stageHandoffTool(role, stage, notes, stage.options.sandbox !== false && role.abilities.includes("shell")),
    ],
    guard(realPath): string | undefined {
      const file = relativePath(code.map.root, realPath);
      return role.forbids?.(file, stage) ?? offBranch?.(file);
    },
    onWritten: (realPaths) =>
      noteWritten(
        dir,
        realPaths.map((realPath) => relativePath(code.map.root, realPath)),
      ),
    afterRound: role.abilities.includes("edit") ? () => notes.afterRound() : undefined,
    beforeWriting(effect): Promise<void> {
      if (effect === "command") notes.commandRan();
      return checker.beforeWriting(effect);
    },
    runChecks: () => checker.check(),
    carry: async () => [
      joinSections([...(await role.brief(stage)), checker.lastText && `Last check:\n${checker.lastText}`]),
      await changedFiles(stage),
    ],
  });
  if (agent.started) {
    checker.startBaseline();
    return agent.resume();
  }
  const context = joinSections([
    ...(await role.brief(stage)),
    await runApprovedCommand(stage),
    role.abilities.includes("edit") && (await changedFiles(stage)),
    ...((levers && (await role.preload?.(stage))) || []),
    await openingSkills((await wholeChange(stage)).map(({ file }) => file)),
  ]);
  checker.startBaseline();
  return agent.send(userWords(state), { context });
}

/** One conversation of one role, then a commit. Work is kept however the stage ends. */
export function modelStage(role: Role, run: Run, createAgent: CreateRoleAgent): Handler {
  return async (job) => {
    const stage: Stage = { ...run, ...job, checker: new Checker(run, job) };
    const skipped = await role.skip?.(stage);
    if (skipped) return { type: "finished", handoff: createHandoff({ outcome: "skipped", summary: skipped }) };

    const outcome = await converse(role, stage, createAgent).finally(async () => {
      await stage.checker.cancelBaseline();
      stage.checker.brokenSignal.throwIfAborted();
    });
    if (outcome.status === "stopped" && outcome.reason !== "protocol" && outcome.reason !== "limit") {
      const advice = outcome.reason === "budget" ? " Resume with a new --max-tokens or --max-cost." : "";
      return { type: "paused", reason: outcome.message + advice };
    }
    const handoff = outcome.status === "finished" ? handoffSchema.parse(outcome.value) : undefined;
    const { leftOff } = await undoForbiddenChanges(role, stage);
    if (handoff) await role.carryOut?.(handoff, stage);
    const isWhole = handoff && !["blocked", "question", "escalate"].includes(handoff.outcome);
    const subject = isWhole
      ? (role.commitMessage?.(stage) ?? titleOf(job.state.input.requirement))
      : `Keep unfinished work of the ${role.name}`;
    const commit = await commitAll(run.dir, joinSections([subject, handoff?.summary]));
    const facts = { commit, leftOff, checks: stage.checker.latest };
    if (handoff) return { type: "finished", handoff, facts };
    return {
      type: "failed",
      reason: outcome.status === "stopped" ? outcome.message : "The model never handed off.",
      facts,
    };
  };
}
