import type { Analysis, ItemKind, Spending } from "@devflow/ledger/analyze";
import { count, dollars } from "../ui/format.js";
import { partlyKnown, percent, tokens } from "./format.js";
import type { Table } from "./table.js";

export const KIND_NAMES: Record<ItemKind, string> = {
  fixed: "prompt and opening context",
  user: "user text",
  assistant: "assistant text",
  reasoning: "reasoning",
  host: "added by the program",
  summary: "summaries",
  read: "file reads",
  search: "searches",
  edit: "edits",
  check: "checks",
  shell: "other commands",
  todo: "to-do lists",
  subagent: "subagents and advisors",
  other: "other tools",
};
const MERGE_NAMES = {
  edit: "edit after edit",
  check: "check after edit",
  lookup: "independent read or search",
  todo: "to-do list only",
};
const BREAK_NAMES = {
  pause: "pause outlasted the cache",
  restart: "compaction or rollover",
  model: "model changed",
  changed: "prefix changed or evicted",
};

const entries = Object.entries as <Key extends string, Value>(record: Record<Key, Value>) => [Key, Value][];

export function spendingTable(title: string, label: string, groups: Record<string, Spending>): Table {
  return {
    title,
    header: [label, "Requests", "Uncached", "Cache read", "Cached for 5 min", "Cached for 1 h", "Output", "Cost"],
    rows: entries(groups)
      .sort(([, a], [, b]) => (b.cost ?? 0) - (a.cost ?? 0))
      .map(([name, { requests, usage, cost }]) => [
        name,
        count(requests),
        ...[usage.uncached, usage.cacheRead, usage.cacheWrite5m, usage.cacheWrite1h, usage.output].map(tokens),
        dollars(cost),
      ]),
  };
}

export function kindsTable({ kinds, inputTokens }: Analysis): Table {
  return {
    title: "Where the input went",
    header: ["Kind", "Size", "Carried", "Share"],
    rows: kinds.map((item) => [
      KIND_NAMES[item.kind],
      tokens(item.tokens),
      tokens(item.carriedTokens),
      percent(item.carriedTokens / inputTokens),
    ]),
    note: "Carried is an item's size times the requests that carried it.",
  };
}

export function heaviestTable({ heaviest, inputTokens }: Analysis): Table {
  return {
    title: "Heaviest files and commands",
    header: ["Item", "Kind", "Times", "Size", "Carried", "Share"],
    textColumns: 2,
    rows: heaviest.map((item) => [
      item.subject,
      KIND_NAMES[item.kind],
      count(item.count),
      tokens(item.tokens),
      tokens(item.carriedTokens),
      percent(item.carriedTokens / inputTokens),
    ]),
  };
}

/** Rows that would be all zeros are left out. */
export function wasteTables({ mergeable, cacheBreaks, searches, cost }: Analysis): Table[] {
  return [
    {
      title: "Rounds that could have been merged",
      header: ["Round", "Count", "Input"],
      rows: entries(mergeable)
        .filter(([, { rounds }]) => rounds > 0)
        .map(([kind, { rounds, inputTokens }]) => [MERGE_NAMES[kind], count(rounds), tokens(inputTokens)]),
    },
    {
      title: "Cache breaks",
      header: ["Cause", "Count", "Paid again", "Extra cost"],
      rows: entries(cacheBreaks)
        .filter(([, found]) => found.count > 0)
        .map(([cause, found]) => [
          BREAK_NAMES[cause],
          count(found.count),
          tokens(found.tokens),
          partlyKnown(found.extraCost, cost !== null),
        ]),
    },
    {
      title: "Searches after compressed output",
      header: ["Searches", "Count"],
      rows:
        searches.shortened === 0
          ? []
          : [
              ["with a folded or cut result", count(searches.shortened)],
              ["repeated within three rounds", count(searches.repeated)],
            ],
    },
  ];
}
