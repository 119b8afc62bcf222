import type { RunView, UsageView } from "@devflow/harness/runs";
import { unescapeMarkup } from "@devflow/harness/runs";
import { count, dollars, table } from "./format.js";

function usageTable({ stages, usage }: RunView): string {
  const isPriced = usage.cost !== null || stages.some(({ cost }) => cost);
  const figures = ({ requests, inputTokens, cachedTokens, outputTokens, cost }: UsageView): string[] => [
    ...[requests, inputTokens, cachedTokens, outputTokens].map(count),
    ...(isPriced ? [dollars(cost)] : []),
  ];
  const rows = [
    ["Stage", "Outcome", "Requests", "Input", "Cached", "Output", ...(isPriced ? ["Cost"] : [])],
    ...stages.map((stage) => [stage.stage, stage.outcome ?? "unfinished", ...figures(stage)]),
    ["Total", "", ...figures(usage)],
  ];
  return `${table(rows, 2)}${isPriced ? "" : "\nThe cost is unknown: this model has no price."}`;
}

/** What the user can do now. */
export function nextCommand({ id, status, branch, question, inPlace }: RunView): string {
  if (question) return `Answer with "devflow approve ${id} [--note TEXT]" or "devflow reject ${id} --note TEXT".`;
  if (status === "paused") return `Go on with "devflow resume ${id}".`;
  if (inPlace && status !== "answered")
    return `The work is in this folder. See it with "devflow diff ${id}", or take it back with "devflow undo".`;
  if (!branch) return "";
  return status === "completed"
    ? `The change is on branch ${branch}. Bring it in with "devflow apply ${id}".\nSee it with "devflow diff ${id}", or open or update its pull request with "devflow pr ${id}".`
    : `The work so far is on branch ${branch}. Build on it with: devflow run --from ${id} "..."`;
}

export const outcomeOf = ({ status, proof }: RunView): string =>
  status === "completed" && proof ? `${status}, ${proof}` : status;

function nextStep(view: RunView): string {
  const { id, question, reason, status, stages } = view;
  const hasChange = stages.some(({ role }) => role === "solo" || role === "developer");
  const look = hasChange ? `See the change with "devflow diff ${id}".\n` : "";
  if (question) return `${question}\n\n${look}${nextCommand(view)}`;
  return status === "paused"
    ? `${reason}\n${look}${nextCommand(view)} Add --note TEXT to steer it.`
    : nextCommand(view);
}

export function describeRun(view: RunView, closing = nextStep(view)): string {
  return [
    unescapeMarkup(view.summary ?? "").trimEnd(),
    usageTable(view),
    `Run ${view.id}: ${outcomeOf(view)}.\n${closing}`.trimEnd(),
  ]
    .filter(Boolean)
    .join("\n\n");
}
