import type { Curve, Grouping } from "@devflow/ledger/analyze";
import { dollars } from "../ui/format.js";
import { ADVICE_NOTE, detailTables, type FullAnalysis, headline, noAdvice, remarks } from "./analysis-text.js";
import { costChart, kindsChart } from "./charts.js";
import { kindsTable } from "./findings-tables.js";
import { costText, localTime } from "./format.js";
import { folderName, groupTable } from "./group-tables.js";
import { type Html, html } from "./html.js";
import { figures, foldedTable, renderPage, tableSection } from "./page.js";
import type { SessionCurve } from "./session-chart.js";
import { sinceInstallTable } from "./since-install.js";

const CHARTED_GROUPS = 12;

function adviceSection(analysis: FullAnalysis): Html {
  const items = analysis.advice.map(
    ({ action, saving, evidence, how }) =>
      html`<li><strong>${action}</strong> <span class="tag good">would have saved ${dollars(saving)}</span><br>${evidence}<br><code>${how}</code></li>`,
  );
  const body =
    items.length > 0 ? html`<ol>${items}</ol><p class="note">${ADVICE_NOTE}</p>` : html`<p>${noAdvice(analysis)}</p>`;
  return html`<section><h2>What to do</h2>${body}</section>`;
}

function sessionsSection({ by, curves }: FullAnalysis): Html {
  const curvesOf = new Map<string, Curve[]>(by.session.map(({ name }) => [name, []]));
  for (const curve of curves.toSorted((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0)))
    curvesOf.get(curve.session)?.push(curve);
  const choices = by.session.map((session, at) => {
    const own = (curvesOf.get(session.name) ?? []).map(
      ({ stage, subagent, recorded, replayed, restarts, jumps }): SessionCurve => ({
        label: stage ?? (subagent ? "subagents" : "recorded"),
        recorded,
        replayed,
        restarts,
        jumps,
      }),
    );
    return html`<label><input type="radio" name="session" data-curves="${JSON.stringify(own)}" ${at === 0 && "checked"}>
<span>${session.title || "(no text)"}<br><span class="note">${localTime(session.startedAt)} · ${folderName(session.project)} · ${session.name}</span></span><b>${costText(session)}</b></label>`;
  });
  return html`<section><h2>Sessions, dearest first</h2>
<input type="search" aria-label="Find a session" placeholder="Find by words, project, date or id">
<div class="choices" role="radiogroup" aria-label="Session">${choices}</div><div id="session"></div></section>`;
}

export function analysisPage(analysis: FullAnalysis, by: Grouping | undefined): Promise<string> {
  const groups = (["project", "model", "day"] as const).map((name) => {
    const largest = analysis.by[name].slice(0, CHARTED_GROUPS);
    const picture = costChart(Object.fromEntries(largest.map((group) => [group.name, group])));
    return foldedTable(groupTable(analysis, name), picture, name === (by ?? "project"));
  });
  return renderPage(
    "What your agents cost",
    html`${figures(headline(analysis))}${remarks(analysis).map((remark) => html`<p class="note">${remark}</p>`)}
${adviceSection(analysis)}${tableSection(sinceInstallTable(analysis.sinceInstall))}
<section><h2>Where the money went</h2>${groups}</section>${analysis.by.session.length > 0 && sessionsSection(analysis)}
<section><h2>Tokens in detail</h2>${foldedTable(kindsTable(analysis), kindsChart(analysis.kinds))}
${detailTables(analysis).map((table) => foldedTable(table))}</section>`,
  );
}
