// The headless protocol that Claude Code defines and CodeBuddy follows.
import { isOverflowMessage, ModelError, type ReplyPart, toCallPart } from "@devflow/agent/custom-model";
import type { Usage } from "@devflow/ledger/usage";
import { CALL_TIMEOUT_MS, type Env, type HostEvent, type Launch, RESULT_TOKENS, SERVER } from "../executor/driver.js";
import type { HostProcess } from "../executor/process.js";

interface WireUsage {
  input_tokens?: number | null;
  output_tokens?: number | null;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
  cache_creation?: { ephemeral_1h_input_tokens?: number } | null;
}

interface Block {
  type: string;
  id?: string;
  name?: string;
}

type StreamEvent =
  | { type: "message_start"; message: { model: string; usage?: WireUsage } }
  | { type: "content_block_start"; content_block: Block }
  | { type: "content_block_delta"; delta: { text?: string; partial_json?: string } }
  | {
      type: "message_delta";
      delta: { stop_reason?: string | null; stop_details?: { explanation?: string } | null };
      usage?: WireUsage;
    }
  | { type: "message_stop" };

type Line =
  | { type: "stream_event"; event: StreamEvent }
  | { type: "system"; subtype: string; apiKeySource?: string; mcp_servers?: { name: string; status: string }[] }
  | { type: "rate_limit_event"; rate_limit_info: { status: string; resetsAt?: number } }
  | { type: "control_response"; response: { response?: { session?: SessionUsage } } }
  | { type: "result"; is_error?: boolean; result?: string; errors?: string[] };

interface SessionUsage {
  model_usage?: Record<string, { costUSD: number; contextWindow?: number; costBasis?: string }>;
}

interface ReadOptions {
  inputHoldsCache: boolean;
  /** Says for which models the host is asked what each request cost. */
  asksCost?(model: string): boolean;
  /** What to tell the user about where the host's key came from. */
  describeKey?(source: string | undefined): string | undefined;
}

interface Draft {
  model: string;
  blocks: (Block & { body: string })[];
  usage: WireUsage;
  stopReasons: string[];
  explanation?: string;
}

export const TOOL_PREFIX = `mcp__${SERVER}__`;

/** Clocks differ a little. */
const RESET_MARGIN_MS = 5000;

export const STREAM_JSON_ENV = {
  MCP_TIMEOUT: "60000",
  MCP_TOOL_TIMEOUT: String(CALL_TIMEOUT_MS),
  MAX_MCP_OUTPUT_TOKENS: String(RESULT_TOKENS),
  DISABLE_AUTOUPDATER: "1",
};

/** No built-in tool, hook, compaction or other server. The user's own settings load, as a login may depend on them. */
export function streamJsonArgs(launch: Launch, server: object, endpoint: Env | undefined): string[] {
  const { bridge, model, effort, writeFile } = launch;
  const mcpServers = { [SERVER]: { type: "http", ...bridge, ...server } };
  return [
    ...["--print", "--verbose", "--include-partial-messages", "--no-session-persistence", "--strict-mcp-config"],
    ...Object.entries({
      "--input-format": "stream-json",
      "--output-format": "stream-json",
      "--tools": "",
      "--allowedTools": `mcp__${SERVER}`,
      "--permission-mode": "dontAsk",
      "--setting-sources": "user",
      // Variables in settings outrank the environment. CodeBuddy drops the user's own for ours, even an empty set.
      "--settings": writeFile("settings.json", { disableAllHooks: true, autoCompactEnabled: false, env: endpoint }),
      "--mcp-config": writeFile("mcp.json", { mcpServers }),
      "--model": model,
      "--effort": effort,
    }).flatMap(([flag, value]) => (value === undefined ? [] : [flag, value])),
  ];
}

export function userLine(text: string): object {
  return { type: "user", message: { role: "user", content: [{ type: "text", text }] } };
}

function toUsage(wire: WireUsage, inputHoldsCache: boolean): Usage | undefined {
  const cacheRead = wire.cache_read_input_tokens ?? 0;
  const cacheWrite = wire.cache_creation_input_tokens ?? 0;
  const cacheWrite1h = wire.cache_creation?.ephemeral_1h_input_tokens ?? 0;
  const uncached = Math.max(0, (wire.input_tokens ?? 0) - (inputHoldsCache ? cacheRead + cacheWrite : 0));
  if (uncached + cacheRead + cacheWrite === 0) return undefined;
  const output = wire.output_tokens ?? 0;
  return { uncached, cacheRead, cacheWrite5m: cacheWrite - cacheWrite1h, cacheWrite1h, output, reasoning: 0 };
}

function toPart({ type, id = "", name = "", body }: Draft["blocks"][number]): ReplyPart[] {
  if (type === "tool_use") return [toCallPart({ toolCallId: id, toolName: name, input: body })];
  return type === "text" && body.trim() ? [{ type: "text", text: body }] : [];
}

/** The session's cost so far and the model's window, unless the host is guessing too. Other lines wait in `unread`. */
async function askUsage(
  host: HostProcess,
  model: string,
  unread: Line[],
): Promise<{ total?: number; window?: number }> {
  host.write({ type: "control_request", request_id: "usage", request: { subtype: "get_usage", skip_behaviors: true } });
  for (;;) {
    const line = await host.read<Line>();
    if (line.type !== "control_response") unread.push(line);
    else {
      const usage = line.response.response?.session?.model_usage?.[model];
      return usage && usage.costBasis !== "unknown" ? { total: usage.costUSD, window: usage.contextWindow } : {};
    }
  }
}

/** Reads each request's reply from the raw stream, which alone has its final usage and unrepaired arguments. */
export async function* streamJsonEvents(
  host: HostProcess,
  { inputHoldsCache, asksCost, describeKey }: ReadOptions,
): AsyncGenerator<HostEvent> {
  let draft: Draft = { model: "", blocks: [], usage: {}, stopReasons: [] };
  const unread: Line[] = [];
  let resetsAt: number | undefined;
  let spent = 0;
  for (;;) {
    const line = unread.shift() ?? (await host.read<Line>());
    if (line.type === "rate_limit_event") {
      resetsAt = line.rate_limit_info.status === "rejected" ? line.rate_limit_info.resetsAt : undefined;
    } else if (line.type === "system" && line.subtype === "init") {
      const status = line.mcp_servers?.find(({ name }) => name === SERVER)?.status ?? "blocked";
      if (status !== "connected") yield { type: "failed", message: `DevFlow's MCP server is ${status} there.` };
      const text = describeKey?.(line.apiKeySource);
      if (text) yield { type: "note", text };
    } else if (line.type === "result") {
      if (line.is_error && resetsAt) {
        const retryAfterMs = Math.max(resetsAt * 1000 - Date.now(), 0) + RESET_MARGIN_MS;
        throw new ModelError("limited", `${line.result?.trim() || "The plan's limit is reached"}.`, { retryAfterMs });
      }
      yield line.is_error ? { type: "failed", message: line.errors?.join(" ") || line.result || "" } : { type: "idle" };
    }
    if (line.type !== "stream_event") continue;

    const { event } = line;
    if (event.type === "message_start") {
      draft = { model: event.message.model, blocks: [], usage: event.message.usage ?? {}, stopReasons: [] };
    } else if (event.type === "content_block_start") {
      draft.blocks.push({ ...event.content_block, body: "" });
    } else if (event.type === "content_block_delta") {
      // Not by index: CodeBuddy gives every call of a reply the same one.
      const block = draft.blocks.at(-1);
      if (block) block.body += event.delta.text ?? event.delta.partial_json ?? "";
      if (event.delta.text) yield { type: "text", text: event.delta.text };
    } else if (event.type === "message_delta") {
      Object.assign(draft.usage, Object.fromEntries(Object.entries(event.usage ?? {}).filter(([, count]) => count)));
      draft.explanation ??= event.delta.stop_details?.explanation;
      if (event.delta.stop_reason) draft.stopReasons.push(event.delta.stop_reason);
    } else if (event.type === "message_stop" && draft.stopReasons.length > 0) {
      const { model, blocks, usage, stopReasons } = draft;
      const cutOff = stopReasons.includes("max_tokens");
      const reply = { content: blocks.flatMap(toPart), usage: toUsage(usage, inputHoldsCache), cutOff };
      if (stopReasons.includes("refusal")) {
        throw new ModelError("refused", `The model refused to go on. ${draft.explanation ?? ""}`.trim(), {
          wasted: reply,
        });
      }
      if (stopReasons.some(isOverflowMessage))
        throw new ModelError("overflow", "The window is full.", { wasted: reply });
      const { total = spent, window } = asksCost?.(model) ? await askUsage(host, model, unread) : {};
      yield { type: "reply", model, window, reply: { ...reply, cost: total > spent ? total - spent : undefined } };
      spent = total;
    }
  }
}
