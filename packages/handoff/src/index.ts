export { artifactProblems } from "./check.js";
export { defineField, readField, type StageField } from "./field.js";
export { type Plan, planField, plannedFiles, planSchema, renderCriteria, renderTasks, type Task } from "./plan.js";
export { renderHandoff, renderList, renderLocation } from "./render.js";
export {
  createHandoff,
  type Handoff,
  handoffJsonSchema,
  handoffSchema,
  type Location,
} from "./schema.js";
export { type HandoffPart, handoffTool } from "./tool.js";
