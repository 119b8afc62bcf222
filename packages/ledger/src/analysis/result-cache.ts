import { hash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { crc32 } from "node:zlib";
import type { FileJob, FileResult } from "./file-result.js";

const CACHE_VERSION = 1;
const KEPT_MS = 30 * 86_400_000;

/** A place for one job's result, tied to the file as it was before it was read. */
export interface CacheSlot {
  bytes: number;
  load(): FileResult | undefined;
  save(result: FileResult): void;
}

/** The cache only saves time, so its faults pass in silence. */
function quietly<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Keeps each file's result under a checksum of that result, the file's state and the settings. With no folder, it keeps nothing. */
export class ResultCache {
  readonly #dir: string | undefined;
  readonly #key: string;
  #hasSaved = false;

  constructor(dir: string | undefined, settings: unknown) {
    this.#dir = dir;
    // Days are local.
    this.#key = JSON.stringify([CACHE_VERSION, settings, Intl.DateTimeFormat().resolvedOptions().timeZone]);
  }

  slot(job: FileJob): CacheSlot {
    // A database's latest rows are in its log.
    const states = [job.file, ...(job.file.endsWith(".db") ? [`${job.file}-wal`] : [])].map((file) =>
      quietly(() => statSync(file)),
    );
    const bytes = states[0]?.size ?? 0;
    const dir = this.#dir;
    if (dir === undefined) return { bytes, load: () => undefined, save: () => {} };
    const { file, copied, since, until } = job;
    const entry = path.join(dir, hash("md5", `${file} ${Boolean(copied)}`));
    const marks = states.map((state) => [state?.size, state?.mtimeMs, state?.ctimeMs, state?.ino]);
    const stamp = hash("md5", JSON.stringify([this.#key, file, copied, since, until, marks]));
    const headOf = (body: Buffer): string => `${stamp} ${crc32(body)}\n`;
    return {
      bytes,
      load: () =>
        quietly(() => {
          const stored = readFileSync(entry);
          const body = stored.subarray(stored.indexOf("\n") + 1);
          const isSound = stored.toString("latin1", 0, stored.length - body.length) === headOf(body);
          return isSound ? JSON.parse(body.toString()) : undefined;
        }),
      save: (result) =>
        quietly(() => {
          if (result.fault) return;
          if (!this.#hasSaved) this.#prepare(dir);
          const body = Buffer.from(JSON.stringify(result));
          writeFileSync(entry, Buffer.concat([Buffer.from(headOf(body)), body]), { mode: 0o600 });
        }),
    };
  }

  /** Old entries go, so that those of deleted transcripts do not stay for ever. */
  #prepare(dir: string): void {
    this.#hasSaved = true;
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(dir).filter((name) => /^[0-9a-f]{32}$/.test(name))) {
      const entry = path.join(dir, name);
      if (statSync(entry).mtimeMs < Date.now() - KEPT_MS) rmSync(entry);
    }
  }
}
