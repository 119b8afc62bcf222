import type { CarriedItem, Curve, Spending } from "@devflow/ledger/analyze";
import { KIND_NAMES } from "./findings-tables.js";
import type { Html } from "./html.js";
import { chart } from "./page.js";

import { sessionChart } from "./session-chart.js";

const COST_KINDS = {
  uncached: "uncached input",
  cacheRead: "cache reads",
  cacheWrite: "cache writes",
  output: "output",
};

/** DevFlow's own conversations in the order that they began, with a colour for each stage. */
export function stagesChart(curves: Curve[]): Html {
  const labelled = curves
    .toSorted((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0))
    .map((curve) => ({ ...curve, label: (curve.subagent ? curve.role : curve.stage) ?? "" }));
  return chart("Context size at each request", sessionChart(labelled));
}

/** In tokens when a price is unknown, since a bar of zero dollars would be a lie. */
export function costChart(groups: Record<string, Spending>): Html {
  const spendings = Object.values(groups);
  const priced = spendings.every(({ cost }) => cost !== null);
  const parts = spendings.map(({ knownCost, usage }) =>
    priced ? knownCost : { ...usage, cacheWrite: usage.cacheWrite5m + usage.cacheWrite1h },
  );
  const series = Object.entries(COST_KINDS).map(([kind, label]) => ({
    label,
    data: parts.map((part) => part[kind as keyof typeof COST_KINDS]),
  }));
  return chart("By kind of token", {
    type: "bar",
    unit: priced ? "US dollars" : "tokens",
    labels: Object.keys(groups),
    series,
  });
}

export function kindsChart(kinds: CarriedItem[]): Html {
  const labels = kinds.map(({ kind }) => KIND_NAMES[kind]);
  const series = [{ label: "carried", data: kinds.map(({ carriedTokens }) => carriedTokens) }];
  return chart("Size times the requests that carried it", { type: "bar", unit: "tokens", labels, series });
}
