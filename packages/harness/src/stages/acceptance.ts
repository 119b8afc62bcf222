// The engine trusts no report: these compare a handoff with the real diff and the real checks.
import { type Handoff, readField } from "@devflow/handoff";
import { changesBetween, type FileChange, strayRepositories } from "@devflow/workspace";
import { findingsField, sameBehaviourField } from "../state/fields.js";
import { baseCommit, startCommit } from "../state/history.js";
import { proveFormatted } from "./formatting.js";
import type { Stage } from "./stage.js";

export function wholeChange({ dir, state }: Stage): Promise<FileChange[]> {
  return changesBetween(dir, baseCommit(state));
}

export async function problemsWithAnswer(stage: Stage): Promise<string[]> {
  const files = (await changesBetween(stage.dir, startCommit(stage.state))).map(({ file }) => file);
  return files.length > 0 ? [`"answered" means that nothing changes, but these did: ${files.join(", ")}.`] : [];
}

/**
 * Checks come first, since they put back files that only a formatter touched. With the `handoff` of a role that
 * writes its own tests, that role is asked once for what would prove more.
 */
export async function problemsWithChange(stage: Stage, handoff?: Handoff): Promise<string[]> {
  const { dir, checker } = stage;
  const stray = await strayRepositories(dir);
  if (stray.length > 0) return stray;
  const changed = (await wholeChange(stage)).map(({ file }) => file);
  const verdict = changed.length > 0 ? await proveFormatted(stage, changed) : undefined;
  if (!verdict || (await wholeChange(stage)).length === 0)
    return ['No file has changed. Make the change, or use the outcome "answered" if none is needed.'];
  if (verdict.status === "failed") return [verdict.text];

  const { mendable = [], lacksTest, level, reason } = verdict.proof ?? {};
  const gap = level === "unverified" ? ` ${reason}` : "";
  const wantsTest = lacksTest && handoff && !readField(handoff, sameBehaviourField);
  const requests = [
    ...mendable.map((problem) => `No check fails, but ${problem}. Mend that if you can.`),
    ...(wantsTest && mendable.length === 0
      ? [
          `No check fails, but no test depends on the change.${gap} Add a test that runs it and fails without it, or hand off again if none can.`,
        ]
      : []),
  ];
  return requests.length > 0 && (await checker.isFirstTime("proof")) ? requests : [];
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
