// The diffs and outputs that the user saw. A conversation's journal holds only what the model was told.
import path from "node:path";
import { JsonLog } from "@devflow/core/log";
import type { Progress } from "../state/progress.js";
import type { HistoryItem } from "./stored.js";

const LONGEST_KEPT_DIFF = 100_000;

export type Shown = Extract<Progress, { type: "edit" | "command-result" }>;

/** Every finished call has one, in order, as some servers reuse a call's id. */
interface Entry {
  conversation: number;
  id: string;
  shown: Shown[];
}

export class ShownLog {
  readonly #log: JsonLog<Entry>;
  #pending: Shown[] = [];

  constructor(stateDir: string) {
    this.#log = new JsonLog(path.join(stateDir, "shown.jsonl"), { version: 1, private: true });
  }

  note(event: Progress, conversation: number): void {
    // An interrupted call may have had no result.
    if (event.type === "request") this.#pending = [];
    if (event.type === "command-result" && event.id) this.#pending.push(event);
    if (event.type === "edit") {
      const files = event.files.map((file) => (file.diff.length > LONGEST_KEPT_DIFF ? { ...file, diff: "" } : file));
      this.#pending.push({ ...event, files });
    }
    // Only a write or a command shows anything, and those run alone.
    if (event.type === "tool-result") this.#log.append({ conversation, id: event.id, shown: this.#pending.splice(0) });
  }

  /** Puts what each call showed before its result. */
  addTo(history: HistoryItem[], conversation: number): HistoryItem[] {
    const byCall = new Map<string, Shown[][]>();
    for (const entry of this.#log.read().filter((each) => each.conversation === conversation)) {
      if (!byCall.has(entry.id)) byCall.set(entry.id, []);
      byCall.get(entry.id)?.push(entry.shown);
    }
    return history.flatMap((item): HistoryItem[] =>
      item.type === "tool-result" ? [...(byCall.get(item.id)?.shift() ?? []), item] : [item],
    );
  }
}
