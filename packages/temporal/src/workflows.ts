export { devflowBatch } from "./batch-workflow.js";
export { devflowBudget } from "./budget-workflow.js";
export { devflowRun } from "./run-workflow.js";
