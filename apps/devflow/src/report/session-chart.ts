// Runs in the browser too.
import type { Curve } from "@devflow/ledger/analyze";
import type { ChartSpec, Point } from "./chart-spec.js";

export type SessionCurve = Pick<Curve, "recorded" | "replayed" | "restarts" | "jumps"> & { label: string };

/** Conversations one after another, with a colour for each label. */
export function sessionChart(curves: SessionCurve[]): ChartSpec {
  const lines = new Map<string, Point[]>();
  const fresh: Point[] = [];
  const rises: Point[] = [];
  let offset = 0;
  const draw = (label: string, sizes: number[]): void => {
    if (sizes.length === 0) return;
    const points = lines.get(label) ?? [];
    lines.set(label, points);
    for (const [at, y] of sizes.entries()) points.push({ x: offset + at + 1, y });
    points.push({ x: offset + sizes.length, y: null });
  };
  for (const { label, recorded, replayed, restarts, jumps } of curves) {
    const pointAt = (at: number): Point => ({ x: offset + at + 1, y: recorded[at] ?? null });
    draw(label, recorded);
    draw("replayed in DevFlow's agent", replayed);
    fresh.push(...restarts.map(pointAt));
    rises.push(...jumps.map(({ at, tokens, cause }) => ({ ...pointAt(at), jump: { tokens, cause } })));
    offset += recorded.length;
  }
  const largest = rises.sort((a, b) => (b.jump?.tokens ?? 0) - (a.jump?.tokens ?? 0)).slice(0, 8);
  const series = [
    ...[...lines].map(([label, data]) => ({ label, data })),
    { label: "fresh start", data: fresh, marks: "triangle" as const },
    { label: "jump", data: largest, marks: "circle" as const },
  ];
  return { type: "line", unit: "tokens", series: series.filter(({ data }) => data.length > 0) };
}
