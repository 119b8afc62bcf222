// What `devflow bench` shares with a batch.
export { checkBranch, inInstalledClone, type TaskStart } from "./task-commands.js";
export { isUrl, readTasks, repoName, type Task } from "./tasks.js";
