import { existsSync } from "node:fs";
import path from "node:path";
import { codeOf, DevflowError, inputError } from "@devflow/core/errors";
import { writeAtomic } from "@devflow/core/files";
import { isLocked, LOCK_STALE_MS, withLock } from "@devflow/core/lock";
import { readRun, runLog } from "./log.js";
import { next } from "./machine.js";
import { RUN_VERSION, type RunEventBody, type RunState, type StartEvent } from "./state.js";
import { checkWorkflow } from "./workflow.js";

/** Long enough to outlast the claim of a killed process. */
const CLAIM_WAIT_MS = LOCK_STALE_MS + 2500;

/** A run as an append-only event log in a folder. Its state is the log folded through `next`. */
export class RunStore<Input = unknown, Facts = unknown> {
  readonly dir: string;
  readonly file: string;

  constructor(dir: string) {
    this.dir = dir;
    this.file = runLog(dir).file;
  }

  async create(start: Pick<StartEvent<Input>, "workflow" | "gates" | "input">): Promise<void> {
    checkWorkflow(start.workflow);
    await withLock(this.file, async () => {
      if (existsSync(this.file)) throw inputError("run-exists", `${this.dir} already holds a run.`);
      const event: StartEvent<Input> = {
        type: "started",
        version: RUN_VERSION,
        at: new Date().toISOString(),
        ...start,
      };
      await writeAtomic(this.file, `${JSON.stringify(event)}\n`);
    });
  }

  async read(): Promise<RunState<Input, Facts>> {
    return readRun(this.dir);
  }

  /** Durably applies an event, atomically across processes. A stale or duplicate one is not stored. */
  append(body: RunEventBody<Facts>): Promise<RunState<Input, Facts>> {
    return withLock(this.file, async () => {
      const state = readRun<Input, Facts>(this.dir);
      const event = { ...body, at: new Date().toISOString() };
      const after = next(state, event);
      if (after !== state) runLog(this.dir).append(event, { flush: true });
      return after;
    });
  }

  /** Runs `work` as the run's only driver. Throws `run-claimed` if a live process has the run. */
  async claim<T>(work: (lost: AbortSignal) => Promise<T>): Promise<T> {
    let won = false;
    const start = (lost: AbortSignal): Promise<T> => {
      won = true;
      return work(lost);
    };
    try {
      return await withLock(path.join(this.dir, "driver"), start, { waitMs: CLAIM_WAIT_MS });
    } catch (error) {
      if (won || codeOf(error) !== "locked") throw error;
      throw new DevflowError("run-claimed", `Another process is working on run ${path.basename(this.dir)}.`);
    }
  }

  isClaimed(): Promise<boolean> {
    return isLocked(path.join(this.dir, "driver"));
  }
}
