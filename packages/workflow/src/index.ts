export { developWorkflow, reviewWorkflow } from "./built-in.js";
export { drive, type StageHandler } from "./drive.js";
export { readRun } from "./log.js";
export { next } from "./machine.js";
export { outlineOf, type RunOutline } from "./outline.js";
export {
  type Answer,
  hasEnded,
  type RunState,
  type StageRecord,
  type StageResult,
} from "./state.js";
export { RunStore } from "./store.js";
export {
  COMMON_OUTCOMES,
  MAIN_OUTCOMES,
  type Stage,
  type Workflow,
} from "./workflow.js";
