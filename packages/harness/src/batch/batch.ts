import { createHash } from "node:crypto";
import path from "node:path";
import { codeOf, DevflowError, inputError } from "@devflow/core/errors";
import { LOCK_STALE_MS, withLock } from "@devflow/core/lock";
import { currentBranch, findCommit, hasUncommittedChanges } from "@devflow/workspace";
import { createRedactor } from "@devflow/workspace/secrets";
import { newRunId } from "../state/folders.js";
import { recallOptions, rememberOptions } from "../state/options.js";
import { batchDir, setBatchLimits } from "../state/shared-budget.js";
import type { Cluster } from "./cluster.js";
import { runLocally } from "./local.js";
import { checkForWorkers, runOnCluster } from "./on-cluster.js";
import { type BatchOptions, type SortedOptions, sortOptions } from "./options.js";
import { onCluster } from "./steer.js";
import {
  changeBatch,
  createBatch,
  driverLock,
  findBatch,
  latestBatch,
  type Place,
  type StoredBatch,
  type StoredTask,
} from "./store.js";
import { isUrl, parseTasks, readTasks, type Task, type TaskEntry } from "./tasks.js";
import { type BatchView, viewStored } from "./view.js";

export interface StartBatchOptions extends BatchOptions {
  /** A task file, or the list that one would hold. */
  tasks: string | TaskEntry[];
  /** Starts anew, although a batch of the same tasks is unfinished. */
  fresh?: boolean;
}

/** The user may go on working, and every task should still start from the same commit. */
async function pinned(tasks: Task[], { each, onEvent }: SortedOptions): Promise<StoredTask[]> {
  const redact = createRedactor(each.env ?? process.env);
  const commits = new Map<string, Pick<StoredTask, "commit" | "startBranch">>();
  const stored: StoredTask[] = [];
  for (const task of tasks) {
    const { repo, base = "HEAD" } = task;
    const key = `${repo}\0${base}`;
    if (!isUrl(repo) && !commits.has(key)) {
      const commit = await findCommit(repo, base);
      commits.set(key, { commit, startBranch: await currentBranch(repo) });
      if (commit && !task.base && (await hasUncommittedChanges(repo)))
        onEvent?.({ type: "note", text: `Uncommitted changes in ${repo} are not part of this batch.` });
    }
    const digest = createHash("sha256").update(JSON.stringify(task)).digest("hex");
    stored.push({
      ...task,
      requirement: redact(task.requirement),
      number: stored.length + 1,
      digest,
      ...commits.get(key),
    });
  }
  return stored;
}

/** Whether the tasks are the batch's, perhaps edited since: a file that was filled with other work shares none. */
function isContinuedBy(tasks: StoredTask[], batch: StoredBatch, file: string | undefined): boolean {
  const digests = new Set(tasks.map(({ digest }) => digest));
  return batch.file === file && batch.tasks.some(({ digest }) => digests.has(digest));
}

/** The tasks as they are listed now, each with what the batch has done of it. */
function carriedOver(tasks: StoredTask[], batch: StoredBatch): StoredTask[] {
  const left = [...batch.tasks];
  return tasks.map((task) => {
    const at = left.findIndex(({ digest }) => digest === task.digest);
    return { ...(at < 0 ? task : left.splice(at, 1)[0]), number: task.number } as StoredTask;
  });
}

/** The options that the batch last had, with those given now on top. A model or executor object is not remembered. */
async function remembered(id: string, { each }: SortedOptions): Promise<SortedOptions["each"]> {
  const { model, executor } = each;
  const options = await recallOptions(batchDir(id), {
    ...each,
    model: typeof model === "object" ? undefined : model,
    executor: typeof executor === "object" ? executor.name : executor,
  });
  await rememberOptions(batchDir(id), options);
  return {
    ...each,
    ...options,
    ...(typeof model === "object" && { model, ladder: undefined }),
    executor: executor ?? options.executor,
  };
}

interface Go {
  resumed: boolean;
  /** The list as it is now. */
  tasks?: StoredTask[];
}

async function work(batch: StoredBatch, asked: SortedOptions, go: Go, cluster?: Cluster): Promise<void> {
  const { id } = batch;
  const given = { ...asked, each: await remembered(id, asked) };
  await setBatchLimits(id, given.limits);
  changeBatch(batch, { type: "settings", settings: given.settings });
  if (go.tasks) changeBatch(batch, { type: "tasks", tasks: carriedOver(go.tasks, batch) });
  const { tasks, usage } = await viewStored(batch);
  given.onEvent?.({ type: "batch", id, tasks, resumed: go.resumed });
  given.onEvent?.({ type: "spent", usage });
  await (cluster ? runOnCluster(batch, given, cluster) : runLocally(batch, given));
}

/** A batch stays on this machine or on Temporal, as its runs' records are in one place only. */
function placeOf({ id, settings, tasks }: StoredBatch, given: SortedOptions): Place | undefined {
  if (given.settings.temporal && !settings.temporal && tasks.some(({ run }) => run))
    throw inputError(
      "bad-option",
      `Batch ${id} began on this machine. Leave out --temporal, or start anew with --fresh.`,
    );
  const place = given.settings.temporal ? { ...settings.temporal, ...given.settings.temporal } : settings.temporal;
  if (place) checkForWorkers(given);
  return place;
}

async function driveBatch(id: string, asked: SortedOptions, go: Go): Promise<BatchView> {
  let won = false;
  const drive = async (lost: AbortSignal): Promise<void> => {
    won = true;
    const batch = findBatch("", id);
    const temporal = placeOf(batch, asked);
    const signal = AbortSignal.any([lost, ...(asked.each.signal ? [asked.each.signal] : [])]);
    const given = { ...asked, settings: { ...asked.settings, temporal }, each: { ...asked.each, signal } };
    await (temporal
      ? onCluster(temporal, given.connect, (cluster) => work(batch, given, go, cluster))
      : work(batch, given, go));
  };
  await withLock(driverLock(id), drive, { waitMs: LOCK_STALE_MS + 2500 }).catch((error: unknown) => {
    if (won || codeOf(error) !== "locked") throw error;
    throw new DevflowError("batch-claimed", `Another process is working on batch ${id}.`);
  });
  return viewStored(findBatch("", id));
}

/** Takes many requirements to branches. An unfinished batch of the same tasks goes on, so nothing is paid for twice. */
export async function startBatch({ tasks: source, fresh, ...options }: StartBatchOptions): Promise<BatchView> {
  const given = sortOptions(options);
  const cwd = path.resolve(options.cwd);
  const file = typeof source === "string" ? path.resolve(cwd, source) : undefined;
  const tasks = file ? await readTasks(file, cwd) : parseTasks(source, { source: "tasks", dir: cwd, cwd });
  const stored = await pinned(tasks, given);
  const earlier = fresh ? undefined : latestBatch((batch) => isContinuedBy(stored, batch, file));
  // One that never began a run has nothing to keep, and its options may be what kept it from that.
  if (earlier?.tasks.some(({ run }) => run) && earlier.tasks.some(({ outcome }) => !outcome?.ended))
    return driveBatch(earlier.id, given, { resumed: true, tasks: stored });
  const id = newRunId();
  await setBatchLimits(id, given.limits);
  createBatch(id, { startedAt: new Date().toISOString(), cwd, file, tasks: stored });
  return driveBatch(id, given, { resumed: false });
}

/** Goes on with every task that has not ended. `id` defaults to the latest batch that was started from `cwd`. */
export async function resumeBatch({ id, ...options }: BatchOptions & { id?: string | undefined }): Promise<BatchView> {
  const given = sortOptions(options);
  return driveBatch(findBatch(options.cwd, id).id, given, { resumed: true });
}

/** Ends every task that has not ended, keeping its work on its branch. */
export async function abortBatch({ id, ...options }: BatchOptions & { id?: string | undefined }): Promise<BatchView> {
  const given = { ...sortOptions(options), abort: true };
  return driveBatch(findBatch(options.cwd, id).id, given, { resumed: true });
}
