import type { AgentEvent, Outcome } from "@devflow/agent";
import { relativePath } from "@devflow/core/paths";
import { createHandoff, handoffSchema } from "@devflow/handoff";
import { commitAll, offBranchGuard } from "@devflow/workspace";
import { createRoleAgent } from "../harness/role-agent.js";
import { joinSections } from "../harness/sections.js";
import { PROMPTS } from "../roles/prompts.js";
import { openFindings } from "../run/history.js";
import { titleOf } from "../run/title.js";
import type { Handler, RoleName } from "../run/types.js";
import { wholeChange } from "./acceptance.js";
import { runApprovedCommand } from "./approved-command.js";
import { changedFiles, userWords } from "./briefing.js";
import { Checker } from "./checker.js";
import { stageHandoffTool } from "./handoff-tool.js";
import type { RoleSpec, Run, Stage } from "./stage.js";
import { undoTrespasses } from "./trespass.js";

async function converse(role: RoleName, spec: RoleSpec, stage: Stage): Promise<Outcome> {
  const { bench, state, dispatch, checker, report, signal } = stage;
  const onEvent = (event: AgentEvent): void => {
    if (event.type === "tool-call" && event.name === "shell") checker.forget();
    report(event);
    if (event.type !== "response") return;
    const { requests, inputTokens, outputTokens, cost } = bench.ledger.totals();
    report({ type: "usage", requests, inputTokens, outputTokens, cost });
  };
  const offBranch = spec.abilities.includes("edit") ? await offBranchGuard(bench.dir) : undefined;
  const { agent, openingSkills } = await createRoleAgent(bench, {
    role,
    onEvent,
    signal,
    stage: dispatch.stage,
    conversation: dispatch.id,
    prompt: PROMPTS[role],
    endsWith: "tool",
    retry: dispatch.failures > 0 || (role === "developer" && openFindings(state).length > 0),
    abilities: spec.abilities,
    native: spec.native,
    extraTools: [stageHandoffTool(role, spec, stage)],
    guard(realPath): string | undefined {
      const file = relativePath(bench.map.root, realPath);
      return spec.forbids?.(file, stage) ?? offBranch?.(file);
    },
    async runChecks() {
      const { status, text } = await checker.check();
      return { passed: status !== "failed", text };
    },
    carry: async () => [
      joinSections([...(await spec.brief(stage)), checker.latest && `Last check:\n${checker.latest.text}`]),
      await changedFiles(stage),
    ],
  });
  if (agent.started) return agent.resume();
  const context = joinSections([
    ...(await spec.brief(stage)),
    await runApprovedCommand(stage),
    spec.abilities.includes("edit") && (await changedFiles(stage)),
    ...((bench.levers && (await spec.preload?.(stage))) || []),
    await openingSkills((await wholeChange(stage)).map(({ file }) => file)),
  ]);
  return agent.send(userWords(state), { context });
}

/** One conversation of one role, then a commit. Work is kept however the stage ends. */
export function modelStage(role: RoleName, spec: RoleSpec, run: Run): Handler {
  return async (job) => {
    const stage: Stage = { ...run, ...job, checker: new Checker(run, job) };
    const skipped = await spec.skip?.(stage);
    if (skipped) return { type: "finished", handoff: createHandoff({ outcome: "skipped", summary: skipped }) };

    const outcome = await converse(role, spec, stage);
    if (outcome.status === "stopped" && outcome.reason !== "protocol" && outcome.reason !== "limit") {
      const advice = outcome.reason === "budget" ? " Resume with a new --max-tokens or --max-cost." : "";
      return { type: "paused", reason: outcome.message + advice };
    }
    const handoff = outcome.status === "finished" ? handoffSchema.parse(outcome.value) : undefined;
    await undoTrespasses(spec, stage);
    if (handoff) await spec.carryOut?.(handoff, stage);
    const isWhole = handoff && !["blocked", "question", "escalate"].includes(handoff.outcome);
    const subject = isWhole
      ? (spec.commitMessage?.(stage) ?? titleOf(job.state.input.requirement))
      : `Keep unfinished work of the ${role}`;
    const commit = await commitAll(run.bench.dir, joinSections([subject, handoff?.summary]));
    const facts = { commit, checks: stage.checker.latest };
    if (handoff) return { type: "finished", handoff, facts };
    return {
      type: "failed",
      reason: outcome.status === "stopped" ? outcome.message : "The model never handed off.",
      facts,
    };
  };
}
