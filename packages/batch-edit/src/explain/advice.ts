import { messageOf } from "@devflow/core/errors";
import type { PlannedChange } from "../plan/plan.js";
import type { Validator } from "../types.js";

/** What the model should know about a change that is allowed. A validator that throws costs only its own advice. */
export async function adviceOn(change: PlannedChange, validators: Validator[]): Promise<string[]> {
  const notes = change.repeats.map((line) => `the new text was already at line ${line}, so it is now there twice`);
  if (validators.length === 0 || !change.after || (change.movedFrom && change.patches.length === 0)) return notes;
  const file = { path: change.path, before: change.before?.content.toString() ?? "", after: change.after.toString() };
  for (const validator of validators) {
    try {
      for (const finding of await validator.validate(file)) notes.push(`${validator.name}: ${finding}`);
    } catch (error) {
      notes.push(`${validator.name}: could not check (${messageOf(error)})`);
    }
  }
  return notes;
}
