import type { Analysis, Grouping } from "@devflow/ledger/analyze";
import { count, dollars } from "../ui/format.js";
import type { Advice } from "./advice.js";
import { heaviestTable, kindsTable, spendingTable, wasteTables } from "./findings-tables.js";
import { costText, percent, tokens } from "./format.js";
import { groupTable } from "./group-tables.js";
import { replayTables } from "./replay-tables.js";
import { type RouterActivity, routerTable } from "./router-activity.js";
import { type SinceInstall, sinceInstallTable } from "./since-install.js";
import { hasRows, oneLine, type Table, tableText, terminalCell } from "./table.js";

export interface FullAnalysis extends Analysis {
  advice: Advice[];
  sinceInstall: SinceInstall | undefined;
  router: RouterActivity[];
  /** As the user gave it. */
  period: { since?: string; until?: string };
}

export const ADVICE_NOTE =
  "Savings are estimates for these transcripts, at API prices. They overlap, so they do not add up.";

export const noAdvice = ({ cost, requests }: Analysis): string => {
  if (requests === 0) return "There are no requests to advise on.";
  return cost === null ? "No advice, as far as prices are known." : "No change would have saved much here.";
};

export function headline(analysis: Analysis): Record<string, string> {
  return {
    Cost: costText(analysis),
    Sessions: count(analysis.by.session.length),
    Requests: count(analysis.requests),
    "Input tokens": tokens(analysis.inputTokens),
    "Output tokens": tokens(analysis.outputTokens),
  };
}

export function remarks({ skipped, subagents, inputTokens, period, models }: FullAnalysis): string[] {
  const unpriced = Object.entries(models).flatMap(([name, { cost }]) =>
    cost === null ? terminalCell(name) || "an unnamed model" : [],
  );
  const passedOver = Object.entries({
    "torn lines": skipped.tornLines,
    "unknown lines": skipped.unknownLines,
    "responses with no usage": skipped.unmeteredResponses,
    "requests copied from other transcripts": skipped.copiedRequests,
    "files in no known format": skipped.otherFiles,
    "files with no conversation": skipped.emptyFiles,
  }).flatMap(([what, number]) => (number > 0 ? `${what}: ${count(number)}` : []));
  return [
    ...(period.since || period.until ? [`From ${period.since ?? "the start"} to ${period.until ?? "now"}.`] : []),
    ...(unpriced.length > 0
      ? [`No price is known for ${unpriced.join(", ")}. Give it under "prices" in devflow.config.json.`]
      : []),
    ...(subagents.requests > 0
      ? [`Subagents account for ${percent(subagents.inputTokens / inputTokens)} of the input.`]
      : []),
    ...(passedOver.length > 0 ? [`Skipped ${passedOver.join("; ")}.`] : []),
    ...skipped.unreadable.map(
      ({ file, reason }) => `Could not read all of ${terminalCell(file)}: ${terminalCell(reason)}`,
    ),
  ];
}

export function detailTables(analysis: FullAnalysis): Table[] {
  return [
    heaviestTable(analysis),
    spendingTable(
      "Tokens by model",
      "Model",
      Object.fromEntries(analysis.by.model.map((model) => [model.name, model])),
    ),
    spendingTable("Cost by stage", "Stage", analysis.stages),
    ...wasteTables(analysis),
    routerTable(analysis.router),
    ...replayTables(analysis.replay),
  ];
}

function adviceText(analysis: FullAnalysis): string {
  const items = analysis.advice.map(
    ({ action, saving, evidence, how }, at) =>
      `${at + 1}. ${oneLine(action)}: would have saved ${dollars(saving)}\n   ${evidence}\n   How: ${how}`,
  );
  return items.length > 0 ? ["What to do", ...items, ADVICE_NOTE].join("\n\n") : noAdvice(analysis);
}

export function analysisText(analysis: FullAnalysis, by: Grouping | undefined, withTables: boolean): string {
  const totals = Object.entries(headline(analysis)).map(([name, value]) => `${name}: ${value}`);
  const tables = [
    sinceInstallTable(analysis.sinceInstall),
    ...(by ? [groupTable(analysis, by)] : []),
    ...(withTables ? [kindsTable(analysis), ...detailTables(analysis)] : []),
  ];
  return [
    [totals.join("   "), ...remarks(analysis)].join("\n"),
    adviceText(analysis),
    ...tables.filter(hasRows).map(tableText),
    ...(by || withTables ? [] : ["See more with --by day|project|session|model, --tables or --html FILE."]),
  ].join("\n\n");
}
