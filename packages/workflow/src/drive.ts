import { unwatchFile, watchFile } from "node:fs";
import { messageOf } from "@devflow/core/errors";
import { next } from "./machine.js";
import { type Answer, type Dispatch, hasEnded, type RunEventBody, type RunState, type StageResult } from "./state.js";
import type { RunStore } from "./store.js";

const ABORT_POLL_MS = 500;

/** The plugin interface: does one role's work. After a crash it is called again with the same dispatch. */
export type StageHandler<Input = unknown, Facts = unknown> = (job: {
  dispatch: Dispatch;
  state: RunState<Input, Facts>;
  signal: AbortSignal;
}) => Promise<StageResult<Facts>>;

export interface DriveOptions<Input, Facts> {
  /** By role, `main` included. */
  handlers: Record<string, StageHandler<Input, Facts>>;
  /** Answers `state.question`. Without an answer the run stays paused. */
  ask?(state: RunState<Input, Facts>, signal: AbortSignal): Promise<Omit<Answer, "dispatch"> | undefined>;
  /** Runs before an ending is stored, so that an ended run is always a delivered one. It must be safe to repeat. */
  beforeEnd?(state: RunState<Input, Facts>): Promise<void>;
  onEvent?(event: RunEventBody<Facts>, state: RunState<Input, Facts>): void;
  /** Starts at most this many stages, and leaves the next one to another driver. */
  maxStages?: number | undefined;
  signal?: AbortSignal;
}

/** Claims the run and takes it as far as it goes: to its end, a pause, or a question that nobody answers. */
export function drive<Input, Facts>(
  store: RunStore<Input, Facts>,
  options: DriveOptions<Input, Facts>,
): Promise<RunState<Input, Facts>> {
  return store.claim(async (lost) => {
    const endedElsewhere = new AbortController();
    const signal = AbortSignal.any([lost, endedElsewhere.signal, ...(options.signal ? [options.signal] : [])]);
    // An unreadable log is reported by the next append.
    const watch = (): void =>
      void store.read().then(
        (state) => hasEnded(state) && endedElsewhere.abort(),
        () => {},
      );
    watchFile(store.file, { interval: ABORT_POLL_MS, persistent: false }, watch);

    let state = await store.read();
    const apply = async (event: RunEventBody<Facts>): Promise<void> => {
      lost.throwIfAborted();
      const foreseen = next(state, { ...event, at: new Date().toISOString() });
      if (hasEnded(foreseen)) await options.beforeEnd?.(foreseen);
      state = await store.append(event);
      options.onEvent?.(event, state);
    };

    let stagesLeft = options.maxStages ?? Number.POSITIVE_INFINITY;
    try {
      while (!hasEnded(state)) {
        const { current, question } = state;
        if (current) {
          if (stagesLeft-- === 0) break;
          await apply({ type: "claimed", dispatch: current.id });
          if (state.current?.id !== current.id) continue;
          const result = await runStage(options.handlers[current.role], { dispatch: current, state, signal });
          await apply({ ...result, dispatch: current.id });
          if (result.type === "paused") break;
        } else {
          const answer = await options.ask?.(state, signal);
          if (!answer || !question) return await store.read();
          await apply({ type: "answered", ...answer, dispatch: question.dispatch });
        }
      }
      return state;
    } finally {
      unwatchFile(store.file, watch);
    }
  });
}

/** A handler that throws has met something outside the work, such as a full disk: pause, and lose nothing. */
async function runStage<Input, Facts>(
  handler: StageHandler<Input, Facts> | undefined,
  job: Parameters<StageHandler<Input, Facts>>[0],
): Promise<StageResult<Facts>> {
  if (!handler) return { type: "paused", reason: `Nothing handles the role "${job.dispatch.role}".` };
  try {
    job.signal.throwIfAborted();
    return await handler(job);
  } catch (error) {
    return { type: "paused", reason: job.signal.aborted ? "Interrupted." : messageOf(error) };
  }
}
