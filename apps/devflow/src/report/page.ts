import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { readText } from "@devflow/core/files";
import type { ChartSpec } from "./chart-spec.js";
import { Html, html } from "./html.js";
import { hasRows, isFigure, type Table } from "./table.js";

const STYLE = `
:root { color-scheme: light dark; --line: #7d859040; --soft: #7d859014; --dim: light-dark(#59636e, #9198a1) }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1040px; margin: 0 auto; padding: 24px 20px 64px }
h1 { font-size: 26px; margin: 0 0 12px; overflow-wrap: anywhere }
h2 { font-size: 18px; margin: 36px 0 8px }
.note, dt { color: var(--dim); font-size: 13px; overflow-wrap: anywhere }
dl { display: flex; flex-wrap: wrap; gap: 12px; margin: 16px 0 }
dl div { flex: 1 1 110px; border: 1px solid var(--line); border-radius: 8px; padding: 10px 14px }
dd { margin: 0; font-size: 22px; font-weight: 600 }
figure { margin: 12px 0 }
.scroll { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-size: 14px }
th, td { text-align: left; vertical-align: top; padding: 5px 6px; border-bottom: 1px solid var(--line) }
td { white-space: pre-wrap; overflow-wrap: anywhere; min-width: 6em }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; min-width: 0 } th.figure { white-space: normal }
pre { background: var(--soft); border-radius: 8px; padding: 12px; font-size: 13px; white-space: pre-wrap; overflow-wrap: anywhere }
summary { cursor: pointer; padding: 4px 0 }
code { background: var(--soft); border-radius: 4px; padding: 2px 6px; font-size: 13px }
p, li, summary, label span { overflow-wrap: anywhere }
li { margin: 8px 0 } ol, ul { padding-left: 22px } .lines { white-space: pre-wrap }
.tag { border-radius: 10px; padding: 1px 8px; font-size: 13px; font-weight: 600; white-space: nowrap }
.outcome { border-radius: 8px; padding: 4px 16px } .outcome h2 { margin-top: 12px }
.good, .added { background: #2ea04326 } .bad, .removed { background: #f8514926 } .care { background: #d2992230 }
.drawn th:not(:first-child) { text-align: right }
[type=search] { font: inherit; width: 100%; box-sizing: border-box; padding: 6px 10px; margin-bottom: 8px }
.choices { max-height: 320px; overflow-y: auto; border: 1px solid var(--line); border-radius: 8px }
.choices label:not([hidden]) { display: grid; grid-template-columns: auto 1fr auto; gap: 10px; align-items: baseline; padding: 6px 10px; cursor: pointer }
.choices label:nth-child(n + 30) { content-visibility: auto; contain-intrinsic-size: auto 56px }
.choices label:has(:checked) { background: var(--line) }
.diff { font: 12px/1.5 ui-monospace, monospace }
.diff + .diff { content-visibility: auto; contain-intrinsic-size: auto 1800px }
.diff div { display: grid; grid-template-columns: 6ch 6ch 1fr; white-space: pre-wrap; overflow-wrap: anywhere }
.diff i { font-style: normal; color: var(--dim); text-align: right; padding-right: 1ch; user-select: none }
.hunk { background: var(--soft); color: var(--dim) }
/* A figure cut off at the edge reads as another, so on a phone each row wraps and labels its own figures. */
@media (max-width: 700px) {
  table, tbody, td { display: block } thead { display: none }
  tr { display: flex; flex-wrap: wrap; gap: 0 14px; padding: 6px 0; border-bottom: 1px solid var(--line) }
  td { border: 0; padding: 0 } td:not(.figure) { flex: 1 0 100%; font-weight: 600 } td:empty { display: none }
  td.figure { white-space: normal; text-align: left } td.figure::before { content: attr(title) " "; color: var(--dim) }
}`;

function tableBody(table: Table): Html {
  const kind = (column: number): string => (isFigure(table, column) ? "figure" : "text");
  const rows = table.rows.map(
    (row) =>
      html`<tr>${row.map((cell, at) => html`<td class="${kind(at)}" title="${table.header[at]}">${cell}</td>`)}</tr>`,
  );
  return html`<div class="scroll" tabindex="0" role="region" aria-label="${table.title}"><table>
<thead><tr>${table.header.map((cell, at) => html`<th class="${kind(at)}">${cell}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div>${table.note && html`<p class="note">${table.note}</p>`}`;
}

/** Nothing for a table with no rows. */
export const tableSection = (table: Table): Html | false =>
  hasRows(table) && html`<section><h2>${table.title}</h2>${tableBody(table)}</section>`;

export const foldedTable = (table: Table, picture?: Html, isOpen = false): Html | false =>
  hasRows(table) &&
  html`<details ${isOpen && "open"}><summary>${table.title}</summary>${tableBody(table)}${picture}</details>`;

export const chart = (caption: string, spec: ChartSpec): Html =>
  html`<figure data-caption="${caption}" data-chart="${JSON.stringify(spec)}"></figure>`;

export function figures(values: Record<string, string>): Html {
  return html`<dl>${Object.entries(values).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

/** A page that needs nothing else. Its policy lets only the chart script run, and lets nothing load. */
export async function renderPage(title: string, body: Html): Promise<string> {
  const script = await readText(fileURLToPath(new URL("report-charts.js", import.meta.url)));
  const scriptHash = createHash("sha256").update(script).digest("base64");
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<title>${title}</title><style>${new Html(STYLE)}</style></head>
<body><h1>${title}</h1>${body}<script>${new Html(script)}</script></body></html>
`.markup;
}
