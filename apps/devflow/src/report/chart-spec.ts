/** Plain data, which the page holds as JSON and `draw-charts.ts` draws. */
export interface ChartSpec {
  type: "line" | "bar";
  /** The label of the value axis. */
  unit: string;
  /** Bars only. Several series are stacked. */
  labels?: string[];
  series: Series[];
}

export interface Point {
  x: number;
  /** Null breaks the line. */
  y: number | null;
  jump?: { tokens: number; cause: string };
}

export interface Series {
  label: string;
  data: number[] | Point[];
  /** Drawn as marks of this shape, with no line. */
  marks?: "triangle" | "circle";
}
