export { analyze } from "./analysis/analyze.js";
export type { CarriedItem, ItemKind } from "./analysis/carried.js";
export type { Grouping, Session } from "./analysis/groups.js";
export type { AnalyzeOptions, ReadOptions } from "./analysis/options.js";
export { serveAnalysis } from "./analysis/pool.js";
export { knownCostOf, noSpending, type Spending, spend } from "./analysis/spending.js";
export type { Curve } from "./analysis/tally.js";
export type { Analysis, TranscriptSummary } from "./analysis/totals.js";
export { HOST_COMPACTION } from "./compaction.js";
export { type Experiment, INSTALLABLE_FORMATS, type LeverSavings, type ReplayResult } from "./replay/replay.js";
export type { Saving } from "./replay/scoreboard.js";
export {
  type EditGate,
  HARNESS_LEVERS,
  type HostInstall,
  hostLevers,
  modLevers,
  type Restart,
  type Setup,
  together,
} from "./replay/setup.js";
export { defaultLocations } from "./transcripts/find.js";
export type { TranscriptEvent, TranscriptReader } from "./transcripts/readers/types.js";
