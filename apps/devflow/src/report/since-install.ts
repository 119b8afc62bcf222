import { knownCostOf, type Session } from "@devflow/ledger/analyze";
import { count } from "../ui/format.js";
import { partlyKnown, tokens } from "./format.js";
import type { Table } from "./table.js";

interface Side {
  sessions: number;
  requests: number;
  inputTokens: number;
  /** Of the requests whose price is known. */
  cost: number;
  isPriced: boolean;
}

export type SinceInstall = Record<"before" | "after", Side>;

function sideOf(sessions: Session[]): Side {
  const total = (size: (session: Session) => number): number => sessions.reduce((sum, one) => sum + size(one), 0);
  return {
    sessions: sessions.length,
    requests: total(({ requests }) => requests),
    inputTokens: total(({ inputTokens }) => inputTokens),
    cost: total(knownCostOf),
    isPriced: sessions.every(({ cost }) => cost !== null),
  };
}

/** In each project, the sessions before the first that shows DevFlow, and those from then on. */
export function sinceInstall(all: Session[]): SinceInstall | undefined {
  const sessions = all.filter(({ format, startedAt }) => format !== "devflow" && startedAt !== undefined);
  const dates = new Map<string, number>();
  for (const { project, hasDevflow, startedAt = 0 } of sessions)
    if (hasDevflow) dates.set(project, Math.min(startedAt, dates.get(project) ?? startedAt));
  const before = sessions.filter(({ project, startedAt = 0 }) => startedAt < (dates.get(project) ?? Number.NaN));
  const after = sessions.filter(({ project, startedAt = 0 }) => startedAt >= (dates.get(project) ?? Number.NaN));
  return before.length > 0 && after.length > 0 ? { before: sideOf(before), after: sideOf(after) } : undefined;
}

export function sinceInstallTable(comparison: SinceInstall | undefined): Table {
  return {
    title: "Before and after you installed DevFlow",
    header: ["When", "Sessions", "Cost a session", "Cost a request", "Input a request"],
    rows: Object.entries(comparison ?? {}).map(([when, { sessions, requests, inputTokens, cost, isPriced }]) => [
      when,
      count(sessions),
      partlyKnown(cost / sessions, isPriced),
      partlyKnown(cost / requests, isPriced),
      tokens(inputTokens / requests),
    ]),
    note: "The work differed, so this does not measure a saving.",
  };
}
