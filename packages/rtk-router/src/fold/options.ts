import type { ArtifactStore } from "@devflow/core/artifacts";
import type { Rule, TierOverrides } from "../classify/types.js";
import type { Filter } from "../filters/filter.js";
import type { Output, Redact } from "./raw-output.js";
import type { RtkOptions } from "./rtk.js";

/** The `router` key of `devflow.config.json`. */
export interface RouterSettings {
  /** `false` folds nothing. */
  enabled?: boolean;
  /** `auto` also tries `rtk pipe` where rtk is installed. `rtk-rewrite` runs commands through rtk. */
  backend?: "auto" | "built-in" | "rtk-rewrite";
  tiers?: TierOverrides;
  /** The most that one command's output may take. The rest is saved and can be recalled. */
  maxTokens?: number;
}

export interface FoldOptions extends RouterSettings {
  /** Folds nothing, for final review and acceptance. */
  native?: boolean;
  /** Also folds the checks in a chain that is native for its formatters or its `git diff`. Diffs stay exact. */
  chains?: boolean;
  /** Holds events, the breaker and, without `artifacts`, saved output. Default: `router` in DevFlow's home. */
  stateDir?: string;
  /** Raw output is saved here, and named for a `recall` tool instead of by its path. */
  artifacts?: ArtifactStore;
  /** Applied to all output that is saved or returned. */
  redact?: Redact;
  rules?: Rule[];
  /** Applied before the built-in filters, under the same checks. */
  filters?: Filter[];
  rtk?: RtkOptions;
}

export interface FinishedCommand {
  command: string;
  /** Absent where the host does not tell. */
  exitCode?: number;
  output: Output;
  /** The host has already cut the output, so what is saved is not all of it. */
  isPartial?: boolean;
  /** Terms the caller is looking for. If folding would drop one, the output stays native. */
  expect?: string[];
  /** Any stable id. Without one, the search breaker is off. */
  conversation?: string;
}
