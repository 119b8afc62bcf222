import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { codeOf } from "@devflow/core/errors";
import { isInside } from "@devflow/core/paths";
import { checkVersion } from "@devflow/core/version";
import type { Ownership } from "./disk.js";
import type { Patch } from "./patch.js";

const VERSION = 1;
const KEEP = { batches: 200, bytes: 64 * 1024 * 1024, ms: 30 * 24 * 60 * 60 * 1000 };

export interface JournalFile {
  path: string;
  /** SHA-256 of the content; null where there is no file. */
  before: string | null;
  after: string | null;
  patches: Patch[];
  owner?: Ownership | undefined;
  /** Where the new content waits for its rename. */
  temp?: string | undefined;
  /** The whole old text of a file that is written in place, since patches cannot mend a torn one. */
  original?: string | undefined;
}

export interface Batch {
  files: JournalFile[];
  /** Folders that the batch makes. */
  folders: string[];
  /** Set on an undo: the records that it reverts, and the folders that those made. */
  undoes?: { ids: string[]; folders: string[] } | undefined;
}

/** While `staging`, no file of the user's differs. While `committing`, each temp file that is gone has been renamed. */
export type Phase = "staging" | "committing" | "done";

export interface JournalRecord extends Batch {
  /** `<milliseconds>-<bytes>`, so that ordering and pruning need only the names. */
  id: string;
  phase: Phase;
}

export function hashOf(content: Buffer | undefined): string | null {
  return content ? createHash("sha256").update(content).digest("hex") : null;
}

export function timeOf(id: string): number {
  return Number.parseInt(id, 10);
}

function sizeOf(id: string): number {
  return Number(id.slice(id.indexOf("-") + 1));
}

/** One JSON file a batch, whose name says how far the batch got. Write to it only while holding the lock. */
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
    const json = Buffer.from(JSON.stringify({ version: VERSION, ...batch }));
    const record: JournalRecord = { ...batch, id: `${Date.now()}-${json.length}`, phase: "staging" };
    try {
      writeFileSync(this.pathOf(record), json, { mode: 0o600 });
    } catch (error) {
      this.remove(record);
      throw error;
    }
    return record;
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
    let stored: Batch & { version: number };
    try {
      stored = JSON.parse(readFileSync(this.pathOf(name), "utf8"));
    } catch (error) {
      if (error instanceof SyntaxError || codeOf(error) === "ENOENT") return undefined;
      throw error;
    }
    checkVersion(this.pathOf(name), stored.version, VERSION);
    return { ...stored, ...name };
  }

  #doneIds(): string[] {
    const ids = list(path.join(this.dir, "done")).flatMap((name) => /^\d+-\d+(?=\.json$)/.exec(name) ?? []);
    return ids.sort().reverse();
  }
}

function list(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}
