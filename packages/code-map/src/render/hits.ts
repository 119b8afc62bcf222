import path from "node:path/posix";
import { isTestPath } from "@devflow/core/test-files";
import { clipToTokens, estimateTokens } from "@devflow/core/tokens";
import { groupBy } from "../common/group-by.js";
import type { Hit } from "../common/types.js";

/** File names may overrun a budget this many times before they give way to a count for each folder. */
const NAMES_OVERRUN = 3;
const MAX_LABEL_TOKENS = 15;
const LONG_FOLDER = 15;
const MORE_TOKENS = 5;
/** A search that overflows in several files was too broad, and most of its lines will go unused. So it gets this much of its budget. */
const BROAD_SHARE = 0.6;
export const LONG_SYMBOL_LINES = 150;
const NARROW = "[Shortened; every file is listed. Narrow the query, or repeat it for all.]";

/** Ties an answer to the conversation that it enters. */
export interface HitView {
  /** The number under which the line was shown before, if it was. */
  shownAs(hit: Hit): number | undefined;
  /** The hits that the answer shows among the code around them. */
  inBodies: Set<Hit>;
  /** Filled in: whether each hit got a row of its own. */
  listed: Map<Hit, boolean>;
}

const mark = ({ line, byName }: Hit): string => `${line}${byName ? "?" : ""}`;

/** A test's title can be a paragraph. */
export const label = (symbol: string): string =>
  estimateTokens(symbol) > MAX_LABEL_TOKENS ? `${clipToTokens(symbol, MAX_LABEL_TOKENS)}…` : symbol;

const symbolOf = ({ symbol, from, to }: Hit): string =>
  symbol ? `[${label(symbol)}${from === to ? "" : ` ${from}-${to}`}] ` : "";

const holds = (text: string, name = ""): boolean => text.split(/[^\p{L}\p{N}_$]+/u).includes(name);

const namesSymbol = ({ symbol = "", text }: Hit): boolean =>
  holds(text, symbol.split(".").at(-1)) || (/\W/.test(symbol) && text.includes(symbol));

/** A model reads the whole of any range that it is shown. So a long symbol gets none, nor a line that only lies in one. */
export const showsRange = (hit: Hit): boolean =>
  Boolean(hit.symbol) && namesSymbol(hit) && (hit.to ?? 0) - (hit.from ?? 0) < LONG_SYMBOL_LINES;

/** For a model, the parts of a name that the line itself shows are left out. */
function briefSymbolOf(hit: Hit): string {
  const { symbol, text, from, to } = hit;
  if (!symbol) return "";
  if (!namesSymbol(hit)) return `[${label(symbol)}] `;
  if (from === to || !showsRange(hit)) return "";
  const owners = text.includes(symbol) ? [] : symbol.split(".").slice(0, -1);
  return `[${owners.every((owner) => holds(text, owner)) ? "" : `${label(owners.join("."))}. `}${from}-${to}] `;
}

/** A symbol is named once for the hits in it. */
function rowsOf(hits: Hit[], view?: HitView): string[] {
  return hits.map((hit, index) => {
    const previous = hits[index - 1];
    const isNamed = previous && symbolOf(previous) === symbolOf(hit) && hit.from !== hit.to;
    const was = view?.shownAs(hit);
    const text = was ? `(shown${was === hit.line ? "" : ` as ${was}`})` : hit.text;
    return `:${mark(hit)} ${isNamed ? "" : view ? briefSymbolOf(hit) : symbolOf(hit)}${text}`;
  });
}

const cost = (text: string): number => estimateTokens(`${text}\n`);

/** A file's path is written once; `:line` stands for the same file. */
const withRows = (file: string, rows: string[]): string => file + rows.join("\n");
const asLines = (file: string, hits: Hit[]): string => `${file}:${hits.map(mark).join(",")}`;
const asCount = (file: string, hits: Hit[]): string =>
  hits.length > 2 ? `${file} (${hits.length} lines)` : asLines(file, hits);

/** Fits hits to a budget by dropping their text, then their line numbers, starting with tests, documents and the files that have most. */
export function renderHits(hits: Hit[], budget: number, view?: HitView): string {
  const files = [...groupBy(hits, ({ file }) => file)].map(([file, own]) => {
    const rows = rowsOf(own, view);
    return { file, own, rows, text: withRows(file, rows), listed: own.length };
  });
  const finish = (text: string): string => {
    for (const { own, listed } of view ? files : [])
      for (const [index, hit] of own.entries()) view?.listed.set(hit, index < listed);
    return text;
  };
  const full = joinFiles(files, view);
  if (estimateTokens(full) <= budget) return finish(full);
  for (const entry of files) Object.assign(entry, { text: asCount(entry.file, entry.own), listed: 0 });
  const least = cost(NARROW) + files.reduce((sum, { text }) => sum + cost(text), 0);
  if (least > budget) {
    const counts = new Map(files.map(({ file, own }) => [file, `(${own.length})`]));
    return finish(
      `${renderFiles([...counts.keys()], budget, counts)}\n[Lines that match in each file. Give a path to see them.]`,
    );
  }
  let left = (budget - least) * (view && files.length > 1 ? BROAD_SHARE : 1);
  type Layout = (entry: (typeof files)[number]) => { text: string; listed: number };
  const withFirstRows: Layout = ({ file, own, rows, text, listed }) => {
    let room = left - MORE_TOKENS;
    const count = rows.findIndex((row) => {
      room -= cost(row);
      return room < 0;
    });
    if (count <= 0 || listed > 0) return { text, listed };
    const rest = text === asLines(file, own) ? asLines("", own.slice(count)) : `(${own.length - count} more lines)`;
    return { text: `${withRows(file, rows.slice(0, count))}\n${rest}`, listed: count };
  };
  const layouts: Layout[] = [
    ({ file, own }) => ({ text: asLines(file, own), listed: 0 }),
    ({ file, rows }) => ({ text: withRows(file, rows), listed: rows.length }),
    withFirstRows,
  ];
  const inTurn = files.toSorted(
    (a, b) => Number(isSecondary(a.file)) - Number(isSecondary(b.file)) || a.own.length - b.own.length,
  );
  for (const layout of layouts) {
    for (const entry of inTurn) {
      const richer = layout(entry);
      if (cost(richer.text) - cost(entry.text) > left) continue;
      left -= cost(richer.text) - cost(entry.text);
      Object.assign(entry, richer);
    }
  }
  return finish(`${joinFiles(files, view)}\n${NARROW}`);
}

/** For a model, `…/` stands for the long folder of the file above. People get paths that they can click. */
function joinFiles(files: { file: string; text: string }[], view?: HitView): string {
  const texts = files.map(({ file, text }, index) => {
    const folder = path.dirname(file);
    const isRepeated = view && folder.length > LONG_FOLDER && folder === path.dirname(files[index - 1]?.file ?? "");
    return isRepeated ? `…${text.slice(folder.length)}` : text;
  });
  return texts.join("\n");
}

const isSecondary = (file: string): boolean => isTestPath(file) || /\.(mdx?|rst|txt|json|csv)$/i.test(file);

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
  if (estimateTokens(text) > budget) text = `${clipToTokens(text, budget).replace(/[^\n]*$/, "")}…`;
  return `${text}\n[${files.length} files are too many to name. Give one of these folders as the path.]`;
}
