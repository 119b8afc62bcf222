import { knownCostOf, type Spending } from "@devflow/ledger/analyze";
import { dollars } from "../ui/format.js";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export const tokens = (value: number): string => compact.format(Math.round(value));

export const percent = (share: number): string => `${(Math.round(share * 1000) / 10 + 0).toFixed(1)}%`;

/** A sum that leaves out the requests whose price is unknown, if there are any. */
export function partlyKnown(knownCost: number, complete: boolean): string {
  if (complete) return dollars(knownCost);
  return knownCost > 0 ? `${dollars(knownCost)} + unknown` : dollars(null);
}

export const costText = (spending: Spending): string => partlyKnown(knownCostOf(spending), spending.cost !== null);

export function localTime(time: number | undefined): string {
  const date = new Date(time ?? Number.NaN);
  date.setTime(date.getTime() - date.getTimezoneOffset() * 60_000);
  return date.toJSON()?.slice(0, 16).replace("T", " ") ?? "undated";
}
