import { percent, tokens } from "../../report/format.js";
import { tableText } from "../../report/table.js";
import { count, dollars } from "../../ui/format.js";
import { type Estimate, meanOf, rateChangeOf, rateOf, savingOf } from "./statistics.js";
import type { Levers, Measures, Trial } from "./trial.js";

type Pair = Record<Levers, Trial>;

/** Null where a price is unknown, or nothing was used. */
type Estimates = Record<keyof Measures, Estimate | null>;

interface BenchSummary extends Record<Levers, Estimates & { passRate: Estimate }> {
  pairs: number;
  saved: Estimates;
  passRateChange: Estimate;
  runs: Trial[];
}

const MEASURES: [keyof Measures, string, (value: number) => string][] = [
  ["toolOutputTokens", "tool output", tokens],
  ["steps", "steps", (value) => value.toFixed(1)],
  ["inputTokens", "input tokens", tokens],
  ["cachedTokens", "cached", tokens],
  ["uncachedTokens", "uncached", tokens],
  ["outputTokens", "output tokens", tokens],
  ["cost", "cost", dollars],
  ["seconds", "seconds", (value) => value.toFixed(0)],
];

/** Failed runs count: what they cost was spent. */
export function summarise(pairs: Pair[]): BenchSummary {
  const estimate = (from: (values: Record<Levers, number>[]) => Estimate | null): Estimates => {
    const estimates = MEASURES.map(([key]) => {
      const values = pairs.map(({ on, off }) => ({ on: on[key] ?? Number.NaN, off: off[key] ?? Number.NaN }));
      return [key, values.some(({ on, off }) => Number.isNaN(on + off)) ? null : from(values)];
    });
    return Object.fromEntries(estimates);
  };
  const passes = (levers: Levers): boolean[] => pairs.map((pair) => pair[levers].passed);
  const arm = (levers: Levers): BenchSummary[Levers] => ({
    ...estimate((values) => {
      const mean = meanOf(values.map((value) => value[levers]));
      return { ...mean, low: mean.low && Math.max(0, mean.low) };
    }),
    passRate: rateOf(passes(levers)),
  });
  return {
    pairs: pairs.length,
    on: arm("on"),
    off: arm("off"),
    saved: estimate(savingOf),
    passRateChange: rateChangeOf(passes("on"), passes("off")),
    runs: pairs.flatMap(({ on, off }) => [on, off]),
  };
}

function show(estimate: Estimate | null, format: (value: number) => string): string {
  if (!estimate) return "unknown";
  const { value, low, high } = estimate;
  return low === null || high === null ? format(value) : `${format(value)} (${format(low)} to ${format(high)})`;
}

export function summaryText({ pairs, on, off, saved, passRateChange }: BenchSummary): string {
  return tableText({
    title: `Mean of a run, with 95% intervals (pairs: ${count(pairs)})`,
    header: ["Measure", "Levers off", "Levers on", "Saved"],
    rows: [
      ...MEASURES.map(([key, name, format]) => [
        name,
        show(off[key], format),
        show(on[key], format),
        show(saved[key], percent),
      ]),
      ["pass rate", show(off.passRate, percent), show(on.passRate, percent), ""],
    ],
    note: `Change in pass rate with the levers on: ${show(passRateChange, percent)}.`,
  });
}
