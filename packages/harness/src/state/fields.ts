// The typed fields that DevFlow's roles add to a handoff.
import { defineField, renderCriteria, renderList, renderLocation, type StageField } from "@devflow/handoff";
import * as z from "zod";

const findingSchema = z.object({
  blocking: z.boolean(),
  file: z.string(),
  line: z.int().optional(),
  problem: z.string().min(1),
});
export type Finding = z.infer<typeof findingSchema>;

export const renderFinding = ({ blocking, problem, ...place }: Finding): string =>
  `${blocking ? "Blocking" : "Advice"}, ${renderLocation(place)}: ${problem}`;

export const findingsField: StageField<Finding[]> = defineField({
  name: "findings",
  schema: z.array(findingSchema),
  tokenLimit: 1200,
  render: (findings) => renderList("Findings", findings.map(renderFinding)),
});

export const criteriaField: StageField<string[]> = defineField({
  name: "criteria",
  schema: z.array(z.string()),
  tokenLimit: 800,
  render: renderCriteria,
});

/** Stands in for evidence that named no passing test. */
export const NO_EVIDENCE = "none: the test that was cited did not run and pass";

export const evidenceField: StageField<string[]> = defineField({
  name: "evidence",
  schema: z.array(z.string().min(1)).describe('For each criterion, in order: "FILE > TEST", or "none: why"'),
  tokenLimit: 1200,
  render: (evidence) => renderList("Evidence", evidence),
});

export const sameBehaviourField: StageField<boolean> = defineField({
  name: "same_behaviour",
  schema: z.boolean().describe("No behaviour changes, so no new test is due"),
  tokenLimit: 20,
  render: (isSame) => (isSame ? "No behaviour is meant to change." : ""),
});

export const answerField: StageField<string> = defineField({
  name: "answer",
  schema: z.string(),
  tokenLimit: 4000,
  render: (answer) => answer,
});

export const lessonField: StageField<string> = defineField({
  name: "lesson",
  schema: z.string().describe("Rare: a trap in this project that later work would hit too"),
  tokenLimit: 150,
  render: (lesson) => `Lesson: ${lesson}`,
});

export const commandField: StageField<string> = defineField({
  name: "command",
  schema: z.string().describe("With question: to run outside the sandbox"),
  tokenLimit: 200,
  render: (command) => `Command to run once outside the sandbox: ${command}`,
});

const noteSchema = z.object({
  name: z.string().regex(/^[a-z0-9][a-z0-9-]{0,60}$/),
  paths: z.array(z.string()).min(1),
  symbols: z.array(z.string()).optional(),
  text: z.string().max(800),
});
export type NoteDraft = z.infer<typeof noteSchema>;

export const notesField: StageField<NoteDraft[]> = defineField({
  name: "notes",
  schema: z.array(noteSchema).max(5),
  tokenLimit: 1200,
  render: (notes) =>
    renderList(
      "Notes",
      notes.map(({ name, text }) => `${name}: ${text}`),
    ),
});
