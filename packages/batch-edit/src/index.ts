export { type BatchEditor, type BatchEditorOptions, createBatchEditor } from "./editor.js";
export { LIMITS } from "./limits.js";
export { replaceBatchTool } from "./tool/replace-batch.js";
export { writeFileTool } from "./tool/write-file.js";
export type {
  BatchResult,
  Edit,
  FileChange,
  FileState,
  FileUpdate,
  Locator,
  PastBatch,
  Replacement,
  Validator,
} from "./types.js";
