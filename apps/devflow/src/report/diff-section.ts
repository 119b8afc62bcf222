import { parsePatch, type StructuredPatch } from "diff";
import { fileTitle } from "../ui/diff-text.js";
import { count, counted } from "../ui/format.js";
import { type Html, html } from "./html.js";

/** A browser slows to a crawl on more. */
const MAX_LINES = 30_000;
/** Files are open until the page has this many lines in view. */
const OPEN_LINES = 1500;
/** The browser lays out only the blocks that are on screen. */
const BLOCK_LINES = 100;

const linesOf = ({ hunks }: StructuredPatch): string[] => hunks.flatMap(({ lines }) => lines);

function counts(lines: string[]): Html {
  const marked = (mark: string): string => count(lines.filter((line) => line.startsWith(mark)).length);
  return html`<span class="tag good">+${marked("+")}</span> <span class="tag bad">−${marked("-")}</span>`;
}

function rowsOf({ hunks }: StructuredPatch, limit: number): Html[] {
  const rows: Html[] = [];
  for (const { oldStart, newStart, lines } of hunks) {
    let [before, after] = [oldStart, newStart];
    if (rows.length > 0 && limit > 0) rows.push(html`<div class="hunk"><i></i><i></i>⋯</div>`);
    for (const line of lines.slice(0, Math.max(0, limit))) {
      const mark = line[0] ?? " ";
      const kind = mark === "+" ? "added" : mark === "-" ? "removed" : "";
      const numbers = html`<i>${" -".includes(mark) && before++}</i><i>${" +".includes(mark) && after++}</i>`;
      rows.push(html`<div class="${kind}">${numbers}${line.replace(/\r$/, "")}</div>`);
    }
    limit -= lines.length;
  }
  return rows;
}

/** A patch file by file, with counts and line numbers. */
export function diffFiles(diff: string): Html {
  let files: StructuredPatch[];
  try {
    files = parsePatch(diff);
  } catch {
    // Masking a secret of several lines leaves a hunk shorter than its header says.
    return html`<pre>${diff}</pre>`;
  }
  let [shown, open] = [0, 0];
  const folds = files.map((file) => {
    const lines = linesOf(file);
    const room = Math.max(0, MAX_LINES - shown);
    const rows = rowsOf(file, room);
    const isOpen = open + lines.length <= OPEN_LINES;
    shown += lines.length;
    if (isOpen) open += lines.length;
    const blocks = Array.from(
      { length: Math.ceil(rows.length / BLOCK_LINES) },
      (_, at) => html`<div class="diff">${rows.slice(at * BLOCK_LINES, (at + 1) * BLOCK_LINES)}</div>`,
    );
    const rest = lines.length > room && html`<p class="note">Not shown: ${counted(lines.length - room, "line")}.</p>`;
    return html`<details ${isOpen && "open"}><summary>${fileTitle(file)} ${counts(lines)}</summary>${blocks}${rest}</details>`;
  });
  return html`<p>${counted(files.length, "file")} ${counts(files.flatMap(linesOf))}</p>${folds}`;
}
