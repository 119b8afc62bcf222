import { priceGuidance } from "@devflow/ledger/guidance";
import { modelProfile } from "@devflow/ledger/prices";

/** At the model's listed prices, or at typical ones where the host does not name it. */
export function costGuidance(model: string | undefined, brief?: boolean): string {
  return priceGuidance(model ? modelProfile(model) : {}, brief);
}
