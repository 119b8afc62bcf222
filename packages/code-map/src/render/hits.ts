import path from "node:path/posix";
import { clipToTokens, estimateTokens } from "@devflow/core/tokens";
import { groupBy } from "../common/group-by.js";
import type { Hit } from "../common/types.js";

/** File names may overrun a budget this many times before they give way to a count for each folder. */
const NAMES_OVERRUN = 3;
const MAX_LABEL_TOKENS = 20;
const MORE_TOKENS = 5;
const NARROW = "[Shortened to fit; every file is listed. Narrow the query for more.]";

const mark = ({ line, byName }: Hit): string => `${line}${byName ? "?" : ""}`;

/** A test's title can be a paragraph. */
const label = (symbol: string): string =>
  estimateTokens(symbol) > MAX_LABEL_TOKENS ? `${clipToTokens(symbol, MAX_LABEL_TOKENS)}…` : symbol;

const row = (hit: Hit): string => `:${mark(hit)} ${hit.symbol ? `[${label(hit.symbol)}] ` : ""}${hit.text}`;
const cost = (text: string): number => estimateTokens(`${text}\n`);

/** A file's path is written once; `:line` stands for the same file. */
const inFull = (file: string, hits: Hit[]): string => file + hits.map(row).join("\n");
const asLines = (file: string, hits: Hit[]): string => `${file}:${hits.map(mark).join(",")}`;
const asCount = (file: string, hits: Hit[]): string =>
  hits.length > 2 ? `${file} (${hits.length} lines)` : asLines(file, hits);

/** Fits hits to a budget by dropping their text, then their line numbers, starting with the files that have most. */
export function renderHits(hits: Hit[], budget: number): string {
  const files = [...groupBy(hits, ({ file }) => file)].map(([file, own]) => ({ file, own, shown: asCount(file, own) }));
  const full = files.map(({ file, own }) => inFull(file, own)).join("\n");
  if (estimateTokens(full) <= budget) return full;
  let left = budget - cost(NARROW) - files.reduce((sum, { shown }) => sum + cost(shown), 0);
  if (left < 0) {
    const counts = new Map(files.map(({ file, own }) => [file, `(${own.length})`]));
    return `${renderFiles([...counts.keys()], budget, counts)}\n[Lines that match in each file. Give a path to see them.]`;
  }
  const withFirstRows = (file: string, own: Hit[], shown: string): string => {
    let room = left - MORE_TOKENS;
    const count = own.findIndex((hit) => {
      room -= cost(row(hit));
      return room < 0;
    });
    if (count <= 0 || shown.startsWith(inFull(file, own.slice(0, 1)))) return shown;
    const rest = shown === asLines(file, own) ? asLines("", own.slice(count)) : `(${own.length - count} more lines)`;
    return `${inFull(file, own.slice(0, count))}\n${rest}`;
  };
  for (const layout of [asLines, inFull, withFirstRows]) {
    for (const entry of files.toSorted((a, b) => a.own.length - b.own.length)) {
      const richer = layout(entry.file, entry.own, entry.shown);
      if (cost(richer) - cost(entry.shown) > left) continue;
      left -= cost(richer) - cost(entry.shown);
      entry.shown = richer;
    }
  }
  return [...files.map(({ shown }) => shown), NARROW].join("\n");
}

/** One line for each folder. When even names cannot fit, every file still counts towards a folder that is shown. */
export function renderFiles(files: string[], budget: number, notes?: Map<string, string>): string {
  const name = (file: string): string => {
    const base = path.basename(file);
    return (/\s/.test(base) ? JSON.stringify(base) : base) + (notes?.get(file) ?? "");
  };
  const rows = [...groupBy(files, path.dirname)].map(([folder, own]) =>
    own.length === 1 && own[0] ? own[0] + (notes?.get(own[0]) ?? "") : `${folder}/ ${own.map(name).join(" ")}`,
  );
  let text = rows.join("\n");
  if (estimateTokens(text) <= budget * NAMES_OVERRUN) return text;
  for (let depth = 8; depth > 0 && estimateTokens(text) > budget; depth--) {
    const folders = groupBy(files, (file) => path.dirname(file).split("/", depth).join("/"));
    text = [...folders].map(([folder, own]) => `${folder}/ ${own.length} files`).join("\n");
  }
  return `${text}\n[${files.length} files are too many to name. Give one of these folders as the path.]`;
}
