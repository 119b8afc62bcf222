import type { Usage } from "../../usage.js";

export type JsonObject = Record<string, unknown>;

export type TranscriptEvent =
  /** Later events belong to this conversation of the file. Without the event, a file is one conversation. */
  | { type: "thread"; id: string; subagent: boolean; stage?: string; role?: string }
  /** The folder that relative paths start from. */
  | { type: "cwd"; path: string }
  /** Opens a model response, or updates the open one if `id` repeats. `model` is "provider/name" or a bare name. */
  | { type: "response"; id: string; time?: number; model?: string; usage?: Usage }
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
  /** Called once for each file, so that the reader may keep state. */
  open(): LineReader;
}
