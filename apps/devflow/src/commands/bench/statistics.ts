import { studentt } from "jstat";

/** An estimate with its 95% interval. The bounds are null for a single sample. */
export interface Estimate {
  value: number;
  low: number | null;
  high: number | null;
}

const UPPER_TAIL = 0.975;
const Z = 1.959_964;

/** Student's interval for the mean. */
export function meanOf(samples: number[]): Estimate {
  const n = samples.length;
  const value = samples.reduce((sum, sample) => sum + sample, 0) / n;
  if (n < 2) return { value, low: null, high: null };
  const variance = samples.reduce((sum, sample) => sum + (sample - value) ** 2, 0) / (n - 1);
  const margin = studentt.inv(UPPER_TAIL, n - 1) * Math.sqrt(variance / n);
  return { value, low: value - margin, high: value + margin };
}

/** The share of the total that is saved. Its interval comes from each pair's distance to that ratio (delta method). */
export function savingOf(pairs: { on: number; off: number }[]): Estimate | null {
  const off = meanOf(pairs.map((pair) => pair.off)).value;
  if (!(off > 0)) return null;
  const ratio = meanOf(pairs.map((pair) => pair.on)).value / off;
  const saved = meanOf(pairs.map((pair) => 1 - ratio - (pair.on - ratio * pair.off) / off));
  return { ...saved, high: saved.high && Math.min(1, saved.high) };
}

/** Wilson's interval, which stays honest when every run passes or none does. */
export function rateOf(outcomes: boolean[]): Estimate & { low: number; high: number } {
  const n = outcomes.length;
  const value = outcomes.filter(Boolean).length / n;
  const centre = value + Z ** 2 / (2 * n);
  const margin = Z * Math.sqrt((value * (1 - value)) / n + Z ** 2 / (4 * n ** 2));
  const scale = 1 + Z ** 2 / n;
  return { value, low: Math.max(0, (centre - margin) / scale), high: Math.min(1, (centre + margin) / scale) };
}

/** Newcombe's interval for the difference of two rates. */
export function rateChangeOf(on: boolean[], off: boolean[]): Estimate {
  const [a, b] = [rateOf(on), rateOf(off)];
  const value = a.value - b.value;
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}
