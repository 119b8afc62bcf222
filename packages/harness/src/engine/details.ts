import { planField, readField, renderHandoff } from "@devflow/handoff";
import { readRun } from "@devflow/workflow";
import { describeLeftOff } from "@devflow/workspace";
import { answerField, criteriaField, evidenceField, findingsField, notesField } from "../state/fields.js";
import type { RunFolders } from "../state/folders.js";
import { lastLeftOff, outcomeIs } from "../state/history.js";
import type { State } from "../state/types.js";
import { type RunView, viewRun } from "../state/view.js";
import { diffOf } from "./diff.js";
import { criteria, verification } from "./summary.js";

const FIELDS = [criteriaField, planField, findingsField, evidenceField, answerField, notesField];

/** A run's view, with what its summary says in prose, and its change. */
export interface RunDetails extends RunView {
  /** What the model says that it did, or its answer. */
  account: string[];
  criteria: string[];
  checks: string[];
  leftOff: string[];
  /** The work so far, or the change under review. Undefined if it is no longer kept. */
  diff: string | undefined;
  attempts: { stage: string; outcome: string; seconds: number; text: string }[];
}

export async function viewRunInDetail(folders: RunFolders): Promise<RunDetails> {
  const view = await viewRun(folders);
  const state: State = readRun(folders.dir);
  const isChange = view.kind === "change";
  return {
    ...view,
    account: state.history.flatMap((record) => {
      const { handoff, role } = record;
      const tells = ["solo", "developer"].includes(role) && outcomeIs(record, "done", "more", "grown");
      const concludes = outcomeIs(record, "answered") || (view.kind === "review" && role === "reviewer");
      return handoff && (tells || concludes) ? (readField(handoff, answerField) ?? handoff.summary) : [];
    }),
    criteria: criteria(state),
    checks: isChange ? verification(state) : [],
    leftOff: isChange ? lastLeftOff(state).map(describeLeftOff) : [],
    diff: await diffOf(folders, state),
    attempts: state.history.map(({ stage, handoff, failure = "", endedAt, startedAt = endedAt }) => ({
      stage,
      outcome: handoff?.outcome ?? "failed",
      seconds: (Date.parse(endedAt) - Date.parse(startedAt)) / 1000,
      text: handoff ? renderHandoff(handoff, FIELDS) : failure,
    })),
  };
}
