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
}

export interface Engine {
  command: { list(): Promise<{ name: string; source: string }[]> };
  fs: { read(file: string): Promise<string> };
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
    usage(): Promise<{ context: { tokens?: number } }>;
  };
  settings: { read(): Promise<Settings> };
  tool: { list(): Promise<{ name: string }[]> };
}

/** `engine` for what Claude Code itself provides. */
type Provided = { provider: { plugin: string } };

interface Events {
  "agent.offer": Provided & { agent: string };
  "agent.spawn": Provided & { subagentType: string };
  "prompt.attachment": { type: string; text: string };
  "prompt.submit": { text: string; context?: string[] };
  "session.append": { door: string; message: { content: Block[] } };
  "tool.describe": Provided & { tool: string };
}

export type On = <Name extends keyof Events>(
  name: Name,
  hook: ($: Engine, event: Events[Name], next: (event: Events[Name]) => Promise<object>) => Promise<object>,
) => void;
