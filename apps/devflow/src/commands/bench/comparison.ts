import { tokens } from "../../report/format.js";
import { tableText } from "../../report/table.js";
import { count, dollars } from "../../ui/format.js";
import { type Estimate, savingOf } from "./statistics.js";
import type { Measures, Trial } from "./trial.js";

interface AgentTotals extends Omit<Measures, "toolOutputTokens"> {
  runs: number;
  solved: number;
  /** What all runs cost, failed ones too, for each that passed. */
  costPerSolved: number | null;
  /** The share of this agent's cost that DevFlow saved. */
  saved: Estimate | null;
}

interface Comparison {
  agents: Record<string, AgentTotals>;
  /** DevFlow's, over all its runs. */
  stages: Record<string, { runs: number; steps: number; cost: number | null }>;
  /** Null if no run reported on its checks. */
  checkFailures: number | null;
  runs: Trial[];
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const sumIfKnown = (values: (number | null)[]): number | null =>
  values.every((value) => value !== null) ? sum(values) : null;

function totalsOf(trials: Trial[], ours: Trial[]): AgentTotals {
  const total = (key: Exclude<keyof Measures, "cost" | "toolOutputTokens">): number =>
    sum(trials.map((trial) => trial[key]));
  const cost = sumIfKnown(trials.map((trial) => trial.cost));
  const solved = trials.filter((trial) => trial.passed).length;
  const costs = trials.map((trial, at) => ({ on: ours[at]?.cost ?? Number.NaN, off: trial.cost ?? Number.NaN }));
  return {
    runs: trials.length,
    solved,
    cost,
    costPerSolved: cost === null || solved === 0 ? null : cost / solved,
    saved: trials === ours || costs.some(({ on, off }) => Number.isNaN(on + off)) ? null : savingOf(costs),
    steps: total("steps"),
    inputTokens: total("inputTokens"),
    cachedTokens: total("cachedTokens"),
    uncachedTokens: total("uncachedTokens"),
    outputTokens: total("outputTokens"),
    seconds: total("seconds"),
  };
}

/** Each round is every agent's run of one task. */
export function compare(rounds: Trial[][]): Comparison {
  const runs = rounds.flat();
  const runsOf = (agent: string): Trial[] => runs.filter((trial) => trial.agent === agent);
  const ours = runsOf("devflow");
  const agents = [...new Set(runs.map(({ agent }) => agent))].map((agent) => [
    agent,
    totalsOf(agent === "devflow" ? ours : runsOf(agent), ours),
  ]);
  const stages: Comparison["stages"] = {};
  for (const { stage, requests, cost } of ours.flatMap((trial) => trial.stages ?? [])) {
    const before = stages[stage] ?? { runs: 0, steps: 0, cost: 0 };
    stages[stage] = { runs: before.runs + 1, steps: before.steps + requests, cost: sumIfKnown([before.cost, cost]) };
  }
  const failures = ours.flatMap((trial) => trial.checkFailures ?? []);
  const checkFailures = failures.length > 0 ? sum(failures) : null;
  return { agents: Object.fromEntries(agents), stages, checkFailures, runs };
}

const USAGE_HEADER = ["Cost", "Cached", "Uncached", "Output", "Requests", "Time"];
const usageCells = (used: Omit<Measures, "toolOutputTokens">): string[] => [
  dollars(used.cost),
  ...[used.cachedTokens, used.uncachedTokens, used.outputTokens].map(tokens),
  count(used.steps),
  `${count(Math.round(used.seconds))} s`,
];

function ratioText(saved: Estimate | null): string {
  if (!saved) return "";
  const ratio = (share: number): string => (1 - share).toFixed(2);
  const { value, low, high } = saved;
  return low === null || high === null ? ratio(value) : `${ratio(value)} (${ratio(high)} to ${ratio(low)})`;
}

export function comparisonText({ agents, stages, checkFailures, runs }: Comparison): string {
  return [
    {
      title: "Runs",
      header: ["Task", "Agent", "Solved", ...USAGE_HEADER],
      textColumns: 3,
      rows: runs.map((run) => [run.task, run.agent, run.passed ? "yes" : "no", ...usageCells(run)]),
    },
    {
      title: "DevFlow's stages",
      header: ["Stage", "Runs", "Requests", "Cost"],
      rows: Object.entries(stages).map(([name, { runs, steps, cost }]) => [
        name,
        count(runs),
        count(steps),
        dollars(cost),
      ]),
      note: `Check failures: ${checkFailures === null ? "unknown" : count(checkFailures)}.`,
    },
    {
      title: "Totals",
      header: ["Agent", "Solved", "Per solved", ...USAGE_HEADER, "DevFlow's cost / this"],
      rows: Object.entries(agents).map(([name, totals]) => [
        name,
        `${totals.solved} of ${totals.runs}`,
        totals.solved > 0 ? dollars(totals.costPerSolved) : "",
        ...usageCells(totals),
        ratioText(totals.saved),
      ]),
      note: "Failed runs count towards cost. Intervals are 95%.",
    },
  ]
    .map(tableText)
    .join("\n\n");
}
