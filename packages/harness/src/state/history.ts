// Questions about a run so far. Everything here is derived from the event log.
import { type Plan, planField, readField, type StageField, type Task } from "@devflow/handoff";
import type { LeftOff, Verdict } from "@devflow/workspace";
import { criteriaField, type Finding, findingsField } from "./fields.js";
import type { PastStage, State } from "./types.js";

const GROUP_TASKS = 5;
const GROUP_FILES = 10;

/** The commit that the run's first role found. */
export function startCommit({ input, history }: State): string {
  return history[0]?.facts?.commit ?? input.commit;
}

/** The commit that the run's change is measured from. */
export function baseCommit(state: State): string {
  const { reviewBase, unfinished, commit } = state.input;
  return reviewBase ?? (unfinished ? commit : startCommit(state));
}

export function lineageOf(state: State): [string, ...string[]] {
  return state.input.lineage ?? [baseCommit(state)];
}

/** The commit that the present stage started from. */
export function lastCommit({ input, history }: State): string {
  return history.findLast(({ facts }) => facts)?.facts?.commit ?? input.commit;
}

export function lastChecks({ history }: State): Verdict | undefined {
  return history.findLast(({ facts }) => facts?.checks)?.facts?.checks;
}

export function lastLeftOff({ history }: State): LeftOff[] {
  return history.findLast(({ facts }) => facts?.leftOff)?.facts?.leftOff ?? [];
}

export function latestField<Value>({ history }: State, field: StageField<Value>): Value | undefined {
  return readField(history.findLast(({ handoff }) => handoff?.fields?.[field.name] !== undefined)?.handoff, field);
}

export function planOf(state: State): Plan | undefined {
  return latestField(state, planField) ?? state.input.plan;
}

/** The plan's criteria, or those that the user confirmed if there is no plan yet. */
export function criteriaOf(state: State): string[] {
  const planned = planOf(state)?.criteria ?? [];
  return planned.length > 0 ? planned : (latestField(state, criteriaField) ?? []);
}

export const outcomeIs = (record: PastStage, ...outcomes: string[]): boolean =>
  outcomes.includes(record.handoff?.outcome ?? "");

export function lastReview({ history }: State): PastStage | undefined {
  return history.findLast((record) => record.role === "reviewer" && outcomeIs(record, "approved", "defects"));
}

/** Findings from the latest verdict of the Reviewer or the Test Engineer, if that verdict sent work back. */
export function openFindings({ history }: State): Finding[] {
  const verdict = history.findLast((record) => outcomeIs(record, "approved", "passed", "defects"));
  return verdict && outcomeIs(verdict, "defects") ? (readField(verdict.handoff, findingsField) ?? []) : [];
}

/** Splits a long plan, in order, into groups that each fit one short conversation. */
function groupTasks(tasks: Task[]): Task[][] {
  const groups: Task[][] = [];
  for (const task of tasks) {
    const group = groups.at(-1);
    const files = [...(group ?? []), task].reduce((sum, { files }) => sum + files.length, 0);
    if (group && group.length < GROUP_TASKS && files <= GROUP_FILES) group.push(task);
    else groups.push([task]);
  }
  return groups;
}

/** The Developer's tasks now and those after them. Both are empty once the whole plan has been handed over. */
export function pendingTasks(state: State): { now: Task[]; later: Task[] } {
  const handedOver = state.history.filter(
    (record) => record.role === "developer" && outcomeIs(record, "more", "done"),
  ).length;
  const [now = [], ...later] = groupTasks(planOf(state)?.tasks ?? []).slice(handedOver);
  return { now, later: later.flat() };
}
