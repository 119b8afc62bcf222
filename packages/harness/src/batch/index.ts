export { resumeBatch, type StartBatchOptions, startBatch } from "./batch.js";
export type { BatchEvent, BatchOptions } from "./options.js";
export { checkBranch, inInstalledClone, type TaskStart } from "./task-commands.js";
export { isUrl, readTasks, repoName, type Task, type TaskEntry } from "./tasks.js";
export { type BatchView, type TaskView, viewBatch } from "./view.js";
