import { homedir } from "node:os";
import path from "node:path";
import { fieldsOf, listOf, stringOf } from "../payload.js";
import { latestRecords } from "../records.js";
import type {
  Decision,
  EventDetail,
  HookEvent,
  HostAdapter,
  Payload,
  Round,
  RoundCall,
  ServerCommand,
} from "../types.js";
import { guidance } from "./protocol.js";

const BATCH_TOOL = "mcp_devflow_replace_batch";
const CHANGE_TOOLS = ["write_file", "run_shell_command", BATCH_TOOL];
const MAX_TRANSCRIPT_BYTES = 4 * 2 ** 20;

/** Guidance and the edit gate for Gemini CLI. It shows replaced output to the model as an error, so nothing is folded. */
export const gemini: HostAdapter = {
  name: "gemini",
  guidance: guidance(`Send all edits you can foresee, across files, in one reply, with ${BATCH_TOOL} if you have it.`),
  rounds,

  read(payload): HookEvent | undefined {
    const detail = readDetail(payload);
    return detail && { session: String(payload.session_id), dir: String(payload.cwd), ...detail };
  },

  write({ kind, text }: Decision, payload): string | undefined {
    if (kind === "deny") return JSON.stringify({ decision: "deny", reason: text });
    const output = { hookEventName: payload.hook_event_name, additionalContext: text };
    return kind === "context" ? JSON.stringify({ hookSpecificOutput: output }) : undefined;
  },

  /** Gemini may withhold the tools of a server that is not trusted. */
  async server(dir): Promise<ServerCommand | undefined> {
    const entry = await geminiServer(dir);
    return entry?.trust === true ? entry : undefined;
  },

  /** Payloads do not tell a subagent from the main agent, but its calls are not in this transcript. */
  hasTool: (payload) => rounds(payload) !== undefined,
};

export const geminiUserSettings = (): string =>
  path.resolve(process.env.GEMINI_CLI_HOME || homedir(), ".gemini/settings.json");

/** DevFlow's server in the project's settings, else in the user's. */
export async function geminiServer(dir: string): Promise<(ServerCommand & { trust?: unknown }) | undefined> {
  const { readSettingsFile } = await import("@devflow/batch-edit/host-rules");
  return [path.join(dir, ".gemini/settings.json"), geminiUserSettings()]
    .map((file) => fieldsOf(readSettingsFile(file)?.mcpServers).devflow as ServerCommand | undefined)
    .find(Boolean);
}

function readDetail(payload: Payload): EventDetail | undefined {
  const { hook_event_name: event, tool_name: tool, tool_input: input } = payload;
  if (event === "SessionStart") return { kind: "start", source: String(payload.source) };
  if (event === "BeforeTool" && tool === BATCH_TOOL) return { kind: "batch", input };
  const { file } = describeCall({ name: tool, args: input }, payload);
  if (file && event === "BeforeTool") return { kind: "edit", call: "", file, input };
  const calls = file && event === "AfterTool" ? rounds(payload)?.at(-1)?.calls : undefined;
  const endsRound = calls?.every(({ kind }) => kind === "edit") && calls.at(-1)?.id === idOf(input);
  return endsRound ? { kind: "round-end", editsOnly: true } : undefined;
}

/** A payload has no call id, so an edit is known by the text it replaces. */
const idOf = (input: unknown): string => String(fieldsOf(input).old_string);

function describeCall({ name, args }: Payload, payload: Payload): RoundCall {
  const { file_path, allow_multiple } = fieldsOf(args);
  const file = stringOf(file_path);
  const id = idOf(args);
  if (name === "replace" && file && !allow_multiple)
    return { id, kind: "edit", file: path.resolve(String(payload.cwd), file) };
  return { id, kind: name === "replace" || CHANGE_TOOLS.includes(String(name)) ? "change" : "other" };
}

/** A reply is recorded with all its calls before they run, and again at each update. One with no calls ends a turn. */
function rounds(payload: Payload): Round[] | undefined {
  const found: Round[] = [];
  for (const { id, toolCalls } of latestRecords(
    stringOf(payload.transcript_path),
    '"type":"gemini"',
    MAX_TRANSCRIPT_BYTES,
  )) {
    if (found.some((round) => round.id === id)) continue;
    if (!toolCalls) break;
    found.unshift({ id: String(id), calls: listOf(toolCalls).map((call) => describeCall(call, payload)) });
  }
  return found.at(-1)?.calls.some(({ id }) => id === idOf(payload.tool_input)) ? found : undefined;
}
