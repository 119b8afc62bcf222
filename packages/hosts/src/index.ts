export { executors, hosts } from "./built-in.js";
export { claudeCode } from "./claude-code/index.js";
export { codebuddy } from "./codebuddy/index.js";
export { codex } from "./codex/index.js";
export {
  check,
  committedAdvice,
  examineHost,
  examineInstalls,
  ignoredAdvice,
  ok,
  trackedAdvice,
  warn,
} from "./doctor.js";
export { type Executor, hostExecutor } from "./executor/executor.js";
export type { Host } from "./host.js";
export { detectHosts, isOnPath, otherHostsAdvice } from "./install/detect.js";
export {
  applyPlan,
  installedHosts,
  installRoot,
  isCommitted,
  keepingShared,
  type Plan,
  planInstall,
  sharedFilesOf,
  userRoot,
} from "./install/plan.js";
export { openRepository } from "./install/repository.js";
export { installRuntime, removeUnusedRuntime } from "./install/runtime.js";
export { DEFAULT_CHOICES, type Feature, findHost, type HostChoices, type Scope } from "./install/setup.js";
