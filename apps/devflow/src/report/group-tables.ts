import { type Analysis, type Grouping, knownCostOf, type Spending } from "@devflow/ledger/analyze";
import { count } from "../ui/format.js";
import { costText, localTime, percent, tokens } from "./format.js";
import type { Table } from "./table.js";

export function groupTable(analysis: Analysis, by: Grouping): Table {
  const bill = knownCostOf(analysis);
  const title = `Cost by ${by}`;
  const header = ["Cost", "Share", "Requests", "Input"];
  const figures = (group: Spending): string[] => [
    costText(group),
    knownCostOf(group) > 0 ? percent(knownCostOf(group) / bill) : "",
    count(group.requests),
    tokens(group.inputTokens),
  ];
  if (by !== "session") {
    const rows = analysis.by[by].map((group) => [group.name, ...figures(group)]);
    return { title, header: [by.replace(/^./, (first) => first.toUpperCase()), ...header], rows };
  }
  const rows = analysis.by.session.map((session) => [
    session.name,
    localTime(session.startedAt),
    folderName(session.project),
    [...session.title].slice(0, 40).join(""),
    ...figures(session),
  ]);
  return { title, header: ["Session", "Started", "Project", "First words", ...header], rows, textColumns: 4 };
}

/** A transcript may come from another platform than this one. */
export const folderName = (project: string): string => project.split(/[\\/]/).findLast(Boolean) ?? project;
