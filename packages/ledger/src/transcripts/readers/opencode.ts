import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { asCount, asObject, asString, asTime, asUsage, isObject } from "./fields.js";
import type { JsonObject, LineReader, TranscriptEvent, TranscriptReader } from "./types.js";

const dataDir = ({ home, env }: { home: string; env: Record<string, string | undefined> }): string =>
  path.join(env.XDG_DATA_HOME || path.join(home, ".local", "share"), "opencode");

/** The rows of opencode's database. */
export const opencodeReader: TranscriptReader = {
  name: "opencode",
  locations(context): string[] {
    const dir = dataDir(context);
    const names = existsSync(dir) ? readdirSync(dir) : [];
    return names.filter((name) => /^opencode.*\.db$/.test(name)).map((name) => path.join(dir, name));
  },
  recognises: (line) => line.table === "message" && isObject(line.data),
  open: openRows,
};

/** Releases before the database kept a file for each message. */
export const opencodeFileReader: TranscriptReader = {
  name: "opencode-message",
  locations: (context) => [path.join(dataDir(context), "storage", "message")],
  recognises: (line) => "sessionID" in line && line.role === "assistant" && isObject(line.tokens),
  replayed: false,
  open: () => (line) =>
    "sessionID" in line ? readMessage({ id: line.id, session_id: line.sessionID }, line) : undefined,
};

function openRows(): LineReader {
  let message: JsonObject = {};
  return (row) => {
    const data = asObject(row.data);
    if (row.table === "part") return row.message_id === message.id ? readPart(data, message.role) : [];
    if (row.table !== "message") return undefined;
    message = { id: row.id, role: data.role };
    return readMessage(row, data);
  };
}

function readMessage(row: JsonObject, data: JsonObject): TranscriptEvent[] {
  const place: TranscriptEvent[] = [
    { type: "thread", id: asString(row.session_id), subagent: Boolean(row.parent_id) },
    { type: "session", id: asString(row.parent_id ?? row.session_id) },
  ];
  if (data.role !== "assistant") return place;
  const tokens = asObject(data.tokens);
  const { read, write } = asObject(tokens.cache);
  // Releases differ on whether `output` includes reasoning. The total, where there is one, settles it.
  const rest = asCount(tokens.total) - asCount(tokens.input) - asCount(read) - asCount(write);
  const output = asCount(tokens.output) + (rest === tokens.output ? 0 : asCount(tokens.reasoning));
  const time = asTime(asObject(data.time).created);
  return [
    ...place,
    { type: "cwd", path: asString(asObject(data.path).cwd) },
    {
      type: "response",
      id: asString(row.id),
      time,
      model: `${asString(data.providerID)}/${asString(data.modelID)}`,
      usage: asUsage({
        uncached: tokens.input,
        cacheRead: read,
        cacheWrite5m: write,
        output,
        reasoning: tokens.reasoning,
      }),
      // A fork gives its copies new ids, and keeps their times.
      identity: time === undefined ? undefined : `opencode ${time} ${output}`,
    },
  ];
}

function readPart(part: JsonObject, role: unknown): TranscriptEvent[] {
  const text = asString(part.text);
  if (part.type === "compaction") return [{ type: "restart" }];
  if (part.type === "reasoning") return [{ type: "reasoning", text }];
  if (part.type === "text") return [{ type: role === "assistant" ? "text" : part.synthetic ? "note" : "user", text }];
  if (part.type !== "tool") return [];
  const [id, state] = [asString(part.callID), asObject(part.state)];
  return [
    { type: "call", id, name: asString(part.tool), input: state.input },
    { type: "result", id, text: asString(state.output ?? state.error), isError: state.status === "error" },
  ];
}
