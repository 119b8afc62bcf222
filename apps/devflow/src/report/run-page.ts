import path from "node:path";
import { readTextIfPresent } from "@devflow/core/files";
import { planField, renderHandoff } from "@devflow/handoff";
import {
  answerField,
  criteriaField,
  evidenceField,
  findingsField,
  notesField,
  proofOf,
  type RunFolders,
  type Store,
} from "@devflow/harness/runs";
import { noSpending, type Spending, spend } from "@devflow/ledger/analyze";
import { type LedgerEntry, sumEntries } from "@devflow/ledger/entries";
import { type PriceOverrides, priceOf } from "@devflow/ledger/prices";
import { RunStore } from "@devflow/workflow";
import { loadConfig } from "../config/load.js";
import { count, dollars } from "../ui/format.js";
import { costChart, kindsChart, stagesChart } from "./charts.js";
import { heaviestTable, kindsTable, spendingTable } from "./findings-tables.js";
import { tokens } from "./format.js";
import { type Html, html } from "./html.js";
import { figures, foldedTable, renderPage, tableSection } from "./page.js";
import { routerActivity, routerTable } from "./router-activity.js";
import { readRunUsage } from "./run-usage.js";
import type { Table } from "./table.js";
import { writePage } from "./write-page.js";

type Attempt = Awaited<ReturnType<Store["read"]>>["history"][number] & { number: number };

const FIELDS = [criteriaField, planField, findingsField, evidenceField, answerField, notesField];

/** A browser slows to a crawl on more. */
const MAX_DIFF_LINES = 20_000;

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

function timelineTable(attempts: Attempt[]): Table {
  const rows = attempts.map(({ stage, number, endedAt, startedAt = endedAt, handoff }) => {
    const seconds = ((Date.parse(endedAt) - Date.parse(startedAt)) / 1000).toFixed(1);
    return [stage, handoff?.outcome ?? "failed", startedAt.slice(0, 19).replace("T", " "), `${number}`, `${seconds} s`];
  });
  return { title: "Timeline", header: ["Stage", "Outcome", "Started (UTC)", "Attempt", "Took"], rows, textColumns: 3 };
}

function checksTable(attempts: Attempt[]): Table {
  const rows = attempts.flatMap(({ stage, facts }) => {
    const results = (facts?.baseline ?? facts?.checks?.run)?.results ?? [];
    return results.map((run) => [
      stage,
      run.command,
      run.exitCode === 0 ? "passed" : "failed",
      run.failures.join("\n"),
    ]);
  });
  return { title: "Checks", header: ["Stage", "Command", "Result", "Summary"], rows, textColumns: 4 };
}

function handoffs(attempts: Attempt[]): Html | false {
  const details = attempts.flatMap(({ stage, number, handoff, failure }) => {
    const text = handoff ? renderHandoff(handoff, FIELDS) : failure;
    return text ? html`<details><summary>${stage}, attempt ${number}</summary><pre>${text}</pre></details>` : [];
  });
  return details.length > 0 && html`<section><h2>Handoffs</h2>${details}</section>`;
}

function diffSection(diff = ""): Html {
  const lines = diff.split("\n");
  const shown = lines.slice(0, MAX_DIFF_LINES).map((line) => {
    if (/^\+(?!\+\+ )/.test(line)) return html`<ins>${line}</ins>`;
    return /^-(?!-- )/.test(line) ? html`<del>${line}</del>` : html`${line}\n`;
  });
  const rest =
    lines.length > MAX_DIFF_LINES &&
    html`<p class="note">${count(lines.length - MAX_DIFF_LINES)} more lines are on the run's branch.</p>`;
  return html`<section><h2>Diff</h2>${diff.trim() ? html`<pre>${shown}</pre>${rest}` : html`<p>Nothing changed.</p>`}</section>`;
}

/** Writes one offline page for a run, and returns its path. */
export async function writeRunPage(run: RunFolders, file = path.join(run.dir, "report.html")): Promise<string> {
  const store: Store = new RunStore(run.dir);
  const state = await store.read();
  const { input, status, history } = state;
  const proof = proofOf(state);
  const attempts = history.map((record, at) => ({
    ...record,
    number: history.slice(0, at + 1).filter(({ stage }) => stage === record.stage).length,
  }));
  const { prices } = await loadConfig(run.dir);
  const { ledger, analysis } = await readRunUsage(run.dir, prices);
  const totals = ledger.totals();
  const stages = spendingBy(ledger.entries(), prices, ({ stage }) => stage);
  const roles = spendingBy(ledger.entries(), prices, ({ role, model }) => `${role}, ${model}`);

  const page = await renderPage(
    `Run ${run.id}`,
    html`${proof && html`<p><strong>Proof: ${proof.level}.</strong> ${proof.reason}</p>`}<pre>${input.requirement}</pre>
${figures({ Status: status, Requests: count(totals.requests), "Input tokens": tokens(totals.inputTokens), "Output tokens": tokens(totals.outputTokens), Cost: dollars(totals.cost) })}
${analysis.curves.length > 0 && html`<section><h2>Context size per request</h2>${stagesChart(analysis.curves)}</section>`}
${tableSection(timelineTable(attempts))}${handoffs(attempts)}${tableSection(checksTable(attempts))}
${foldedTable(spendingTable("Cost by stage", "Stage", stages), costChart(stages))}
${tableSection(spendingTable("Cost by role and model", "Role and model", roles))}
${foldedTable(kindsTable(analysis), kindsChart(analysis.kinds))}${tableSection(heaviestTable(analysis))}
${tableSection(routerTable(routerActivity(analysis.transcripts)))}${diffSection(await readTextIfPresent(run.patch))}`,
  );
  await writePage(file, page);
  return path.resolve(file);
}
