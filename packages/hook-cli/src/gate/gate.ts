import { DENIAL_TEXT, decideEdit, type GateVerdict, NUDGE_TEXT } from "../gate-policy.js";
import type { Job } from "../job.js";
import { readHookSettings } from "../settings.js";
import type { Decision, Round } from "../types.js";
import { followsRefusal, forgetRefusal } from "./refusal.js";
import { RunLog } from "./run-log.js";

/** After this many denials and no `replace_batch`, the agent is taken to lack it, whatever the host says. */
const MAX_UNHEEDED = 3;
const FOLLOWER_TEXT = "Not run, because an edit before it was not applied. Send it again after the replace_batch call.";

export async function gateEdit(job: Job<"edit">): Promise<Decision | undefined> {
  const { event, host, payload } = job;
  const { gate } = await readHookSettings(event.dir);
  if (gate.mode === "off") return undefined;
  const rounds = host.rounds?.(payload);
  const log = new RunLog(event, rounds, event);
  const wanted = log.verdict ?? (await ifPossible(decideEdit(log.run, gate), job, log, rounds?.at(-1)));
  return log.settle(wanted, event) === "deny" ? { kind: "deny", text: DENIAL_TEXT } : undefined;
}

/** Softens the verdict where `replace_batch` is no way out, or where a denial would leave the round half done. */
async function ifPossible(verdict: GateVerdict, job: Job<"edit">, log: RunLog, round?: Round): Promise<GateVerdict> {
  if (verdict === "allow" || log.isDamaged || log.unheeded >= MAX_UNHEEDED) return "allow";
  if (round?.calls.some(({ kind }) => kind === "change")) return "allow";
  const { batchAccess } = await import("./batch-access.js");
  const access = await batchAccess(job, [job.event.file, ...(round?.calls.flatMap(({ file }) => file ?? []) ?? [])]);
  if (access === "none") return "allow";
  // Forcing the tool would add a prompt where the user's own edits might have none.
  return access === "prompted" && verdict === "deny" ? "allow" : verdict;
}

/** A write or command shares the fate of the edits in its round, so that none of them happens without the others. */
export function gateChange({ event, host, payload }: Job<"change">): Decision | undefined {
  if (followsRefusal(event)) return { kind: "deny", text: FOLLOWER_TEXT };
  const log = new RunLog(event, host.rounds?.(payload), event);
  return log.seesRounds && log.settle("allow", event) === "deny" ? { kind: "deny", text: FOLLOWER_TEXT } : undefined;
}

export function endRound({ event, host, payload }: Job<"round-end">): Decision | undefined {
  forgetRefusal(event);
  const log = new RunLog(event, host.rounds?.(payload));
  const nudges = event.editsOnly && log.verdict === "nudge";
  log.endRound(event.editsOnly);
  return nudges ? { kind: "context", text: NUDGE_TEXT } : undefined;
}
