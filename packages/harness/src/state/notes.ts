// What the user tells a run while it works, and what their words brought along.
import path from "node:path";
import type { UserMessage } from "@devflow/agent";
import { JsonLog } from "@devflow/core/log";

export type Brought = Omit<UserMessage, "text">;

export type NoteEntry =
  | { type: "note"; text: string }
  /** The oldest unread note has reached a model. */
  | ({ type: "read" } & Brought)
  /** Kept, as a screenshot or a page may be gone when the run is resumed. */
  | ({ type: "requirement" } & Brought);

/** The title of their section in a run's summary. */
export const NOTES_TITLE = "Added during the run";

export const notesLog = (stateDir: string): JsonLog<NoteEntry> =>
  new JsonLog(path.join(stateDir, "notes.jsonl"), { version: 1, private: true });

/** The notes that have reached a model, and those that have not. */
export function sortNotes(entries: NoteEntry[]): { read: string[]; unread: string[] } {
  const notes = entries.flatMap((entry) => (entry.type === "note" ? entry.text : []));
  const count = entries.filter(({ type }) => type === "read").length;
  return { read: notes.slice(0, count), unread: notes.slice(count) };
}

/** The notes that a run has acted on. */
export const readNotes = (stateDir: string): string[] => sortNotes(notesLog(stateDir).read()).read;
