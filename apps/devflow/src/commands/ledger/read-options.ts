import type { ReadOptions } from "@devflow/ledger/analyze";
import type { PriceOverrides } from "@devflow/ledger/prices";
import { classify } from "@devflow/rtk-router/classify";
import { createRedactor } from "@devflow/workspace/secrets";
import { HOST_INSTALL } from "./host-install.js";

/** The same in every thread. A recorded command may hold a key, and pages get shared. */
export const readOptions = (prices: PriceOverrides | undefined): ReadOptions => ({
  prices,
  classify,
  mask: createRedactor(process.env),
  host: HOST_INSTALL,
});
