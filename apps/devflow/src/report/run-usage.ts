import { existsSync } from "node:fs";
import path from "node:path";
import { journalsDir } from "@devflow/harness/runs";
import { type Analysis, analyze } from "@devflow/ledger/analyze";
import { type Ledger, openLedger } from "@devflow/ledger/ledger";
import type { PriceOverrides } from "@devflow/ledger/prices";
import { classify } from "@devflow/rtk-router/classify";
import { createRedactor } from "@devflow/workspace/secrets";

/** What a run's folder records: the ledger has the bill, and the journals show what was in each request. */
export async function readRunUsage(
  runDir: string,
  prices?: PriceOverrides,
): Promise<{ ledger: Ledger; analysis: Analysis }> {
  const journals = [journalsDir(runDir)].filter(existsSync);
  return {
    ledger: openLedger(path.join(runDir, "usage.jsonl"), { prices }),
    analysis: await analyze(journals, {
      prices,
      classify,
      mask: createRedactor(process.env),
      curves: Number.POSITIVE_INFINITY,
    }),
  };
}
