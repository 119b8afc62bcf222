import type { Usage } from "../../usage.js";

export type JsonObject = Record<string, unknown>;

export type TranscriptEvent =
  /** Later events belong to this conversation of the file. Without the event, a file is one conversation. */
  | { type: "thread"; id: string; subagent: boolean; stage?: string; role?: string }
  /** The folder that relative paths start from. */
  | { type: "cwd"; path: string }
  /** The session that later events belong to. Without the event, the file's name stands for it. */
  | { type: "session"; id: string }
  /** Text about an MCP server that the host puts into the context. */
  | { type: "server"; name: string; text: string }
  /** Opens a model response, or updates the open one if `id` repeats. `model` is "provider/name" or a bare name. */
  | {
      type: "response";
      id: string;
      time?: number;
      model?: string;
      usage?: Usage;
      /** Requests made on the way, such as to an advisor, that `usage` leaves out. */
      extra?: { model: string; usage: Usage }[];
      /** What a copy in another file keeps, where it does not keep the id and time. */
      identity?: string;
      /** True if it is no copy, whatever shares its `identity`. False if it is part of a parent's history. */
      original?: boolean;
    }
  /** `text` and `reasoning` are the model's, `user` is a person's, and `note` is what the host adds. */
  | { type: "text" | "reasoning" | "user" | "note"; text: string }
  | { type: "call"; id: string; name: string; input: unknown }
  | { type: "result"; id: string; text: string; isError?: boolean }
  /** The history was replaced by a summary, as in a compaction or a rollover. */
  | { type: "restart" };

/** Gives a line's events: none for bookkeeping, and undefined for a line that it does not know. */
export type LineReader = (line: JsonObject) => TranscriptEvent[] | undefined;

/** Spares the decoding and parsing of bulky fields that a reader does not use. */
export interface Shortcut {
  /** Text that ends with a top-level key and its colon. A long line is parsed only up to it. */
  marks: string[];
  /** Whether the fields before the mark are all that the reader needs. If not, the line is parsed whole. */
  suffices(head: JsonObject): boolean;
}

/** The plugin for one format of JSON Lines transcript. */
export interface TranscriptReader {
  name: string;
  /** The folders to search when the user names none. */
  locations?(context: { home: string; env: Record<string, string | undefined> }): string[];
  /** Whether this line, one of a file's first, can only be of this format. */
  recognises(line: JsonObject): boolean;
  shortcut?: Shortcut;
  /** False if a file holds no whole conversation of a host, so that replay would mislead. */
  replayed?: boolean;
  /** Called once for each file, so that the reader may keep state. */
  open(): LineReader;
}
