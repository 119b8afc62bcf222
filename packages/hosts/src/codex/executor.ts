// Codex runs as `codex app-server`: `codex exec` reports usage only when a whole turn has ended.
import { type ReplyPart, toCallPart } from "@devflow/agent/custom-model";
import { NO_USAGE, type Usage } from "@devflow/ledger/usage";
import { type HostDriver, type HostEvent, type HostLink, SERVER } from "../executor/driver.js";
import type { HostProcess } from "../executor/process.js";
import { leanCatalogue, threadConfig } from "./thread-config.js";

interface WireUsage {
  inputTokens: number;
  cachedInputTokens: number;
  cacheWriteInputTokens?: number;
  outputTokens: number;
  reasoningOutputTokens: number;
}

interface Item {
  type: string;
  role?: string;
  content?: { text?: string }[];
  call_id?: string;
  namespace?: string;
  name?: string;
  arguments?: string;
}

type Notification =
  | { method: "item/agentMessage/delta"; params: { delta: string } }
  | { method: "rawResponseItem/completed"; params: { item: Item } }
  | { method: "rawResponse/completed"; params: { usage: WireUsage | null } }
  | { method: "turn/completed"; params: { turn: { error: { message: string } | null } } };

type Line = (Notification | { method?: undefined }) & { id?: string; result?: unknown; error?: { message: string } };

async function call<Result>(host: HostProcess, method: string, params: object): Promise<Result> {
  host.write({ id: method, method, params });
  for (;;) {
    const { id, result, error } = await host.read<Line>();
    if (id !== method) continue;
    if (error) throw new Error(error.message);
    return result as Result;
  }
}

function toUsage(wire: WireUsage): Usage {
  const { inputTokens, cachedInputTokens: cacheRead, cacheWriteInputTokens: cacheWrite5m = 0 } = wire;
  const uncached = Math.max(0, inputTokens - cacheRead - cacheWrite5m);
  return {
    ...NO_USAGE,
    uncached,
    cacheRead,
    cacheWrite5m,
    output: wire.outputTokens,
    reasoning: wire.reasoningOutputTokens,
  };
}

function toParts({
  type,
  role,
  content,
  call_id = "",
  namespace,
  name = type,
  arguments: input = "",
}: Item): ReplyPart[] {
  if (type.endsWith("_call")) {
    return [toCallPart({ toolCallId: call_id, toolName: namespace ? `${namespace}__${name}` : name, input })];
  }
  const text = role === "assistant" ? content?.map((part) => part.text ?? "").join("") : "";
  return text?.trim() ? [{ type: "text", text }] : [];
}

async function* events(host: HostProcess, model: string): AsyncGenerator<HostEvent> {
  const content: ReplyPart[] = [];
  for (;;) {
    const line = await host.read<Line>();
    if (line.error) yield { type: "failed", message: line.error.message };
    else if (line.method && line.id !== undefined) {
      host.write({ id: line.id, error: { code: -32_601, message: "Nobody is here to approve this." } });
    } else if (line.method === "item/agentMessage/delta") yield { type: "text", text: line.params.delta };
    else if (line.method === "rawResponseItem/completed") content.push(...toParts(line.params.item));
    else if (line.method === "rawResponse/completed") {
      const { usage } = line.params;
      yield { type: "reply", model, reply: { content: content.splice(0), usage: usage ? toUsage(usage) : undefined } };
    } else if (line.method === "turn/completed") {
      const { error } = line.params.turn;
      yield error ? { type: "failed", message: error.message } : { type: "idle" };
    }
  }
}

export const driver: HostDriver = {
  command: "codex",
  npmPackage: "@openai/codex",
  provider: "openai",
  async connect(launch): Promise<HostLink> {
    const host = launch.spawn(["app-server", "-c", `model_catalog_json=${await leanCatalogue(launch)}`]);
    await call(host, "initialize", {
      clientInfo: { name: SERVER, version: "1" },
      capabilities: { experimentalApi: true },
    });
    host.write({ method: "initialized" });

    const { config } = await call<{ config: { mcp_servers?: object } }>(host, "config/read", {});
    const usersServers = Object.keys(config.mcp_servers ?? {});
    // Entries of one name are merged, and `devflow init` may have taken ours.
    const server = usersServers.includes(SERVER) ? `${SERVER}_run` : SERVER;
    const { thread, model } = await call<{ thread: { id: string }; model: string }>(host, "thread/start", {
      model: launch.model,
      baseInstructions: launch.system,
      config: threadConfig(launch, server, usersServers),
      environments: [],
      sandbox: "read-only",
      approvalPolicy: "never",
      ephemeral: true,
      experimentalRawEvents: true,
    });
    let turns = 0;
    return {
      toolPrefix: `mcp__${server}__`,
      say: (text) =>
        host.write({
          id: ++turns,
          method: "turn/start",
          params: { threadId: thread.id, input: [{ type: "text", text }] },
        }),
      events: events(host, model),
    };
  },
};
