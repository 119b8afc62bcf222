import { on } from "node:events";
import { availableParallelism } from "node:os";
import { parentPort, type Worker } from "node:worker_threads";
import { type FileJob, type FileReader, type FileResult, fileReader, profileFinder } from "./file-result.js";
import type { AnalyzeOptions, ReadOptions } from "./options.js";
import { ResultCache } from "./result-cache.js";

/** A thread takes about as long to warm up as this takes to read. */
const BYTES_PER_WORKER = 40e6;
/** Each thread needs some 70 MB. */
const MAX_WORKERS = 2;
/** A worker has its next files at hand while the main thread is busy with its own. */
const JOBS_IN_HAND = 4;

/** Answers `analyze` from the thread that its `startWorker` started. */
export async function serveAnalysis(options: ReadOptions): Promise<void> {
  if (!parentPort) throw new Error("serveAnalysis runs only in a worker thread.");
  const read = fileReader(options);
  for await (const [job] of on(parentPort, "message")) parentPort.postMessage(JSON.stringify(await read(job)));
}

/** A worker that fails costs only time: its files are read by `fallback`. */
function readerIn(worker: Worker, fallback: FileReader): FileReader {
  const waiting: ((json?: string) => void)[] = [];
  let isAlive = true;
  worker.on("message", (json) => waiting.shift()?.(json));
  worker.on("error", () => {});
  worker.on("exit", () => {
    isAlive = false;
    for (const resolve of waiting.splice(0)) resolve();
  });
  return async (job) => {
    if (!isAlive) return fallback(job);
    worker.postMessage(job);
    const json = await new Promise<string | undefined>((resolve) => waiting.push(resolve));
    return json === undefined ? fallback(job) : JSON.parse(json);
  };
}

/** Each job's result, from the cache or else from the file, on several cores if there is enough to read. */
export async function readAll(jobs: FileJob[], options: AnalyzeOptions): Promise<Map<string, FileResult>> {
  const cache = new ResultCache(options.cache?.dir, options.cache?.key);
  const profileOf = profileFinder(options);
  const hasTodaysPrices = ({ profiles }: FileResult): boolean =>
    Object.entries(profiles).every(([model, profile]) => JSON.stringify(profile) === JSON.stringify(profileOf(model)));
  const results = new Map<string, FileResult>();
  const keep = (file: string, result: FileResult): void => {
    if (!options.curves)
      for (const curve of result.conversations) Object.assign(curve, { recorded: [], replayed: [], jumps: [] });
    results.set(file, result);
  };
  const unread = jobs.flatMap((job) => {
    const slot = cache.slot(job);
    const kept = slot.load();
    if (!kept || !hasTodaysPrices(kept)) return { job, slot };
    keep(job.file, kept);
    return [];
  });
  // Largest first, so that no thread is left alone with a large file at the end.
  unread.sort((a, b) => a.slot.bytes - b.slot.bytes);
  const totalBytes = unread.reduce((sum, { slot }) => sum + slot.bytes, 0);
  let readBytes = 0;
  const work = async (read: FileReader): Promise<void> => {
    for (let next = unread.pop(); next; next = unread.pop()) {
      const result = await read(next.job);
      next.slot.save(result);
      keep(next.job.file, result);
      readBytes += next.slot.bytes;
      options.onProgress?.(readBytes, totalBytes);
    }
  };

  const own = fileReader(options);
  const wanted = Math.min(MAX_WORKERS, availableParallelism() - 1, unread.length - 1, totalBytes / BYTES_PER_WORKER);
  const workers = Array.from({ length: wanted }).flatMap(() => options.startWorker?.() ?? []);
  const readers = workers.map((worker) => readerIn(worker, own));
  const inHand = unread.length > 10 * JOBS_IN_HAND ? JOBS_IN_HAND : 1;
  try {
    await Promise.all([own, ...readers.flatMap((read) => Array<FileReader>(inHand).fill(read))].map(work));
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
  return results;
}
