import path from "node:path";
import { type LedgerEntry, readEntries, sumEntries } from "@devflow/ledger/entries";
import type { State } from "./types.js";

/** The requests made during one go at a stage. A conversation can outlast a go, so they are told apart by time. */
export function entriesOf(id: string, { history, current }: State, entries: LedgerEntry[]): LedgerEntry[] {
  const goes = [...history, ...(current ? [current] : [])];
  const goOf = ({ stage, time }: LedgerEntry): string | undefined =>
    goes.findLast((go) => go.stage === stage && go.startedAt && go.startedAt <= time)?.id;
  return entries.filter((entry) => goOf(entry) === id);
}

/** One line for each rung of the ladder that worked. */
export function costsOfRungs(stateDir: string, state: State): string[] {
  const entries = readEntries(path.join(stateDir, "usage.jsonl"));
  return [...new Set(state.history.flatMap(({ facts }) => facts?.rung ?? []))].map((rung) => {
    const goes = state.history.filter(({ facts }) => facts?.rung === rung);
    const { requests, inputTokens, outputTokens, cost } = sumEntries(
      goes.flatMap(({ id }) => entriesOf(id, state, entries)),
    );
    const spent = cost === undefined ? `${inputTokens + outputTokens} tokens` : `$${cost.toFixed(4)}`;
    return `${rung}: ${spent} in ${requests} request${requests === 1 ? "" : "s"} (${goes.map(({ stage }) => stage).join(", ")})`;
  });
}
