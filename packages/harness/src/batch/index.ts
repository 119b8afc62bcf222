// The parts of a batch that other commands use.
export { findBatchRun } from "./steer.js";
export { checkBranch, inInstalledClone, type TaskStart } from "./task-commands.js";
export { isUrl, readTasks, repoName, type Task } from "./tasks.js";
