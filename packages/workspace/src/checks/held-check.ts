// A check that starts early, does what needs no test to run, and waits to be released.
import type { Spawn } from "@devflow/rtk-router/spawn";
import type { Hold, Narrowing } from "../runners/ask.js";
import type { Shell } from "../sandbox/shell.js";
import { type CheckContext, type Finished, runCheck } from "./run-check.js";

export interface HeldCheck {
  /** Undefined if its runner did not wait, or ended meanwhile. The check must then be run in the usual way. */
  release(tests: Narrowing, timeoutMs: number, signal: AbortSignal): Promise<Finished | undefined>;
  stop(): Promise<void>;
}

const TIMED_OUT = { exitCode: 124, timedOut: true };

export function holdCheck(
  command: string,
  shell: Pick<Shell, "spawn" | "sharedDir">,
  context: CheckContext,
  overlay?: Hold["overlay"],
): HeldCheck {
  const [stopping, overdue] = [new AbortController(), new AbortController()];
  let letGo: (tests: Narrowing) => void;
  const released = new Promise<Narrowing>((resolve) => {
    letGo = resolve;
  });
  const spawn: Spawn = async (script, request) => {
    const ended = await shell.spawn(script, { ...request, signal: AbortSignal.any([stopping.signal, overdue.signal]) });
    if (ended.timedOut) throw new Error("Its time ran out while it waited.");
    return overdue.signal.aborted ? TIMED_OUT : ended;
  };
  const finished = runCheck(
    command,
    { spawn, sharedDir: shell.sharedDir },
    { ...context, signal: stopping.signal, hold: { overlay, released } },
  ).catch(() => undefined);
  const stop = async (): Promise<void> => {
    stopping.abort();
    await finished;
  };
  return {
    stop,
    async release(tests, timeoutMs, signal): Promise<Finished | undefined> {
      signal.throwIfAborted();
      const timer = setTimeout(() => overdue.abort(), timeoutMs);
      signal.addEventListener("abort", stop);
      letGo(tests);
      const result = await finished;
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
      signal.throwIfAborted();
      return result;
    },
  };
}
