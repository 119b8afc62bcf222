import type { AgentEvent } from "@devflow/agent";
import type { Verdict } from "@devflow/workspace";

export interface FileDiff {
  /** Relative to the project. */
  path: string;
  status: "added" | "changed" | "deleted" | "moved";
  /** The path before a move. */
  from?: string;
  added: number;
  removed: number;
  /** Unified. Empty for a binary or very large file. */
  diff: string;
}

export interface CommandResult {
  command: string;
  exitCode: number;
  timedOut: boolean;
  /** The end of what it printed, unfolded. */
  output: string;
}

/** What a run tells whoever watches it. `--events` prints these, one JSON line each. */
export type Progress =
  | { type: "run"; id: string }
  | { type: "stage-start"; stage: string }
  | { type: "stage-end"; stage: string; outcome: string; summary: string }
  | { type: "command"; command: string }
  /** `id` names the tool call that did it. The user's and the engine's own commands have none. */
  | ({ type: "command-result"; id?: string } & CommandResult)
  | { type: "edit"; id: string; files: FileDiff[] }
  | { type: "checks"; status: Verdict["status"] }
  | { type: "note"; text: string }
  | { type: "usage"; requests: number; inputTokens: number; outputTokens: number; cost?: number }
  | AgentEvent;

export type Report = (event: Progress) => void;

/** Of a command's output. */
export const SHOWN_BYTES: number = 32 * 1024;

/** Reports the commands that the engine runs itself. */
export function commandWatch(report: Report): {
  onCommand(command: string): void;
  onResult(result: CommandResult): void;
} {
  return {
    onCommand: (command) => report({ type: "command", command }),
    onResult: (result) => report({ type: "command-result", ...result, output: result.output.slice(-SHOWN_BYTES) }),
  };
}
