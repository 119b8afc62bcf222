import type { Handoff } from "@devflow/handoff";
import { runLog } from "./log.js";
import type { RunEvent, StartEvent } from "./state.js";

/** Folded through `next`, it leads through the same stages and questions as the run's own log. */
export interface RunOutline {
  start: StartEvent<null>;
  events: RunEvent[];
}

/** Stands in for a text that `next` only asks to be there. */
const LEFT_OUT = "(left out)";

function bare(event: RunEvent): RunEvent {
  const { at } = event;
  switch (event.type) {
    case "finished": {
      const handoff = { outcome: event.handoff.outcome, summary: LEFT_OUT } as Handoff;
      return { type: "finished", at, dispatch: event.dispatch, handoff };
    }
    case "failed":
    case "paused":
      return { type: event.type, at, dispatch: event.dispatch, reason: LEFT_OUT };
    case "answered":
      return { ...event, note: event.note && LEFT_OUT };
    default:
      return event;
  }
}

/** A stored run without its input, facts and words, for a driver that must not hold them. */
export function outlineOf(dir: string): RunOutline {
  const [start, ...events] = runLog(dir).read() as [StartEvent, ...RunEvent[]];
  return { start: { ...start, input: null }, events: events.map(bare) };
}
