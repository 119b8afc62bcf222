import path from "node:path";
import { DevflowError } from "@devflow/core/errors";
import { JsonLog } from "@devflow/core/log";
import { initialState, next } from "./machine.js";
import { RUN_VERSION, type RunEvent, type RunState, type StartEvent } from "./state.js";

export const runLog = <Input, Facts>(dir: string): JsonLog<StartEvent<Input> | RunEvent<Facts>> =>
  new JsonLog(path.join(dir, "events.jsonl"), { version: RUN_VERSION, strict: true });

/** The state of the run in a store's folder, for a caller that only looks. */
export function readRun<Input = unknown, Facts = unknown>(dir: string): RunState<Input, Facts> {
  const log = runLog<Input, Facts>(dir);
  const [start, ...events] = log.read();
  if (start?.type !== "started") throw new DevflowError("bad-run", `${log.file} does not begin with a run's start.`);
  return (events as RunEvent<Facts>[]).reduce(next, initialState<Input, Facts>(start));
}
