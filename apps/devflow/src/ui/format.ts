const grouped = (value: number, digits: number): string =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });

export const count = (value: number): string => grouped(Math.round(value) + 0, 0);

export const counted = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const dollars = (cost: number | null | undefined): string =>
  typeof cost === "number" ? `$${grouped(cost, cost > 0 && cost < 0.1 ? 4 : 2)}` : "unknown";

/** Aligned columns: the first `textColumns` to the left, the figures after them to the right. */
export function table(rows: string[][], textColumns: number, widthOf = (cell: string): number => cell.length): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((width, row) => Math.max(width, widthOf(row[column] ?? "")), 0),
  );
  const pad = (cell: string, column: number): string => {
    const gap = " ".repeat((widths[column] ?? 0) - widthOf(cell));
    return column < textColumns ? cell + gap : gap + cell;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export function byteSize(bytes: number): string {
  if (bytes < 1e6) return `${count(Math.ceil(bytes / 1e3))} kB`;
  return bytes < 1e9 ? `${grouped(bytes / 1e6, 1)} MB` : `${grouped(bytes / 1e9, 1)} GB`;
}
