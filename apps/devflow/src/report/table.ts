import stringWidth from "string-width";
import { table as aligned } from "../ui/format.js";

/** One table of a result, for a terminal or a page. The first `textColumns` columns are text, and the rest figures. */
export interface Table {
  title: string;
  note?: string;
  header: string[];
  rows: string[][];
  textColumns?: number;
}

const MAX_CELL = 64;

export const hasRows = (table: Table): boolean => table.rows.length > 0;

export const isFigure = (table: Table, column: number): boolean => column >= (table.textColumns ?? 1);

/** A transcript's text must not steer the terminal. */
export const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Cf}\s]+/gu, " ");

/** A long cell keeps both its ends. */
export function terminalCell(text: string): string {
  const chars = [...oneLine(text)];
  return (chars.length > MAX_CELL ? [...chars.slice(0, 23), "…", ...chars.slice(24 - MAX_CELL)] : chars).join("");
}

export function tableText(table: Table): string {
  const rows = [table.header, ...table.rows].map((row) => row.map(terminalCell));
  const lines = aligned(rows, table.textColumns ?? 1, stringWidth).split("\n");
  return [table.title, ...lines.map((line) => `  ${line}`), ...(table.note ? [`  ${table.note}`] : [])].join("\n");
}
