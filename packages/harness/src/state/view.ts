import path from "node:path";
import { readTextIfPresent } from "@devflow/core/files";
import { readEntries, sumEntries } from "@devflow/ledger/entries";
import type { Totals } from "@devflow/ledger/ledger";
import { RunStore, readRun } from "@devflow/workflow";
import { deliveryOf } from "./delivery.js";
import { type FindingView, findingsOf } from "./findings.js";
import type { RunFolders } from "./folders.js";
import { proofOf } from "./proof.js";
import { describeQuestion } from "./question.js";
import { entriesOf } from "./spending.js";
import type { RunProof, State } from "./types.js";

export type UsageView = Omit<Totals, "usage" | "cost"> & { cost: number | null };

/** A run as `--json` prints it. */
export interface RunView {
  id: string;
  status: State["status"];
  kind: "change" | "answer" | "review";
  /** Its replies came from a script, as the demo's do, and not from a model. */
  scripted: boolean;
  /** How much the checks prove. Null until the run has ended, and for an answer or a review. */
  proof: RunProof["level"] | null;
  proofReason?: string;
  requirement: string;
  startedAt: string;
  branch: string | null;
  /** It works in the user's own folder, and has no branch. */
  inPlace?: boolean;
  /** Why it is paused or has failed. */
  reason?: string;
  /** What `approve` or `reject` would answer. */
  question?: string;
  summary?: string;
  findings: FindingView[];
  /** `outcome` is null for a stage that has not ended. */
  stages: ({ stage: string; role: string; outcome: string | null } & UsageView)[];
  usage: UsageView;
}

export function usageView({ usage: _, cost, ...counts }: Totals): UsageView {
  return { ...counts, cost: cost ?? null };
}

export async function viewRun(folders: RunFolders): Promise<RunView> {
  const seen: State = readRun(folders.dir);
  const isIdle = seen.status === "running" && !(await new RunStore(folders.dir).isClaimed());
  // Read afresh, or a run that has just ended and let go of its claim would pass for a killed one.
  const state: State = isIdle ? readRun(folders.dir) : seen;
  const entries = readEntries(path.join(folders.dir, "usage.jsonl"));
  const dispatches = [
    ...state.history,
    ...(state.current?.startedAt ? [{ ...state.current, handoff: undefined }] : []),
  ];
  const wasKilled = isIdle && state.status === "running";
  const proof = proofOf(state);
  return {
    id: folders.id,
    status: wasKilled ? "paused" : state.status,
    kind: state.input.reviewBase ? "review" : state.status === "answered" ? "answer" : "change",
    scripted: entries.some(({ model }) => model.startsWith("replay/")),
    proof: proof?.level ?? null,
    proofReason: proof?.reason,
    requirement: state.input.requirement,
    startedAt: state.startedAt,
    branch: deliveryOf(folders, state)?.branch ?? null,
    inPlace: state.input.inPlace,
    reason: wasKilled ? "No process is working on it." : state.reason,
    question: describeQuestion(state),
    summary: await readTextIfPresent(folders.summary),
    findings: findingsOf(state),
    stages: dispatches.map(({ id, stage, role, handoff }) => ({
      stage,
      role,
      outcome: handoff?.outcome ?? (id === state.current?.id ? null : "failed"),
      ...usageView(sumEntries(entriesOf(id, state, entries))),
    })),
    usage: usageView(sumEntries(entries)),
  };
}
