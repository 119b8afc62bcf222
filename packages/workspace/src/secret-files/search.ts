// Searches many files for secrets. A file is read once, and again only when it has changed.
import { lstatSync, readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { writeAtomic } from "@devflow/core/files";
import { devflowHome } from "@devflow/core/home";
import { projectKey } from "../disk/folders.js";
import { secretsInFile } from "./content.js";
import { hasHint, withHints } from "./hints.js";

interface Searched {
  secrets: Map<string, string[]>;
  /** Large files whose search is still going on. */
  unsearched: string[];
}

interface Candidate {
  name: string;
  size: number;
  stamp: string;
  /** A file can change twice within one tick of its clock, so a fresh stamp proves nothing later on. */
  isSettled: boolean;
}

/** What is known of one folder's files, by their stamps. */
interface Memory {
  file: string;
  known: Map<string, string[]>;
  underWay: Map<string, Promise<string[]>>;
  queue: Promise<unknown>;
}

/** Raise it when the rules change, so that clean files are searched again. */
const RULES_VERSION = 2;
const LARGE_BYTES = 32 * 1024 * 1024;
const CLOCK_TICK_MS = 2000;
/** To search less than this again is quicker than to store the result. */
const WORTH_STORING = { files: 1000, bytes: LARGE_BYTES };

const memories = new Map<string, Memory>();

function memoryOf(dir: string): Memory {
  const present = memories.get(dir);
  if (present) return present;
  const file = devflowHome("cache", projectKey(dir), "searched-files.json");
  const memory: Memory = { file, known: new Map(), underWay: new Map(), queue: Promise.resolve() };
  try {
    const { version, clean } = JSON.parse(readFileSync(file, "utf8"));
    if (version === RULES_VERSION) for (const stamp of clean) memory.known.set(stamp, []);
  } catch {
    // Then everything is searched.
  }
  memories.set(dir, memory);
  return memory;
}

/** Only the stamps of clean files go to the disk. */
async function store({ file, known }: Memory): Promise<void> {
  const clean = [...known].flatMap(([stamp, secrets]) => (secrets.length > 0 ? [] : stamp));
  await writeAtomic(file, JSON.stringify({ version: RULES_VERSION, clean })).catch(() => {});
}

function candidates(dir: string, names: string[]): Candidate[] {
  const settled = Date.now() - CLOCK_TICK_MS;
  return names.flatMap((name) => {
    try {
      const info = lstatSync(`${dir}/${name}`);
      const stamp = `${info.ino} ${info.size} ${info.ctimeMs} ${path.extname(name)}`;
      return info.isFile() && info.size > 0 ? { name, size: info.size, stamp, isSettled: info.ctimeMs < settled } : [];
    } catch {
      return [];
    }
  });
}

/** One at a time, and on after the caller has stopped waiting. */
function searchLarge(memory: Memory, file: string, { stamp, isSettled }: Candidate): Promise<string[]> {
  const search = async (): Promise<string[]> => {
    const secrets = (await hasHint(file)) ? await secretsInFile(file, { background: true }) : [];
    if (isSettled) await store({ ...memory, known: memory.known.set(stamp, secrets) });
    return secrets;
  };
  const result = memory.underWay.get(stamp) ?? memory.queue.then(search).finally(() => memory.underWay.delete(stamp));
  memory.underWay.set(stamp, result);
  memory.queue = Promise.allSettled([memory.queue, result]).then(() => {});
  return result;
}

/** Waits for large files for `patienceMs` at most. */
export async function searchFiles(dir: string, names: string[], patienceMs: number = 2 ** 31 - 1): Promise<Searched> {
  const memory = memoryOf(dir);
  const files = candidates(dir, names);
  const results = new Map(
    files.flatMap(({ name, stamp }) => (memory.known.has(stamp) ? [[name, memory.known.get(stamp)]] : [])),
  );
  const unknown = files.filter(({ name }) => !results.has(name)).sort((a, b) => a.size - b.size);
  const small = unknown.filter(({ size }) => size < LARGE_BYTES);

  const hinted = new Set(
    await withHints(
      dir,
      small.map(({ name }) => name),
    ),
  );
  for (const { name, stamp, isSettled } of small) {
    const secrets = hinted.has(name) ? await secretsInFile(path.join(dir, name)) : [];
    results.set(name, secrets);
    if (isSettled) memory.known.set(stamp, secrets);
  }
  if (small.length > WORTH_STORING.files || small.reduce((sum, { size }) => sum + size, 0) > WORTH_STORING.bytes) {
    // Stamps of files that have changed or gone would pile up.
    const current = new Set(files.map(({ stamp }) => stamp));
    if (memory.known.size > 2 * current.size)
      for (const stamp of memory.known.keys()) if (!current.has(stamp)) memory.known.delete(stamp);
    await store(memory);
  }

  const large = unknown.slice(small.length).map(async (each) => {
    results.set(each.name, await searchLarge(memory, path.join(dir, each.name), each));
  });
  const done = new AbortController();
  await Promise.race([
    Promise.allSettled(large),
    setTimeout(patienceMs, undefined, { signal: done.signal }).catch(() => {}),
  ]);
  done.abort();
  return {
    secrets: new Map([...results].filter((entry): entry is [string, string[]] => Boolean(entry[1]?.length))),
    unsearched: unknown.flatMap(({ name }) => (results.has(name) ? [] : name)),
  };
}
