export { type Analysis, analyze, type TranscriptSummary } from "./analysis/analyze.js";
export type { CarriedItem, ItemKind } from "./analysis/carried.js";
export { noSpending, type Spending, spend } from "./analysis/spending.js";
export type { Curve } from "./analysis/tally.js";
export { HOST_COMPACTION } from "./compaction.js";
export type { Experiment, LeverSavings, ReplayResult } from "./replay/replay.js";
export type { Saving } from "./replay/scoreboard.js";
export {
  type EditGate,
  HARNESS_LEVERS,
  type HostInstall,
  hostLevers,
  type Restart,
  type Setup,
  together,
} from "./replay/setup.js";
export { defaultLocations } from "./transcripts/find.js";
export type { TranscriptEvent, TranscriptReader } from "./transcripts/readers/types.js";
