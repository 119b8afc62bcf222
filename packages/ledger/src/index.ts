export * from "./analyze.js";
export { costOf } from "./cost.js";
export { readEntries, sumEntries } from "./entries.js";
export {
  type Budget,
  DEFAULT_BUDGET,
  type Ledger,
  type LedgerEntry,
  openLedger,
  type Totals,
} from "./ledger.js";
export {
  idleLimitMs,
  type ModelProfile,
  REREAD_SHARE,
  rolloverThreshold,
  shouldHandOffBeforeWait,
  shouldRollOver,
} from "./policy.js";
export { modelProfile, type PriceOverrides, priceOf } from "./prices.js";
export { addUsage, inputTokensOf, NO_USAGE, type Usage } from "./usage.js";
