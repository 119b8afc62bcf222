// The engine trusts no report: these compare a handoff with the real diff and the real checks.
import { type Handoff, readField } from "@devflow/handoff";
import { changesBetween, type FileChange, strayRepositories } from "@devflow/workspace";
import { findingsField } from "../state/fields.js";
import { baseCommit, startCommit } from "../state/history.js";
import type { Stage } from "./stage.js";

export function wholeChange({ dir, state }: Stage): Promise<FileChange[]> {
  return changesBetween(dir, baseCommit(state));
}

export async function problemsWithAnswer(stage: Stage): Promise<string[]> {
  const files = (await changesBetween(stage.dir, startCommit(stage.state))).map(({ file }) => file);
  return files.length > 0 ? [`"answered" means that nothing changes, but these did: ${files.join(", ")}.`] : [];
}

export async function failingChecks({ checker }: Stage): Promise<string[]> {
  const { status, text } = await checker.check();
  return status === "failed" ? [text] : [];
}

/** Checks come first, since they put back files that only a formatter touched. */
export async function problemsWithChange(stage: Stage): Promise<string[]> {
  const stray = await strayRepositories(stage.dir);
  if (stray.length > 0) return stray;
  const failing = await failingChecks(stage);
  if ((await wholeChange(stage)).length > 0) return failing;
  return ['No file has changed. Make the change, or use the outcome "answered" if none is needed.'];
}

/** A verdict must agree with its findings. */
export function contradictions(handoff: Handoff): string[] {
  const blocking = readField(handoff, findingsField)?.some((finding) => finding.blocking) ?? false;
  if (handoff.outcome === "defects") return blocking ? [] : ['"defects" needs at least one blocking finding.'];
  const passes = handoff.outcome === "approved" || handoff.outcome === "passed";
  return passes && blocking ? ['With a blocking finding, the outcome is "defects".'] : [];
}

export const orProblems = (handoff: Handoff, problems: string[]): Handoff | string[] =>
  problems.length > 0 ? problems : handoff;
