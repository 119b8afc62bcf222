import { randomUUID } from "node:crypto";
import { inputError } from "@devflow/core/errors";
import { inserts } from "../plan/entries.js";
import type { Edit } from "../types.js";

const KEPT = 8;

/** The same for an entry and its correction. Several insertions can share a place, so their text tells them apart. */
function keyOf(edit: Edit): string {
  const { file_path, old_str = "", at = "", op = "", new_str, from } = edit;
  return [file_path, old_str, at, op, inserts(edit) ? (from ?? new_str) : ""].join("\0");
}

/** The sound entries of refused and previewed batches. Each has an id, because subagents share one server. */
export class HeldBatches {
  readonly #batches = new Map<string, Edit[]>();
  readonly #firstLines = new WeakMap<Edit, string>();
  #unmentioned: string | undefined;

  /** A held entry's line numbers must still stand for the text that they stood for when it was sent. */
  confirmLines(edit: Edit, text: string): boolean {
    if (!this.#firstLines.has(edit)) this.#firstLines.set(edit, text);
    return this.#firstLines.get(edit) === text;
  }

  hold(entries: Edit[], { remind }: { remind: boolean }): string {
    // Random, so that an id from before a restart finds nothing rather than another batch.
    const id = `b${randomUUID().slice(0, 5)}`;
    this.#batches.set(id, entries);
    if (remind) this.#unmentioned = id;
    for (const oldest of [...this.#batches.keys()].slice(0, -KEPT)) this.#batches.delete(oldest);
    return id;
  }

  /** Hands a batch over, once, without the entries that `sent` replaces. */
  take(id: string, sent: Edit[]): Edit[] {
    const held = this.#batches.get(id);
    if (!held)
      throw inputError("not-held", `Nothing changed. No batch "${id}" is held; send all entries, without resume.`);
    this.#batches.delete(id);
    const resent = new Set(sent.map(keyOf));
    return held.filter((entry) => !resent.has(keyOf(entry)));
  }

  /**
   * Forgets held entries that were applied by being sent again, so that none is applied twice. Returns a reminder, once,
   * if the last refused batch still waits: the model may believe that it went in with the corrections.
   */
  afterCommit(applied: Edit[]): string | undefined {
    const done = new Set(this.#batches.size > 0 ? applied.map(keyOf) : []);
    for (const [id, entries] of this.#batches) {
      const left = entries.filter((entry) => !done.has(keyOf(entry)));
      if (left.length > 0) this.#batches.set(id, left);
      else this.#batches.delete(id);
    }
    const id = this.#unmentioned;
    this.#unmentioned = undefined;
    const waiting = id && this.#batches.get(id);
    return waiting
      ? `Not applied: the ${waiting.length} held as "${id}". Pass it as resume if still wanted.`
      : undefined;
  }
}
