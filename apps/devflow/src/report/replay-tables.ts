import type { LeverSavings, ReplayResult, Saving } from "@devflow/ledger/analyze";
import { count } from "../ui/format.js";
import { percent } from "./format.js";
import type { Table } from "./table.js";

const LEVER_NAMES: Record<string, string> = {
  prompt: "a small fixed prompt",
  batching: "several calls in one request",
  rollover: "starting afresh when it pays",
  shortCache: "the five-minute cache",
  pointers: "not sending a file twice",
  folding: "shorter command output",
  schemas: "adding DevFlow's tools to the prompt",
  compaction: "earlier compaction",
  gate: "making the model batch its edits",
};

export const SAVING_HEADER: string[] = [
  "Input",
  "Cost",
  "Typical transcript",
  "Worst transcript",
  "Dearer",
  "By over 2%",
];

function change(saved: number, less: string, more: string): string {
  const size = percent(Math.abs(saved));
  return size === percent(0) ? "same" : `${size} ${saved > 0 ? less : more}`;
}

export function savingCells(saving: Saving): string[] {
  return [
    change(saving.inputSaved, "less", "more"),
    ...[saving.costSaved, saving.medianCostSaved, saving.worstCostSaved].map((saved) =>
      change(saved, "cheaper", "dearer"),
    ),
    `${count(saving.dearer)} of ${count(saving.transcripts)}`,
    count(saving.muchDearer),
  ];
}

function leverTable(title: string, savings: LeverSavings | undefined, note: string): Table[] {
  if (!savings?.transcripts) return [];
  const alone = Object.entries(savings.levers).map(([name, saving]) => [
    LEVER_NAMES[name] ?? name,
    ...savingCells(saving),
  ]);
  return [
    { title, header: ["Change", ...SAVING_HEADER], rows: [...alone, ["all together", ...savingCells(savings)]], note },
  ];
}

export function replayTables(replay: ReplayResult): Table[] {
  return [
    ...leverTable(
      "Replayed: devflow init in your host",
      replay.host,
      "The model is taken to batch its edits only after one is refused.",
    ),
    ...leverTable(
      "Replayed: the DevFlow harness",
      replay,
      "Replay assumes that the model otherwise acts as recorded, and says nothing about task success.",
    ),
  ];
}
