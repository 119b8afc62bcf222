import path from "node:path";
import { viewRunInDetail } from "@devflow/harness";
import { type RunFolders, titleOf, type UsageView } from "@devflow/harness/runs";
import { noSpending, type Spending, spend } from "@devflow/ledger/analyze";
import { type LedgerEntry, sumEntries } from "@devflow/ledger/entries";
import { type PriceOverrides, priceOf } from "@devflow/ledger/prices";
import { createRedactor } from "@devflow/workspace/secrets";
import { loadConfig } from "../config/load.js";
import { count } from "../ui/format.js";
import { costChart, kindsChart, stagesChart } from "./charts.js";
import { heaviestTable, kindsTable, spendingTable } from "./findings-tables.js";
import { tokens } from "./format.js";
import { type Html, html } from "./html.js";
import { figures, foldedTable, renderPage } from "./page.js";
import { routerActivity, routerTable } from "./router-activity.js";
import { runSections } from "./run-sections.js";
import { readRunUsage } from "./run-usage.js";
import { writePage } from "./write-page.js";

function spendingBy(
  entries: readonly LedgerEntry[],
  prices: PriceOverrides | undefined,
  nameOf: (entry: LedgerEntry) => string,
): Record<string, Spending> {
  const groups = [...new Set(entries.map(nameOf))].map((name) => {
    const own = entries.filter((entry) => nameOf(entry) === name);
    const spending = noSpending();
    for (const { usage, model, requests } of own) spend(spending, usage, priceOf(model, prices), requests);
    // The ledger has the prices of the day.
    return [name, { ...spending, cost: sumEntries(own).cost ?? null }];
  });
  return Object.fromEntries(groups);
}

export async function tokensSection(runDir: string, { usage }: { usage: UsageView }): Promise<Html> {
  const { prices } = await loadConfig(runDir);
  const { ledger, analysis } = await readRunUsage(runDir, prices);
  const stages = spendingBy(ledger.entries(), prices, ({ stage }) => stage);
  const roles = spendingBy(ledger.entries(), prices, ({ role, model }) => `${role}, ${model}`);
  return html`<section><h2>Tokens</h2>
${figures({ Requests: count(usage.requests), "Input tokens": tokens(usage.inputTokens), "Output tokens": tokens(usage.outputTokens) })}
${analysis.curves.length > 0 && stagesChart(analysis.curves)}
${foldedTable(spendingTable("Cost by stage", "Stage", stages), costChart(stages))}
${foldedTable(spendingTable("Cost by role and model", "Role and model", roles))}
${foldedTable(kindsTable(analysis), kindsChart(analysis.kinds))}${foldedTable(heaviestTable(analysis))}
${foldedTable(routerTable(routerActivity(analysis.transcripts)))}</section>`;
}

/** Writes one offline page for a run, and returns its path. */
export async function writeRunPage(folders: RunFolders, file = path.join(folders.dir, "report.html")): Promise<string> {
  const run = await viewRunInDetail(folders);
  const diff = run.diff && createRedactor(process.env)(run.diff);
  const body = html`${runSections({ ...run, diff })}${await tokensSection(folders.dir, run)}`;
  await writePage(file, await renderPage(titleOf(run.requirement), body));
  return path.resolve(file);
}
