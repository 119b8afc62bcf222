import * as z from "zod";
import { defineField, type StageField } from "./field.js";

const taskSchema = z.object({
  task: z.string().min(1),
  files: z.array(z.string()).describe("path, path#Symbol or path:10-40"),
});

export const planSchema = z.object({
  tasks: z.array(taskSchema).min(1),
  criteria: z.array(z.string()).describe("Acceptance criteria: behaviours, each of which one test can show"),
});

export type Plan = z.infer<typeof planSchema>;
export type Task = Plan["tasks"][number];

/** The paths that tasks name, without their symbols and line ranges. */
export function plannedFiles(tasks: Task[]): string[] {
  const paths = tasks.flatMap(({ files }) => files.map((file) => file.replace(/#[^/]*$|:\d[\d, -]*$/, "")));
  return [...new Set(paths.map((file) => file.replace(/^\.\//, "")))];
}

export function renderCriteria(criteria: string[]): string {
  return criteria.length > 0
    ? `Acceptance criteria:\n${criteria.map((text, index) => `${index + 1}. ${text}`).join("\n")}`
    : "";
}

export function renderTasks(tasks: Task[]): string {
  return tasks.map(({ task, files }) => `- ${task}${files.length > 0 ? ` (${files.join(", ")})` : ""}`).join("\n");
}

export const planField: StageField<Plan> = defineField({
  name: "plan",
  schema: planSchema,
  tokenLimit: 3000,
  render: ({ tasks, criteria }) => `Plan:\n${renderTasks(tasks)}\n${renderCriteria(criteria)}`.trimEnd(),
});
