import { planField, readField, renderHandoff } from "@devflow/handoff";
import { commandField, criteriaField, evidenceField, findingsField } from "./fields.js";
import type { State } from "./types.js";

/** The command that a waiting run wants to have approved, if that is its question. */
export function commandInQuestion({ question, history }: State): string | undefined {
  return question?.kind === "question" ? readField(history.at(-1)?.handoff, commandField) : undefined;
}

/** What the user needs to see in order to answer. */
export function describeQuestion(state: State): string | undefined {
  const { question, history } = state;
  const { handoff, role } = history.at(-1) ?? {};
  if (!question || !handoff) return undefined;
  const heading = question.kind === "gate" ? `Confirm the ${question.gate}:` : `The ${role} asks:`;
  const fields = [
    criteriaField,
    planField,
    findingsField,
    evidenceField,
    ...(commandInQuestion(state) ? [commandField] : []),
  ];
  return `${heading}\n${renderHandoff({ ...handoff, codeMap: { risks: handoff.codeMap?.risks } }, fields)}`;
}
