import type { Launch, RuleHost } from "@devflow/batch-edit/host-rules";

/** What a host sent, as parsed JSON. */
export type Payload = Record<string, unknown>;

export interface EventContext {
  session: string;
  /** Set in a subagent, whose rounds are its own. */
  agent?: string | undefined;
  /** Where the host was started. */
  dir: string;
  /** Where its shell stands now. */
  cwd?: string | undefined;
  /** Changes with each message from the user. */
  turn?: string | undefined;
  /** The permission mode, in Claude Code's words: `default`, `acceptEdits`, `plan` and so on. */
  mode?: string | undefined;
}

export type EventDetail =
  /** Before a call that makes one replacement in one file. */
  | { kind: "edit"; call: string; file: string; input: unknown }
  /** Before any other call that may change files: a whole-file write, a command. */
  | { kind: "change"; call: string; input: unknown }
  /** Before `replace_batch`. */
  | { kind: "batch"; input: unknown }
  /** Before DevFlow's `read`. */
  | { kind: "read"; targets: string[] }
  /** `replace_batch` changed nothing. Only for a host that reports the ends of rounds. */
  | { kind: "refused" }
  /** Every call of a model round has its result. */
  | { kind: "round-end"; editsOnly: boolean }
  /** After a shell command. Without `output`, the host cannot replace it. A file holds output that the host cut. */
  | {
      kind: "command" /** Given by a host that would show every hook's replacement, one after another. */;
      call?: string;
      command: string;
      exitCode?: number | undefined;
      output?: string | { file: string } | undefined;
    }
  | { kind: "start"; source: string; model?: string | undefined }
  /** DevFlow's mod is running inside the host. It gives the user's message if that opens the conversation, and the managed and flags' rules. */
  | { kind: "mod"; firstPrompt: string | undefined; permissions: Payload[] }
  /** The mod asks how many requests may keep the cache warm. */
  | { kind: "pause"; model: string; contextTokens: number }
  | { kind: "prompt"; text: string }
  /** The model's last message of a turn. */
  | { kind: "reply"; text: string }
  | { kind: "compact"; automatic?: boolean }
  | { kind: "status"; contextTokens: number | undefined; cost: number | undefined };

export type HookEvent<Kind extends EventDetail["kind"] = EventDetail["kind"]> = EventContext &
  EventDetail & { kind: Kind };

export type Decision =
  | { kind: "allow" | "ask" | "deny"; text: string }
  /** Added to the model's context. */
  | { kind: "context"; text: string }
  /** Shown to the model in place of a command's output. */
  | { kind: "output"; text: string; exitCode: number | undefined }
  /** The host is not to compact yet. */
  | { kind: "hold"; text: string }
  /** For the host itself: words for its summariser, or a status line. */
  | { kind: "text"; text: string };

export interface RoundCall {
  id: string;
  kind: "edit" | "change" | "other";
  file?: string;
}

/** The calls of one model reply. */
export interface Round {
  id: string;
  calls: RoundCall[];
}

/** One agent's conversation since its last compaction. */
export interface Conversation {
  model: string;
  /** The sizes of its next request and of its first. */
  contextTokens: number;
  startTokens: number;
  requests: number;
  /** The host pays for the one-hour cache. */
  longCache: boolean;
}

export interface ServerCommand {
  command: string;
  args?: string[];
  env?: Record<string, string>;
}

/** The plugin interface: all that DevFlow knows about one host. Every method may throw, which lets the call through. */
export interface HostAdapter {
  /** As in `devflow-hook NAME`. */
  name: string;
  /** A few lines for the start of each conversation. */
  guidance: string;
  /** The install can take little off this host's prompt, so it gets the short advice on cost, and no `moreGuidance`. */
  brief?: boolean;
  /** Nothing for a payload that is of no interest. */
  read(payload: Payload): HookEvent | undefined;
  /** What to print. Nothing for a decision that the host cannot carry out. */
  write(decision: Decision, payload: Payload): string | undefined;
  /** How the host starts DevFlow's server here. The gate stays open unless that server answers. */
  server?(dir: string): Promise<ServerCommand | undefined> | ServerCommand | undefined;
  /** Whether the calling agent has its own edit tool, or `replace_batch`. Without an answer, only a main agent is taken to. */
  hasTool?(payload: Payload, tool: "edit" | "batch"): boolean | undefined;
  /** For a host that reports no round ends: the latest rounds of this turn, ending with the current one. */
  rounds?(payload: Payload): Round[] | undefined;
  /**
   * For a host that asks again before each request once a compaction is held off: the conversation, if holding it is
   * safe and the host asks only because it has reached `fromTokens`.
   */
  holdable?(context: EventContext, payload: Payload, fromTokens: number): Promise<Conversation | undefined>;
  /** DevFlow has a mod for this host, which reports with a `mod` event. */
  hasMod?: boolean;
  /** Whose permission rules decide about `replace_batch`. Without it, that is left to the host. */
  rules?: RuleHost;
  /** For a host that runs MCP tools unasked: whether a request to ask reaches a person now. */
  canAsk?(payload: Payload, launch: Launch): boolean;
}
