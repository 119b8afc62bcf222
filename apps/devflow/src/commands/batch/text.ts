import type { BatchView, TaskView } from "@devflow/harness";
import { isUrl, repoName } from "@devflow/harness/batch";
import type { UsageView } from "@devflow/harness/runs";
import stringWidth from "string-width";
import { count, counted, dollars, table } from "../../ui/format.js";
import { oneLine } from "../../ui/progress.js";
import { plainText } from "../../ui/terminal.js";

const NAME_WIDTH = 40;

export const spent = ({ cost, inputTokens, outputTokens }: UsageView): string =>
  cost === null ? `${count(inputTokens + outputTokens)} tokens` : dollars(cost);

function taskTable(tasks: TaskView[]): string {
  const hasRepos = tasks.some(({ repo }) => repo !== tasks[0]?.repo);
  const hasChecks = tasks.some(({ check }) => check);
  const columns: [title: string | false, cell: (task: TaskView) => string | null][] = [
    ["#", ({ number }) => String(number)],
    ["Task", ({ name }) => oneLine(name, NAME_WIDTH)],
    [hasRepos && "Repository", ({ repo }) => oneLine(repoName(repo), NAME_WIDTH)],
    ["Status", ({ status }) => status],
    ["Branch", ({ branch }) => branch],
    ["Proof", ({ proof }) => proof],
    [hasChecks && "Check", ({ check }) => check],
    ["Cost", ({ usage }) => spent(usage)],
  ];
  const shown = columns.filter(([title]) => title);
  const rows = tasks.map((task) => shown.map(([, cell]) => cell(task) ?? "-"));
  return table([shown.map(([title]) => String(title)), ...rows], shown.length - 1, stringWidth);
}

/** One line for each thing that there is to say, with all the tasks that it is true of. */
function grouped(tasks: TaskView[], textOf: (task: TaskView) => string | false | null | undefined): string[] {
  const groups = new Map<string, string[]>();
  for (const task of tasks) {
    const text = textOf(task);
    if (text) groups.set(text, [...(groups.get(text) ?? []), `#${task.number}`]);
  }
  return [...groups].map(([text, numbers]) => `${numbers.join(", ")}: ${text.trimEnd().replaceAll("\n", "\n  ")}`);
}

const whatStops = ({ question, reason, run }: TaskView): string | undefined =>
  question ? `${question}\nAnswer with "devflow approve ${run}" or "devflow reject ${run}".` : reason;

function whereIs({ branch, pushed, repo, folder }: TaskView): string | false | null {
  return branch && (pushed ? `pushed to ${isUrl(repo) ? repo : `the origin of ${repo}`}` : `in ${folder}`);
}

export function describeBatch({ id, status, tasks, usage, budget }: BatchView): string {
  const counts = [...new Set(tasks.map((task) => task.status))].map(
    (each) => `${count(tasks.filter((task) => task.status === each).length)} ${each}`,
  );
  const limit = budget.maxCost === null ? "" : ` of ${dollars(budget.maxCost)}`;
  const places = [...new Set(tasks.map(whereIs).filter(Boolean))];
  const canGoOn = status !== "running" && tasks.some(({ ended }) => !ended);
  return plainText(
    [
      taskTable(tasks),
      grouped(tasks, whatStops).join("\n"),
      places.length === 1 ? `The branches are ${places[0]}` : grouped(tasks, whereIs).join("\n"),
      `Batch ${id}: ${counts.join(", ")}. Spent ${spent(usage)}${limit} in ${counted(usage.requests, "request")}.`,
      canGoOn && `To go on: devflow batch --resume ${id}`,
    ]
      .filter(Boolean)
      .join("\n\n"),
  );
}
