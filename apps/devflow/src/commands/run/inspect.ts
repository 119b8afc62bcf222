import { messageOf } from "@devflow/core/errors";
import { checkoutRoot, findRun, listRunIds, runFolders, titleOf, viewRun } from "@devflow/harness/runs";
import { printResult } from "../../cli/output.js";
import { count, dollars, table } from "../../ui/format.js";
import { plainText, say } from "../../ui/terminal.js";
import { type OutputFlags, printRun } from "./print.js";

export async function status(id: string | undefined, flags: OutputFlags): Promise<void> {
  printRun(await viewRun(findRun(process.cwd(), id)), flags);
}

export async function list(flags: OutputFlags): Promise<void> {
  const root = checkoutRoot(process.cwd());
  const runs = [];
  for (const id of listRunIds(root).reverse()) {
    const view = await viewRun(runFolders(root, id)).catch((error: unknown) =>
      say(`Skipped ${id}: ${messageOf(error)}`),
    );
    if (view) runs.push({ ...view, summary: undefined });
  }
  const rows = runs.map(({ id, status, usage, requirement }) => [
    id,
    status,
    count(usage.inputTokens + usage.outputTokens),
    dollars(usage.cost),
    titleOf(requirement),
  ]);
  printResult(flags, runs, () =>
    rows.length > 0
      ? plainText(table([["Run", "Status", "Tokens", "Cost", "Requirement"], ...rows], 5))
      : "There is no run yet.",
  );
}
