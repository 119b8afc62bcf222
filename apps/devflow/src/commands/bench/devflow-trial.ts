import path from "node:path";
import { DevflowError } from "@devflow/core/errors";
import type { Progress, RunView } from "@devflow/harness";
import { execaNode } from "execa";
import { EXIT } from "../../cli/output.js";
import { readRunUsage } from "../../report/run-usage.js";
import type { Checkout } from "./checkout.js";
import { checkBranch } from "./clone.js";
import { eventsIn, type Levers, lastLines, measuresOf, type Trial } from "./trial.js";

type Event = Progress | ({ type: "result"; proof?: string } & RunView) | { type: "error"; error: { message: string } };

const OUTPUT_KINDS = new Set(["read", "search", "check", "shell"]);

/** One `devflow run` of the task. A run that fails or pauses is a trial that did not pass; one that cannot start throws. */
export async function devflowTrial(checkout: Checkout, levers: Levers, runOptions: string[]): Promise<Trial> {
  const { task, root, config } = checkout;
  const own = runOptions.filter((option) => option !== "--json");
  const args = ["run", ...own, "--events", "--yes", "--levers", levers, "--", task.requirement];
  const child = await execaNode(process.argv[1] ?? "", args, { cwd: root, stdin: "ignore", ipc: false, reject: false });
  const events = eventsIn<Event>(child.stdout);
  const last = events.at(-1);
  if (last?.type !== "result") {
    const why = last?.type === "error" ? last.error.message : lastLines(child.stderr);
    throw new DevflowError("run-failed", `devflow run gave no result for "${task.name}":\n${why}`, {
      badInput: child.exitCode === EXIT.badInput,
    });
  }

  const { id, status, branch, stages, proof, reason } = last;
  const runDir = path.join(root, ".devflow", "runs", id);
  const { ledger, analysis } = await readRunUsage(runDir, config.prices);
  const checks = events.filter((event) => event.type === "checks");
  const delivered = status === "completed" && branch;
  return {
    task: task.name,
    agent: "devflow",
    levers,
    id,
    status,
    ...(delivered ? await checkBranch(checkout, branch, runDir) : { passed: false, note: reason }),
    toolOutputTokens: analysis.kinds.reduce((sum, { kind, tokens }) => sum + (OUTPUT_KINDS.has(kind) ? tokens : 0), 0),
    ...measuresOf(ledger.totals(), child.durationMs),
    stages,
    proof,
    checkFailures: checks.length > 0 ? checks.filter(({ status }) => status === "failed").length : undefined,
  };
}
