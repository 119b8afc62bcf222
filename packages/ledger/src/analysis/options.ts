import type { Worker } from "node:worker_threads";
import type { PriceOverrides } from "../prices.js";
import type { Experiment } from "../replay/replay.js";
import type { HostInstall } from "../replay/setup.js";
import type { TranscriptReader } from "../transcripts/readers/types.js";
import type { CommandClassifier } from "./calls.js";
import type { Grouping } from "./groups.js";

/** What decides a single file's result. */
export interface ReadOptions {
  /** Asked before the built-in readers. */
  readers?: TranscriptReader[];
  prices?: PriceOverrides;
  /** Without it, no shell command counts as a read, search or check. */
  classify?: CommandClassifier;
  /** Hides credentials in the commands, file names and first words that are listed. */
  mask?: (text: string) => string;
  /** Also replay `devflow init` in a host. */
  host?: HostInstall;
  experiments?: Record<string, Experiment>;
}

/** Milliseconds since 1970. `since` is part of the period, and `until` is not. */
export interface Period {
  since?: number;
  until?: number;
}

export interface AnalyzeOptions extends ReadOptions, Period {
  /** What `groups` are made by. Projects by default. */
  by?: Grouping;
  /** How many of the heaviest items to list. 20 by default. */
  top?: number;
  /** For how many of the heaviest conversations to keep each request's size. None by default. */
  curves?: number;
  /** Keeps each file's result in `dir`. `key` must change whenever the code, or an option other than `prices`, does. */
  cache?: { dir: string; key: string };
  /** Starts a thread that calls `serveAnalysis` with the same options. Used when there is much to read. */
  startWorker?(): Worker;
  onProgress?(readBytes: number, totalBytes: number): void;
}

/** A request with no time is in no period. */
export const isWithin = (time: number | undefined, { since, until }: Period): boolean =>
  (since === undefined || (time !== undefined && time >= since)) &&
  (until === undefined || (time !== undefined && time < until));
