// A program that had a file open goes on writing to it after it was replaced or deleted. So the old file waits in the
// journal's folder until nobody has it open, and comes back as a conflict copy if it was written to.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, unlinkSync, writeFileSync } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import { codeOf } from "@devflow/core/errors";
import { keepBeside } from "./exchange.js";
import { stillOpen } from "./open-files.js";
import { hashOf, type JournalFile } from "./record.js";

const REST_MS = 1000;
const LONGEST_REST_MS = 30_000;
/** How many batches may pass without a rest. */
const MOST_WAITING = 200;

/** A file that has lost its name and lies at `aside`. */
export type Displaced = Pick<JournalFile, "path" | "before" | "after"> & { aside: string };

const folders = new Map<string, { timer: NodeJS.Timeout; batches: number }>();

async function wasWrittenTo(place: string, { before, after }: Displaced): Promise<boolean> {
  return ![before, after].includes(hashOf(await readFile(place)));
}

/** Says whether any file still waits. Other processes may do the same at the same time. */
async function sweep(folder: string): Promise<boolean> {
  const lists = new Map<string, [place: string, file: Displaced][]>();
  for (const name of (await readdir(folder)).filter((each) => each.endsWith(".json"))) {
    const list = path.join(folder, name);
    const files: Displaced[] | undefined = await readFile(list, "utf8")
      .then(JSON.parse)
      .catch(() => undefined);
    // Else its batch is still at work.
    if (files?.every(({ aside }) => !existsSync(aside)))
      lists.set(
        list,
        files.map((file, at) => [`${list}.${at}`, file]),
      );
  }
  const waiting = [...lists.values()].flat().filter(([place]) => existsSync(place));
  // Asked before they are read: nobody can open them anew, so one that is closed cannot change any more.
  const open = await stillOpen(waiting.map(([place]) => place));
  for (const [place, file] of waiting) {
    if (await wasWrittenTo(place, file)) keepBeside(place, file.path);
    else if (!open.has(place)) await rm(place, { force: true });
  }
  for (const [list, files] of lists) if (!files.some(([place]) => existsSync(place))) await rm(list, { force: true });
  return open.size > 0;
}

async function sweepNow(folder: string, nextRestMs: number): Promise<void> {
  clearTimeout(folders.get(folder)?.timer);
  folders.delete(folder);
  // After a failure the files simply stay until the next batch.
  const isAnyLeft = await sweep(folder).catch(() => false);
  if (isAnyLeft && nextRestMs && !folders.has(folder)) sweepSoon(folder, nextRestMs);
}

/** Also when the process has nothing left to do. */
function sweepAtEnd(): void {
  for (const folder of [...folders.keys()]) void sweepNow(folder, 0);
}

function sweepSoon(folder: string, restMs: number): void {
  const { timer, batches = 0 } = folders.get(folder) ?? {};
  if (batches >= MOST_WAITING) return;
  clearTimeout(timer);
  const later = setTimeout(() => sweepNow(folder, Math.min(2 * restMs, LONGEST_REST_MS)), restMs).unref();
  folders.set(folder, { timer: later, batches: batches + 1 });
  if (!process.listeners("beforeExit").includes(sweepAtEnd)) process.once("beforeExit", sweepAtEnd);
}

/** Looks after the files that earlier processes have left waiting. */
export function watchDisplaced(journalDir: string): void {
  sweepSoon(path.join(journalDir, "displaced"), REST_MS);
}

/** Takes the files out of the project. Returns the copies that had to stay beside their files. */
export async function retire(journalDir: string, files: Displaced[]): Promise<string[]> {
  if (files.length === 0) return [];
  const list = path.join(journalDir, "displaced", `${randomUUID()}.json`);
  const elsewhere: Displaced[] = [];
  try {
    mkdirSync(path.dirname(list), { recursive: true, mode: 0o700 });
    writeFileSync(
      list,
      JSON.stringify(files.map(({ path, before, after, aside }) => ({ path, before, after, aside }))),
      { mode: 0o600 },
    );
    watchDisplaced(journalDir);
    for (const [at, { aside }] of files.entries()) renameSync(aside, `${list}.${at}`);
  } catch (error) {
    // The journal is on another disk, or on a full one.
    if (!["EXDEV", "ENOSPC", "EDQUOT"].includes(codeOf(error) ?? "")) throw error;
    elsewhere.push(...files.filter(({ aside }) => existsSync(aside)));
    if (elsewhere.length === files.length) await rm(list, { force: true });
  }
  const open = await stillOpen(elsewhere.map(({ aside }) => aside));
  const copies: string[] = [];
  for (const file of elsewhere) {
    if (open.has(file.aside) || (await wasWrittenTo(file.aside, file))) copies.push(keepBeside(file.aside, file.path));
    else unlinkSync(file.aside);
  }
  return copies;
}
