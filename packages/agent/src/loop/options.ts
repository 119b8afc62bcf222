import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { ArtifactStore } from "@devflow/core/artifacts";
import type { Image, Tool, ToolResult } from "@devflow/core/tool";
import type { Budget, Ledger } from "@devflow/ledger/ledger";
import type { Usage } from "@devflow/ledger/usage";
import type { Model } from "../model/model.js";
import type { RolloverReason } from "./journal.js";

export interface Stopped {
  status: "stopped";
  /**
   * `protocol`: the model keeps replying in a way that cannot be used. `no-progress`: it goes round in circles, so a
   * stronger one may help. `limit`: too many requests, or no room. `system`: a fault of this machine, such as a full disk.
   */
  reason: "budget" | "aborted" | "provider" | "protocol" | "no-progress" | "limit" | "system";
  message: string;
}

/** After `stopped`, `resume` goes on from the last finished request. */
export type Outcome = { status: "finished"; value: unknown } | { status: "replied"; text: string } | Stopped;

export interface RoundResult extends ToolResult {
  name: string;
  input: unknown;
}

export type AgentEvent =
  | { type: "request"; contextTokens: number }
  /** A streamed piece of the reply. After a `retry`, the reply starts over. */
  | { type: "text"; text: string }
  | { type: "response"; usage: Usage; contextTokens: number }
  | { type: "tool-call"; id: string; name: string; input: unknown }
  | { type: "tool-result"; id: string; name: string; text: string; isError: boolean }
  /** A message from the inbox has entered the conversation. */
  | { type: "steered"; text: string }
  | { type: "retry"; attempt: number; delayMs: number; message: string }
  /** Something that the user should know, though the work goes on. */
  | { type: "note"; text: string }
  | { type: "rollover"; reason: RolloverReason; fromTokens: number; toTokens: number };

export interface RolloverOptions {
  /** Tokens of growth. By default it follows from the model's prices and window. */
  threshold?: number;
  /** What the program knows better than the model, such as the plan and the files changed. */
  carry?: () => Promise<string> | string;
}

export interface AgentTool extends Tool {
  /** A call that was cut short is run again on resume, where another write or command is only reported to the model. */
  repeatable?: boolean;
}

export interface UserMessage {
  /** The user's words, kept over every rollover. */
  text: string;
  /** Material for this conversation only. */
  context?: string;
  images?: Image[];
}

/** What the user writes while the agent works. */
export interface Inbox {
  hasUnread(): boolean;
  /** Hands each unread message to `receive`, and counts it as read once that returns. */
  deliver(receive: (message: UserMessage) => void, signal: AbortSignal): Promise<void>;
}

export interface AgentOptions {
  /** From `resolveModel` or `replayModel`, or any AI SDK language model. */
  model: Model | LanguageModelV3;
  system: string;
  tools: AgentTool[];
  /** By default one in memory, which still holds the budget. */
  ledger?: Ledger;
  /** Name the agent's requests in the ledger. */
  tags?: Partial<Settings["tags"]>;
  /** Checked against the whole ledger before each request. Defaults to the ledger's `DEFAULT_BUDGET`. */
  budget?: Budget;
  /** A file that records every step, so that another process can resume. One process may use it at a time. */
  journal?: string;
  /** Whether the work ends only when a tool returns `finish`, or also with a reply that calls no tool. */
  endsWith: "tool" | "text";
  /** For each `send` or `resume`. */
  maxRequests?: number;
  /** Over the agent's whole life. Further calls are refused. */
  maxToolCalls?: number;
  /** A longer tool result is cut, and kept whole in `artifacts`. */
  maxResultTokens?: number;
  /** Keeps what is cut or left behind by a rollover. Give the model `recallTool` for the same store. */
  artifacts?: ArtifactStore;
  /** Applied to all text before it reaches the model or the journal. */
  redact?: (text: string) => string;
  rollover?: RolloverOptions | false;
  /** The first pause after a failed request. It doubles with each attempt. */
  retryDelayMs?: number;
  /** The longest pause to make when a provider asks for one, as when a plan's limit is reached. Two minutes by default. */
  maxWaitMs?: number;
  /** Its text, if any, follows the round's results. */
  afterRound?: (results: RoundResult[]) => Promise<string> | string;
  /** While it has a message, no write or command starts and the work does not end. */
  inbox?: Inbox;
  onEvent?: (event: AgentEvent) => void;
  signal?: AbortSignal;
}

/** The options once their defaults are filled in. */
export interface Settings extends Omit<AgentOptions, "tags"> {
  model: Model;
  ledger: Ledger;
  tags: { run: string; stage: string; role: string };
}

export interface TurnOptions {
  /** Interrupts this turn only. */
  signal?: AbortSignal;
}

export interface Agent {
  /** Whether anything was sent, in this process or an earlier one with the same journal. */
  readonly started: boolean;
  /** `text` is the user's words, kept over every rollover. `context` is material for this conversation only. */
  send(text: string, options?: TurnOptions & Omit<UserMessage, "text">): Promise<Outcome>;
  /** Goes on from the last finished request. If the work had ended, returns its outcome again at no cost. */
  resume(options?: TurnOptions): Promise<Outcome>;
  /** Hands off now, while the cache is warm, if that is cheaper than coming back to a cold one. Says whether it did. */
  beforeWait(waitMs: number, options?: TurnOptions): Promise<boolean>;
}
