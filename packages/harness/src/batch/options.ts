import { inputError } from "@devflow/core/errors";
import * as z from "zod";
import type { DriveOptions } from "../engine/drive.js";
import { checkOptions } from "../engine/given-options.js";
import type { Progress } from "../state/progress.js";
import type { UsageView } from "../state/view.js";
import type { Connect } from "./cluster.js";
import type { BatchSettings } from "./store.js";
import type { TaskView } from "./view.js";

export type BatchEvent =
  | { type: "batch"; id: string; tasks: TaskView[]; resumed: boolean }
  /** A task has begun, paused or ended. */
  | { type: "task"; task: TaskView }
  | { type: "progress"; number: number; event: Progress }
  /** What the whole batch has spent so far. */
  | { type: "spent"; usage: UsageView }
  | { type: "note"; text: string };

export type RepoSettings = Pick<DriveOptions, "config" | "plugins">;

/** A run's options that hold for every task. */
export type EachRun = Omit<DriveOptions, "root" | "onEvent" | "ask" | "batch" | "sharedBudget" | "maxStages">;

export interface BatchOptions extends EachRun, BatchSettings {
  /** Holds the repository of tasks that name none. Relative paths start here. */
  cwd: string;
  /** Limits for each run. `maxCost` and `maxTokens` are for the whole batch. */
  taskMaxCost?: number;
  taskMaxTokens?: number;
  /** The config and plugins of one repository, in place of `config` and `plugins`. */
  settingsFor?(root: string): Promise<RepoSettings> | RepoSettings;
  /** From `@devflow/temporal`, for a batch with `temporal`. */
  connect?: Connect;
  onEvent?(event: BatchEvent): void;
}

const callback = z.custom((value) => typeof value === "function", "Expected a function");
const name = z.string().min(1);
const ownSchema = z.object({
  cwd: z.string().min(1),
  concurrency: z.int().positive().optional(),
  push: z.boolean().optional(),
  taskMaxCost: z.number().positive().optional(),
  taskMaxTokens: z.number().positive().optional(),
  settingsFor: callback.optional(),
  connect: callback.optional(),
  temporal: z.strictObject({ address: name, namespace: name.optional(), taskQueue: name.optional() }).optional(),
});

export interface SortedOptions extends Pick<BatchOptions, "settingsFor" | "connect" | "onEvent"> {
  /** Ends every task in place of working on it. */
  abort?: boolean;
  limits: Pick<BatchOptions, "maxCost" | "maxTokens">;
  settings: BatchSettings;
  each: EachRun;
}

/** Refuses what is unknown or wrong, and sorts the rest by whom it is for. */
export function sortOptions(given: BatchOptions): SortedOptions {
  const { error } = ownSchema.safeParse(given);
  if (error) throw inputError("bad-option", z.prettifyError(error));
  const { cwd, concurrency, push, taskMaxCost, taskMaxTokens, settingsFor, connect, temporal, ...ofRuns } = given;
  checkOptions({ ...ofRuns, root: cwd });
  const { size, review, gates, maxCost, maxTokens, onEvent, ...each } = ofRuns;
  return {
    settingsFor,
    connect,
    onEvent,
    limits: { maxCost, maxTokens },
    settings: { concurrency, push, size, review, gates, temporal },
    each: { ...each, maxCost: taskMaxCost, maxTokens: taskMaxTokens },
  };
}
