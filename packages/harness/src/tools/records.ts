import path from "node:path";
import { ArtifactStore } from "@devflow/core/artifacts";
import { type Budget, DEFAULT_BUDGET, type Ledger, type LedgerEntry, openLedger } from "@devflow/ledger/ledger";
import type { Config } from "../state/config.js";
import { SHARED_BUDGET, type SharedBudget } from "../state/shared-budget.js";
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

/** A ledger whose requests also count against a budget that other runs share. */
function sharing(ledger: Ledger, shared: SharedBudget, { prices }: Config): Ledger {
  return {
    ...ledger,
    refresh: async () => shared.refresh?.(),
    record(request): LedgerEntry {
      const entry = ledger.record(request);
      shared.record(entry);
      return entry;
    },
    overBudget(budget, next): string | undefined {
      const { limits, spent } = shared.read();
      const all = openLedger(undefined, { prices });
      for (const entry of spent) all.record(entry);
      const over = all.overBudget(limits, next);
      return over ? `${SHARED_BUDGET} ${over}` : ledger.overBudget(budget, next);
    },
  };
}

export function openRecords(
  dir: string,
  config: Config,
  options: RunOptions,
  redact: Records["redact"],
  shared?: SharedBudget,
): Records {
  const ledger = openLedger(path.join(dir, "usage.jsonl"), { prices: config.prices });
  const minutes = options.maxWait ?? config.maxWait;
  return {
    dir,
    redact,
    artifacts: new ArtifactStore(path.join(dir, "artifacts"), { redact }),
    ledger: shared ? sharing(ledger, shared, config) : ledger,
    maxWaitMs: minutes && minutes * 60_000,
    budget: {
      maxTokens: options.maxTokens ?? config.maxTokens ?? DEFAULT_BUDGET.maxTokens,
      maxCost: options.maxCost ?? config.maxCost,
    },
  };
}
