import type { ModelReply } from "@devflow/agent/custom-model";
import type { HostProcess } from "./process.js";

export type Env = Record<string, string | undefined>;

/** The host's name for our MCP server. */
export const SERVER = "devflow";
/** Hosts must not give up on a call: the agent holds it while tools run, and between turns. */
export const CALL_TIMEOUT_MS = 86_400_000;
/** Above the agent's own limit, so that no host cuts a result a second time. */
export const RESULT_TOKENS = 100_000;

export interface Launch {
  system: string;
  bridge: { url: string; headers: Record<string, string> };
  env: Env;
  model: string | undefined;
  effort: string | undefined;
  baseUrl: string | undefined;
  /** Whether we know what this model costs. If not, the host is asked. */
  hasPrice(model: string): boolean;
  /** Writes a file that only this user can read, and returns its path. */
  writeFile(name: string, content: string | object): string;
  /** Starts the host's command in an empty folder, where nothing that a model wrote can configure it. */
  spawn(args: string[], env?: Env): HostProcess;
}

export type HostEvent =
  | { type: "text" | "note"; text: string }
  /** One model request. Calls have the names that the host gave the model. */
  | { type: "reply"; model: string; reply: ModelReply; window?: number }
  /** The host's turn is over, and it waits for a message. */
  | { type: "idle" }
  | { type: "failed"; message: string };

export interface HostLink {
  /** What the host puts before the names of our tools. */
  toolPrefix: string;
  say(text: string): void;
  events: AsyncIterator<HostEvent>;
}

/** How to run one agent CLI headless, with none of its own tools. */
export interface HostDriver {
  command: string;
  npmPackage: string;
  /** The provider under which the ledger prices its models. */
  provider: string;
  connect(launch: Launch): HostLink | Promise<HostLink>;
}
