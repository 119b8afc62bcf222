import { installedAt } from "@devflow/hosts/installed-at";
import { INSTALLABLE_FORMATS, knownCostOf, type Session } from "@devflow/ledger/analyze";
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

/** When each project that has DevFlow got it: at its install, or at an earlier session that shows it. */
export function installDates(sessions: Session[]): Map<string, number> {
  const dates = new Map<string, number>();
  for (const project of new Set(sessions.map(({ project }) => project))) {
    const time = installedAt(project);
    if (time !== undefined) dates.set(project, time);
  }
  for (const { project, hasDevflow, startedAt } of sessions)
    if (hasDevflow && startedAt !== undefined) dates.set(project, Math.min(startedAt, dates.get(project) ?? startedAt));
  return dates;
}

/** The sessions of those projects before the install, and after it. */
export function sinceInstall(all: Session[]): SinceInstall | undefined {
  const sessions = all.filter(
    ({ format, startedAt }) => INSTALLABLE_FORMATS.includes(format) && startedAt !== undefined,
  );
  const dates = installDates(sessions);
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
