// For `@devflow/temporal`, and for a program that starts one of its workers.
export type { Cluster, Connect, Job, News, Submission } from "../batch/cluster.js";
export type { Outcome, Place } from "../batch/store.js";
export type { SharedBudget } from "../state/shared-budget.js";
export { createSteps, type Step, type StepResult, type Steps, type WorkerSettings } from "./steps.js";
