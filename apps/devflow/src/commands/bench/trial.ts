import type { RunView } from "@devflow/harness";
import type { Analysis } from "@devflow/ledger/analyze";

export type Levers = "on" | "off";

export interface Measures {
  /** Tokens that reads, searches and commands put into the context, each counted once. Null for a peer. */
  toolOutputTokens: number | null;
  /** Model requests. */
  steps: number;
  /** Cached tokens included. */
  inputTokens: number;
  cachedTokens: number;
  uncachedTokens: number;
  outputTokens: number;
  cost: number | null;
  seconds: number;
}

/** One agent's attempt at one task. */
export interface Trial extends Measures {
  task: string;
  agent: string;
  id: string;
  status: string;
  passed: boolean;
  note?: string;
  /** The rest are DevFlow's alone. */
  levers?: Levers;
  stages?: RunView["stages"];
  proof?: string;
  /** How often the engine's checks failed on the model's work. */
  checkFailures?: number;
}

export type Spent = Pick<Analysis, "requests" | "inputTokens" | "outputTokens" | "usage"> & { cost?: number | null };

export function measuresOf(spent: Spent, milliseconds: number): Omit<Measures, "toolOutputTokens"> {
  const { requests, inputTokens, outputTokens, usage, cost = null } = spent;
  return {
    steps: requests,
    inputTokens,
    cachedTokens: usage.cacheRead,
    uncachedTokens: inputTokens - usage.cacheRead,
    outputTokens,
    cost,
    seconds: milliseconds / 1000,
  };
}

/** The JSON objects among a program's lines of output. */
export function eventsIn<Event>(stdout: string): Event[] {
  return stdout.split("\n").flatMap((line) => {
    try {
      return line.startsWith("{") ? [JSON.parse(line)] : [];
    } catch {
      return [];
    }
  });
}

export const lastLines = (output: string): string => output.trim().split("\n").slice(-10).join("\n");
