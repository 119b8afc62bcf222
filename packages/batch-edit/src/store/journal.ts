import { randomUUID } from "node:crypto";
import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { codeOf } from "@devflow/core/errors";
import { isInside } from "@devflow/core/paths";
import { type Batch, decodeBatch, encodeBatch } from "./record.js";
import { copyWithAccess } from "./with-access.js";

const KEEP = { batches: 200, bytes: 64 * 1024 * 1024, ms: 30 * 24 * 60 * 60 * 1000 };

/** While `staging`, no file of the user's differs. While `committing`, each temp file that is gone has been renamed. */
export type Phase = "staging" | "committing" | "done";

export interface JournalRecord extends Batch {
  /** `<milliseconds>-<bytes>`, so that ordering and pruning need only the names. */
  id: string;
  phase: Phase;
}

export function timeOf(id: string): number {
  return Number.parseInt(id, 10);
}

function sizeOf(id: string): number {
  return Number(id.slice(id.indexOf("-") + 1));
}

/** One file a batch, whose name says how far the batch got. Write to it only while holding the lock. */
export class Journal {
  readonly dir: string;
  /** The batches of other folders are left to the editors of those. */
  readonly #roots: string[];

  constructor(dir: string, roots: string[]) {
    this.dir = dir;
    this.#roots = roots;
  }

  pathOf({ id, phase }: Pick<JournalRecord, "id" | "phase">): string {
    return phase === "done" ? path.join(this.dir, "done", `${id}.json`) : path.join(this.dir, `${id}.${phase}`);
  }

  begin(batch: Batch): JournalRecord {
    if (!existsSync(path.join(this.dir, "done"))) {
      writeFileSync(path.join(this.dir, ".gitignore"), "*\n", { mode: 0o600 });
      mkdirSync(path.join(this.dir, "done"), { mode: 0o700 });
    }
    const parts = encodeBatch(batch);
    const size = parts.reduce((sum, { length }) => sum + length, 0);
    const record: JournalRecord = { ...batch, id: `${Date.now()}-${size}`, phase: "staging" };
    try {
      const descriptor = openSync(this.pathOf(record), "w", 0o600);
      try {
        for (const part of parts) writeFileSync(descriptor, part);
      } finally {
        closeSync(descriptor);
      }
    } catch (error) {
      this.remove(record);
      throw error;
    }
    return record;
  }

  /** An empty copy of a file, with its ACL and attributes. It outlasts the history of the batch that asks for it. */
  async keepAccess(file: string): Promise<string> {
    const folder = path.join(this.dir, "access");
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const copy = path.join(folder, `${Date.now()}-${randomUUID()}`);
    await copyWithAccess(file, copy);
    chmodSync(copy, 0o600);
    truncateSync(copy);
    return copy;
  }

  advance(record: JournalRecord, phase: Phase, id = record.id): void {
    renameSync(this.pathOf(record), this.pathOf({ id, phase }));
    Object.assign(record, { id, phase });
  }

  /** Drops old history to make room for a record. Returns an id that sorts it last, even if the clock was set back. */
  makeRoom(record: JournalRecord): string {
    if (record.undoes) return record.id;
    const newestFirst = this.#doneIds();
    const oldest = Date.now() - KEEP.ms;
    for (const name of list(path.join(this.dir, "access")))
      if (timeOf(name) < oldest - KEEP.ms) rmSync(path.join(this.dir, "access", name), { force: true });
    let bytes = sizeOf(record.id);
    for (const [at, id] of newestFirst.entries()) {
      bytes += sizeOf(id);
      if (at + 1 >= KEEP.batches || bytes > KEEP.bytes || timeOf(id) < oldest) this.remove({ id, phase: "done" });
    }
    return `${Math.max(timeOf(record.id), timeOf(newestFirst[0] ?? "0") + 1)}-${sizeOf(record.id)}`;
  }

  remove(record: Pick<JournalRecord, "id" | "phase">): void {
    rmSync(this.pathOf(record), { force: true });
  }

  /** Batches that were begun and not ended. Without the lock, these may be another process's work in progress. */
  unfinished(): Pick<JournalRecord, "id" | "phase">[] {
    return list(this.dir).flatMap((name) => {
      const [, id, phase] = /^(\d+-\d+)\.(staging|committing)$/.exec(name) ?? [];
      return id ? { id, phase: phase as Phase } : [];
    });
  }

  /** Committed batches under the roots, newest first. */
  *history(): Generator<JournalRecord> {
    for (const id of this.#doneIds()) {
      const record = this.read({ id, phase: "done" });
      if (record && this.concerns(record)) yield record;
    }
  }

  concerns(record: JournalRecord): boolean {
    return record.files.some((file) => this.#roots.some((root) => isInside(root, file.path)));
  }

  /** Nothing for a record that is gone or was cut short, which can only happen before any file has changed. */
  read(name: Pick<JournalRecord, "id" | "phase">): JournalRecord | undefined {
    try {
      return { ...decodeBatch(this.pathOf(name), readFileSync(this.pathOf(name))), ...name };
    } catch (error) {
      if (error instanceof SyntaxError || codeOf(error) === "ENOENT") return undefined;
      throw error;
    }
  }

  #doneIds(): string[] {
    const ids = list(path.join(this.dir, "done")).flatMap((name) => /^\d+-\d+(?=\.json$)/.exec(name) ?? []);
    return ids.sort().reverse();
  }
}

function list(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}
