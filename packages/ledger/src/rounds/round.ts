import type { Usage } from "../usage.js";

export type CallKind = "read" | "search" | "edit" | "check" | "shell" | "todo" | "subagent" | "other";

export interface RecordedCall {
  kind: CallKind;
  /** The file, command or pattern, for people to read. */
  subject: string;
  /** Files that it reads or changes. */
  files: string[];
  /** One replacement a call, several in a batch, or a whole new text. */
  edit?: "single" | "batch" | "write";
  /** The router would fold its output. */
  foldable: boolean;
  failed: boolean;
  /** Its result had been folded or cut. */
  shortened: boolean;
  /** Equal for reads that asked for the same thing and got the same text. */
  fingerprint?: string;
  argumentTokens: number;
  resultTokens: number;
}

/** Why a round needed no request of its own. */
export type MergeKind = "edit" | "check" | "lookup" | "todo";

/**
 * A request, its response and all that follows before the next request. Sizes are scaled to the recorded usage:
 * unless `restarted`, the next request's input is this one's, plus every size here, less `shrinkTokens`.
 */
export interface Round {
  time: number | undefined;
  model: string;
  usage: Usage;
  /** Requests that were billed beside this one. */
  extra: { model: string; usage: Usage }[];
  /** Not counted: it was paid for in the transcript that this one was resumed or forked from, or at another date. */
  copied: boolean;
  /** The host replaced the history before this request. */
  restarted: boolean;
  merge: MergeKind | undefined;
  /** Searches again for what a shortened result just before was asked for. */
  repeatedSearches: number;
  textTokens: number;
  reasoningTokens: number;
  calls: RecordedCall[];
  userTokens: number;
  /** Added by the host, whether or not the transcript shows it. */
  hostTokens: number;
  /** Removed by the host or provider, such as old reasoning. */
  shrinkTokens: number;
}

/** What a conversation's first request holds. */
export interface Opening {
  fixedTokens: number;
  userTokens: number;
  /** History from before the transcript begins. */
  earlierTokens: number;
}

/** What is known of a conversation so far. */
export interface About {
  session: string;
  cwd: string;
  /** The user's first words. */
  title: string;
  /** Text about MCP servers that has entered since the last round was taken. */
  servers: { name: string; tokens: number }[];
  calledServers: Set<string>;
}

/** Takes a conversation's rounds in order, and so cannot see ahead. */
export interface RoundSink {
  add(round: Round): void;
  end(): void;
}

export function sum<Item>(items: readonly Item[], size: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += size(item);
  return total;
}
