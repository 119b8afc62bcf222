import path from "node:path";
import { type LedgerEntry, readEntries, sumEntries } from "@devflow/ledger/entries";
import { parseRung } from "./ladder.js";
import type { State } from "./types.js";

/** The requests made during one go at a stage. A conversation can outlast a go, so they are told apart by time. */
export function entriesOf(id: string, { history, current }: State, entries: LedgerEntry[]): LedgerEntry[] {
  const goes = [...history, ...(current ? [current] : [])];
  const goOf = ({ stage, time }: LedgerEntry): string | undefined =>
    goes.findLast((go) => go.stage === stage && go.startedAt && go.startedAt <= time)?.id;
  return entries.filter((entry) => goOf(entry) === id);
}

/** One line for each rung that worked. A request that another model served, as an explorer's, goes under that model. */
export function costsOfRungs(stateDir: string, state: State): string[] {
  if (!state.history.some(({ facts }) => facts?.rung)) return [];
  const entries = readEntries(path.join(stateDir, "usage.jsonl"));
  const spending = state.history.flatMap(({ id, role, stage, facts }) =>
    entriesOf(id, state, entries).map((entry) => {
      const isOwn = entry.role === role;
      const rung = isOwn && facts?.rung ? parseRung(facts.rung) : undefined;
      return { entry, payer: rung?.model === entry.model ? rung.name : entry.model, work: isOwn ? stage : entry.role };
    }),
  );
  return [...new Set(spending.map(({ payer }) => payer))].map((payer) => {
    const own = spending.filter((each) => each.payer === payer);
    const { requests, inputTokens, outputTokens, cost } = sumEntries(own.map(({ entry }) => entry));
    const spent = cost === undefined ? `${inputTokens + outputTokens} tokens` : `$${cost.toFixed(4)}`;
    const works = [...new Set(own.map(({ work }) => work))].join(", ");
    return `${payer}: ${spent} in ${requests} request${requests === 1 ? "" : "s"} (${works})`;
  });
}
