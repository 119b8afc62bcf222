import path from "node:path";
import { ArtifactStore } from "@devflow/core/artifacts";
import { type Budget, DEFAULT_BUDGET, type Ledger, openLedger } from "@devflow/ledger/ledger";
import type { Config } from "../state/config.js";
import type { RunOptions } from "../state/types.js";

/** What all conversations of a run or a chat write to and spend from. */
export interface Records {
  dir: string;
  artifacts: ArtifactStore;
  ledger: Ledger;
  budget: Budget;
  maxWaitMs: number | undefined;
  redact(text: string): string;
}

export function openRecords(dir: string, config: Config, options: RunOptions, redact: Records["redact"]): Records {
  const minutes = options.maxWait ?? config.maxWait;
  return {
    dir,
    redact,
    artifacts: new ArtifactStore(path.join(dir, "artifacts"), { redact }),
    ledger: openLedger(path.join(dir, "usage.jsonl"), { prices: config.prices }),
    maxWaitMs: minutes && minutes * 60_000,
    budget: {
      maxTokens: options.maxTokens ?? config.maxTokens ?? DEFAULT_BUDGET.maxTokens,
      maxCost: options.maxCost ?? config.maxCost,
    },
  };
}
