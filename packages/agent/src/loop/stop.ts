import type { ToolResult } from "@devflow/core/tool";
import type { Stopped } from "./options.js";

export const stopped = (reason: Stopped["reason"], message: string): Stopped => ({
  status: "stopped",
  reason,
  message,
});

export const INTERRUPTED: Stopped = stopped("aborted", "Interrupted.");

/** A tool that runs an agent of its own passes that agent's stop on. Its call stays open, and `resume` repeats it. */
export interface PausedResult extends ToolResult {
  pause: Stopped;
}
