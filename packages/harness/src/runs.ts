// Reads stored runs without loading the engine.
export {
  chatsDir,
  checkoutRoot,
  findRun,
  journalsDir,
  listRunIds,
  type RunFolders,
  runFolders,
  runsDir,
} from "./state/folders.js";
export { unescapeMarkup } from "./state/markdown.js";
export type { Progress, Report } from "./state/progress.js";
export { titleOf } from "./state/title.js";
export type { RunOptions, Store } from "./state/types.js";
export { undoableRuns, undoNotes } from "./state/undoable.js";
export { checkedText } from "./state/user-text.js";
export { type RunView, type UsageView, viewRun } from "./state/view.js";
