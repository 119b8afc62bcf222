// Hands a batch to workers, and follows it from here.
import { randomBytes } from "node:crypto";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { codeOf, inputError, messageOf } from "@devflow/core/errors";
import { relativePath, resolveLinks } from "@devflow/core/paths";
import { sumEntries } from "@devflow/ledger/entries";
import { tryGit } from "@devflow/workspace";
import { createRedactor } from "@devflow/workspace/secrets";
import { newRunId } from "../state/folders.js";
import { batchBudget, setBatchSpending } from "../state/shared-budget.js";
import { usageView } from "../state/view.js";
import type { Cluster, Job, News } from "./cluster.js";
import type { SortedOptions } from "./options.js";
import { fetchRef } from "./remote.js";
import { changeBatch, DEFAULT_CONCURRENCY, type Outcome, type StoredBatch, type StoredTask } from "./store.js";
import { checkoutOf, isUrl } from "./tasks.js";
import { taskView, WAITING } from "./view.js";

const BETWEEN_LOOKS_MS = 1000;

/** Whoever can start a batch must not choose where a worker sends its key, or how it confines commands. */
const WORKERS_OWN = { baseUrl: "--base-url", executor: "--executor", sandbox: "--sandbox or --no-sandbox" };

export function checkForWorkers({ each }: SortedOptions): void {
  for (const [key, flag] of Object.entries(WORKERS_OWN))
    if (each[key as keyof typeof WORKERS_OWN] !== undefined)
      throw inputError("bad-option", `On Temporal, pass ${flag} to "devflow worker", and not to the batch.`);
  if (typeof each.model === "object") throw inputError("bad-option", "On Temporal, give the model by its name.");
}

/** A repository on this machine is known to workers by its origin. */
async function remoteOf({ repo }: StoredTask): Promise<{ repo: string; folder?: string }> {
  if (isUrl(repo)) return { repo };
  const root = checkoutOf(repo);
  const url = await tryGit(root, ["config", "--get", "remote.origin.url"]);
  if (!url) throw inputError("no-remote", `Workers get code through a remote, and ${root} has no origin. Add one.`);
  return {
    repo: isUrl(url) ? url.replace(/(?<=^https?:\/\/)[^/]*@/i, "") : path.resolve(root, url),
    folder: relativePath(root, resolveLinks(repo)) || undefined,
  };
}

async function jobOf(batch: StoredBatch, task: StoredTask, { each, abort }: SortedOptions): Promise<Job> {
  const { repo, folder } = await remoteOf(task);
  const { run = newRunId(), seal = randomBytes(32).toString("hex"), outcome: _, ...given } = task;
  if (!task.run) changeBatch(batch, { type: "task", number: task.number, run, seal });
  const { size, review, gates } = batch.settings;
  const { model, ladder, tier, yes, maxWait, maxCost, maxTokens } = each;
  const redact = createRedactor(each.env ?? process.env);
  const [name, check, setup] = [task.name, task.check, task.setup].map((text) => text && redact(text));
  return {
    ...{ batch: batch.id, run, seal, folder, abort },
    task: { ...given, repo, name, check, setup },
    settings: { size, review, gates },
    options: { model: model as string | undefined, ladder, tier, yes, maxWait, maxCost, maxTokens },
  };
}

/** The tasks that the news changes, each with its new outcome. */
export function changedBy({ changes }: News, batch: StoredBatch): [StoredTask, Outcome][] {
  return changes.flatMap(({ run, outcome: fields }): [StoredTask, Outcome][] => {
    const task = batch.tasks.find((each) => each.run === run);
    if (!task || task.outcome?.ended) return [];
    const outcome = { ...WAITING, usage: task.outcome?.usage ?? WAITING.usage, ...fields };
    return isDeepStrictEqual(outcome, task.outcome ?? WAITING) ? [] : [[task, outcome]];
  });
}

export async function runOnCluster(batch: StoredBatch, given: SortedOptions, cluster: Cluster): Promise<void> {
  const { id, tasks } = batch;
  const { each, onEvent } = given;
  const note = (text: string): void => onEvent?.({ type: "note", text });

  async function store(task: StoredTask, outcome: Outcome): Promise<void> {
    const ref = `refs/heads/${outcome.branch}`;
    if (outcome.pushed && !isUrl(task.repo))
      await fetchRef(task.repo, `${ref}:${ref}`).catch((error: unknown) => note(messageOf(error)));
    changeBatch(batch, { type: "task", number: task.number, outcome });
    if (outcome.status !== "waiting") onEvent?.({ type: "task", task: taskView(batch, task, outcome) });
  }

  const jobs: Job[] = [];
  for (const task of tasks.filter(({ outcome }) => !outcome?.ended)) {
    await jobOf(batch, task, given).then(
      (job) => jobs.push(job),
      (error: unknown) => store(task, { ...WAITING, status: "failed", reason: messageOf(error), ended: !!given.abort }),
    );
  }
  const concurrency = batch.settings.concurrency ?? DEFAULT_CONCURRENCY;
  await cluster.submit({ id, concurrency, jobs, ...batchBudget(id).read() });

  let [since, isStopping, hasAnswered] = [0, false, true];
  for (;;) {
    if (each.signal?.aborted && !isStopping) {
      isStopping = true;
      await cluster.stop(id);
    }
    const news = await cluster.look(id, since).catch((error: unknown) => {
      if (codeOf(error) !== "no-worker") throw error;
      if (hasAnswered) note(`Waiting. ${messageOf(error)}`);
      return undefined;
    });
    if (!news && isStopping) return;
    hasAnswered = Boolean(news);
    if (news) {
      await setBatchSpending(id, news.spent);
      onEvent?.({ type: "spent", usage: usageView(sumEntries(news.spent)) });
      for (const [task, outcome] of changedBy(news, batch)) await store(task, outcome);
      if (!news.busy) break;
      since = news.next;
    }
    if (!news?.changes.length) await sleep(BETWEEN_LOOKS_MS);
  }
  if (tasks.every(({ outcome }) => outcome?.ended)) await cluster.finish(id);
}
