// The part of Claude Code's mod API that this mod uses.

export interface Block {
  type: string;
  id?: string;
  name?: string;
  input?: { command?: unknown };
  tool_use_id?: string;
  content?: unknown;
  is_error?: boolean;
}

export interface Settings {
  hooks?: Record<string, { matcher?: string }[] | undefined>;
  permissions?: unknown;
}

export type Message = { role: "user" | "assistant" };
export type Timer = { cancel(): void };
type Verdict = { decision: "allow" | "ask" | "deny"; rule?: string; reason?: string };
type Usage = Record<`${"input" | "output" | "cache_read_input" | "cache_creation_input"}_tokens`, number>;
export type StepUsage = Usage & { model: string; ephemeral_1h_input_tokens?: number };

interface SessionUsage {
  context: { tokens?: number; breakdown?: { autocompactSource?: string; autoCompactThreshold?: number } };
  rateLimits: { kind: string }[];
  promptCache?: { ttl: "5m" | "1h" };
}

export interface Engine {
  clock: { now(): Promise<number>; after(ms: number, wake: () => unknown): Timer };
  command: { list(): Promise<{ name: string; source: string }[]> };
  fs: { read(file: string): Promise<string>; write(file: string, text: string): Promise<unknown> };
  model: { complete(request: object): Promise<{ usage: Usage; reason?: string; status?: number }> };
  plugin: { root: string };
  process: {
    run(
      command: string[],
      options: { cwd: string; stdin: string; timeoutMs: number },
    ): Promise<{ exitCode: number; stdout: string }>;
  };
  session: {
    id(): Promise<string>;
    root(): Promise<string>;
    model(): Promise<string>;
    messages(of: { agentId: string | undefined; as?: "api" }): Promise<Message[] | { deny: string }>;
    usage(detail?: { breakdown: "summary" }): Promise<SessionUsage>;
  };
  settings: { read(from?: { source: "policy" | "flag" }): Promise<Settings> };
  store: { get(key: string): Promise<unknown>; set(key: string, value: string): Promise<unknown> };
  tool: { list(): Promise<{ name: string }[]>; check(call: { tool: string; input: object }): Promise<Verdict> };
  ui: { log(line: string): void; status(text: string | undefined): void; invalidate(event: "tool.describe"): unknown };
}

/** `engine` for what Claude Code itself provides. */
type Provided = { provider: { plugin: string } };
/** No id for the main conversation. */
type InAgent = { agentId?: string };

interface Events {
  "agent.offer": Provided & { agent: string };
  "agent.spawn": Provided & { subagentType: string };
  "prompt.attachment": InAgent & { type: string; text: string; origin: { event?: string } };
  "prompt.section": { name: string };
  "prompt.submit": { text: string; context?: string[] };
  "session.append": { door: string; message: { content: Block[] } };
  "session.compact": InAgent & { trigger: string };
  "tool.check": InAgent & { input: unknown; tool_use_id?: string; approver?: "person" | "host" };
  "tool.offer": InAgent & { tool: string; for: "list" | "call" };
  "tool.describe": Provided & { tool: string };
}

interface Results extends Record<keyof Events, object> {
  "prompt.attachment": { text: string | null };
  "prompt.section": { text: string | null };
  "tool.describe": { description: string; isDeferred?: boolean };
  "session.compact": { skip?: string };
  "tool.check": Verdict;
  "tool.offer": { isOffered?: boolean };
}

type Hook<Event, Result> = ($: Engine, event: Event, next: (event: Event) => Result) => Result;

export interface On {
  (
    name: "turn.step",
    hook: Hook<InAgent, AsyncGenerator<unknown, { usage: StepUsage | null; toolUses: unknown[] }>>,
  ): void;
  <Name extends keyof Events>(name: Name, hook: Hook<Events[Name], Promise<Results[Name]>>): void;
  <Name extends keyof Events>(
    name: Name,
    only: { tool: string[] },
    hook: Hook<Events[Name], Promise<Results[Name]>>,
  ): void;
}
