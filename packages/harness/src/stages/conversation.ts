import type { Outcome } from "@devflow/agent";
import { relativePath } from "@devflow/core/paths";
import type { Handoff } from "@devflow/handoff";
import { noteWritten, offBranchGuard } from "@devflow/workspace";
import { openFindings, outcomeIs } from "../state/history.js";
import { CLIMB, rungFor } from "../state/ladder.js";
import { joinSections } from "../state/sections.js";
import type { PastStage } from "../state/types.js";
import type { CreateRoleAgent } from "../tools/role-agent.js";
import { wholeChange } from "./acceptance.js";
import { runApprovedCommand } from "./approved-command.js";
import { changedFiles, replies, userWords } from "./briefing.js";
import { CommandEdits } from "./command-edits.js";
import { SAME, stageHandoffTool } from "./handoff-tool.js";
import { LeftOffNotes } from "./left-off.js";
import type { Role } from "./role.js";
import type { Stage } from "./stage.js";

/** As they are stored, which drops what is undefined. */
const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const CLIMBING = `If the task is beyond you, hand off with the outcome ${CLIMB} and what you found: a stronger model takes over.`;

/** The earlier goes at this stage that ended with a question, latest first. Their conversation goes on. */
function questionsAsked({ state, dispatch }: Stage): PastStage[] {
  const latestFirst = state.history.toReversed();
  const count = latestFirst.findIndex((record) => record.stage !== dispatch.stage || !outcomeIs(record, "question"));
  return latestFirst.slice(0, count);
}

/** Starts the role's conversation, or takes it up where it stopped. */
export async function converse(role: Role, stage: Stage, createAgent: CreateRoleAgent): Promise<Outcome> {
  const { code, dir, levers, state, dispatch, checker, report, seen, sharing, signal } = stage;
  const asked = questionsAsked(stage);
  const rung = rungFor(stage, dispatch.stage);
  let summary: string | undefined;
  const notes = new LeftOffNotes(stage);
  const edits = new CommandEdits(stage);
  const offBranch = role.abilities.includes("edit") ? await offBranchGuard(dir) : undefined;
  const { agent, openingSkills } = await createAgent({
    role: role.name,
    onEvent(event): void {
      // Taken from the call, as a handoff behind a failed edit never runs.
      const sent = event.type === "tool-call" && event.name === "handoff" && (event.input as Partial<Handoff>).summary;
      if (typeof sent === "string" && sent !== SAME) summary = sent;
      report(event);
    },
    signal: AbortSignal.any([signal, checker.brokenSignal]),
    stage: dispatch.stage,
    conversation: (asked.at(-1) ?? dispatch).id,
    prompt: joinSections([role.prompt, rung?.isLower && CLIMBING]),
    focus: await role.focus?.(stage),
    rung: rung?.index,
    seen,
    endsWith: "tool",
    retry: dispatch.failures > 0 || (role.name === "developer" && openFindings(state).length > 0),
    abilities: role.abilities,
    native: role.native,
    extraTools: [stageHandoffTool(role, stage, notes, () => summary)],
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
    async beforeWriting(effect): Promise<void> {
      if (effect === "command") notes.commandRan();
      await checker.beforeWriting(effect);
      if (effect === "command") await edits.beforeCommand();
    },
    wrapTool: (tool) => edits.showing(sharing?.wrapTool(tool) ?? tool),
    runChecks: () => checker.check(),
    carry: async () => [
      joinSections([...(await role.brief(stage)), checker.lastText && `Last check:\n${checker.lastText}`]),
      await changedFiles(stage),
    ],
  });
  const waiting = (work: () => Promise<Outcome>): Promise<Outcome> => sharing?.waiting(work) ?? work();
  if (agent.started) {
    checker.startBaseline();
    const outcome = await waiting(() => agent.resume());
    const awaitsAnswer = outcome.status === "finished" && isSame(outcome.value, asked[0]?.handoff);
    if (!awaitsAnswer) return outcome;
    const context = await runApprovedCommand(stage);
    return waiting(() => agent.send(replies(state).at(-1) || "Go on.", { context }));
  }
  const context = joinSections([
    ...(await role.brief(stage)),
    await runApprovedCommand(stage),
    role.abilities.includes("edit") && (await changedFiles(stage)),
    ...((levers && (await role.preload?.(stage))) || []),
    await openingSkills((await wholeChange(stage)).map(({ file }) => file)),
  ]);
  checker.startBaseline();
  return waiting(() => agent.send(userWords(state), { context }));
}
