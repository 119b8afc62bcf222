import path from "node:path";
import { createBatchEditor } from "@devflow/batch-edit";
import { type Applied, applyBranch, isSquashedInHead } from "@devflow/workspace";
import { type DeliveredRun, requireDelivered, subjectOf, withEarlierRuns } from "../github/delivered.js";
import { accountOf } from "../state/account.js";
import { lineageOf } from "../state/history.js";
import { joinSections } from "../state/sections.js";
import { checkedText } from "../state/user-text.js";

export interface ApplyOptions {
  root: string;
  /** The latest run by default. */
  id?: string | undefined;
  /** Applies the unfinished work of a failed run. */
  force?: boolean | undefined;
  /** Makes one commit with the user's own `git commit`, in place of a merge. */
  squash?: boolean | undefined;
  /** That commit's message. It implies `squash`. */
  message?: string | undefined;
  /** Aborting it leaves the checkout as it was. */
  signal?: AbortSignal | undefined;
}

export interface AppliedRun extends Applied {
  id: string;
  branch: string;
  /** Those of `files` that pin packages: what is installed no longer matches them. */
  lockfiles: string[];
}

const LOCKFILE =
  /\.lock[bd]?$|[-.]lock\.(json|ya?ml|hcl)$|^(npm-shrinkwrap\.json|go\.sum|gradle\.lockfile|Package\.resolved|requirements.*\.txt)$/;

/** Names the oldest work that HEAD lacks, and then tells what each run since did. */
async function squashMessage(run: DeliveredRun, tip: string): Promise<string> {
  const { root } = run.folders;
  let runs: DeliveredRun[] = withEarlierRuns(run);
  for (const [at, { state, commit }] of [...runs.entries()].slice(0, -1).reverse()) {
    if (!(await isSquashedInHead(root, lineageOf(state)[0], commit))) continue;
    runs = runs.slice(at + 1);
    break;
  }
  const accounts = runs.flatMap(({ state }) => accountOf(state));
  const issues = new Set(runs.flatMap(({ state }) => state.input.issue ?? []));
  const closing = run.state.status === "completed" ? [...issues].map((url) => `Closes ${url}`) : [];
  return joinSections([await subjectOf(runs[0] ?? run, tip), ...new Set(accounts), ...closing]);
}

/** Brings a run's branch into the checkout, all or nothing. */
export async function applyRun(options: ApplyOptions): Promise<AppliedRun> {
  const { message, signal } = options;
  const run = await requireDelivered(options, "apply");
  const { folders, state, branch, tip } = run;
  const { root } = folders;
  const given = message === undefined ? undefined : checkedText(message, "commit message");
  const result = await applyBranch(root, {
    branch,
    signal,
    squash: given ?? (options.squash ? await squashMessage(run, tip) : undefined),
    lineage: lineageOf(state),
    writerFor: (journalDir) => createBatchEditor({ roots: [root], journalDir }),
  });
  const lockfiles = result.files.filter((file) => LOCKFILE.test(path.basename(file)));
  return { id: folders.id, branch, ...result, lockfiles };
}
