import path from "node:path";
import { inputError } from "@devflow/core/errors";
import { JsonLog } from "@devflow/core/log";
import type { Image, ToolResult } from "@devflow/core/tool";
import type { Usage } from "@devflow/ledger/usage";
import type { ReplyPart, ToolSpec } from "../model/model.js";

const HEADER = "devflow-journal";

export type RolloverReason = "growth" | "window" | "wait";

/** What every request of a conversation begins with. */
export interface Prefix {
  model: string;
  system: string;
  tools: ToolSpec[];
}

export interface ResponseEntry {
  type: "response";
  model: string;
  usage: Usage;
  content: ReplyPart[];
  cutOff?: boolean;
  /** The reply is a rollover's handoff, asked for with this reason. It is no part of the conversation. */
  handoff?: RolloverReason;
}

export interface ResultEntry extends ToolResult {
  type: "result";
  id: string;
  name: string;
}

export type Entry =
  | ({ type: "start"; reason?: RolloverReason; opening?: string } & Prefix)
  /** The conversation was resumed with another model, system prompt or set of tools. */
  | ({ type: "prefix" } & Prefix)
  | { type: "user"; text: string; context?: string; images?: Image[] }
  /** The model did not take the images since its last reply or, with none there, the earlier ones. */
  | { type: "images-refused" }
  /** Text from the program. An `aside` asks for a handoff, and is no part of the conversation. */
  | { type: "note"; text: string; aside?: boolean }
  | ResponseEntry
  /** A write or command is about to run. With no result after it, it may or may not have. */
  | { type: "running"; id: string }
  | ResultEntry;

export interface Journal {
  name: string;
  /** What the file held when it was opened. */
  past: Entry[];
  append(entry: Entry): void;
}

/** An append-only record of one agent's work, from which another process can go on. The file appears on first use. */
export function openJournal(file: string, tags: object): Journal {
  const log = new JsonLog<{ type: string; time: string }>(file, { version: 1, strict: true, private: true });
  const [header, ...past] = log.read();
  const start = `{"type":"${HEADER}"`;
  // With no whole line, the file is ours only if it is empty or a crash tore its header.
  if (header ? header.type !== HEADER : !start.startsWith(log.text().slice(0, start.length))) {
    throw inputError("bad-journal", `Line 1 of ${file} is no header, so the file is not an agent's journal.`);
  }
  // Only the mark before a side effect has to outlast a power cut.
  const write = (entry: { type: string }): void =>
    log.append({ ...entry, time: new Date().toISOString() }, { flush: entry.type === "running" });
  let hasHeader = header !== undefined;
  return {
    name: path.basename(file, ".jsonl"),
    past: past as unknown as Entry[],
    append(entry): void {
      if (!hasHeader) write({ type: HEADER, ...tags });
      hasHeader = true;
      write(entry);
    },
  };
}
