import { rmSync, statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { codeOf, DevflowError } from "./errors.js";

/** A holder that has not refreshed its lock for this long is taken for dead. */
export const LOCK_STALE_MS = 4000;
const REFRESH_MS = 1000;
const POLL_MS = 20;

interface LockOptions {
  /** How long to wait for the holder. Less than `LOCK_STALE_MS` cannot outlast a dead one. */
  waitMs?: number;
}

/**
 * Runs `work` while holding `<name>.lock` against other calls and processes. Throws `locked` when the wait runs out.
 * The signal aborts if the lock is lost, as when this process stalls and another takes over.
 */
export async function withLock<T>(
  name: string,
  work: (lost: AbortSignal) => Promise<T> | T,
  { waitMs = 30_000 }: LockOptions = {},
): Promise<T> {
  const lost = new AbortController();
  await mkdir(path.dirname(name), { recursive: true, mode: 0o700 });
  const deadline = Date.now() + waitMs;
  const take = (): Promise<Release | undefined> =>
    tryLock(name, { stale: Number.POSITIVE_INFINITY, onCompromised: (error) => lost.abort(error) });
  let release = await take();
  while (!release) {
    if (!(await clearIfDead(name))) {
      if (Date.now() >= deadline) throw new DevflowError("locked", `Another process holds ${name}.lock.`);
      await sleep(POLL_MS);
    }
    release = await take();
  }
  try {
    return await work(lost.signal);
  } finally {
    if (!lost.signal.aborted) await release();
  }
}

/** Whether a live process holds the lock. */
export function isLocked(name: string): Promise<boolean> {
  return lockfile.check(name, { realpath: false, stale: LOCK_STALE_MS });
}

type Release = () => Promise<void>;

function tryLock(name: string, options: lockfile.LockOptions): Promise<Release | undefined> {
  return lockfile.lock(name, { realpath: false, update: REFRESH_MS, ...options }).catch((error: unknown) => {
    if (codeOf(error) !== "ELOCKED") throw error;
    return undefined;
  });
}

/**
 * Left to the library, every waiter that sees a stale lock removes it, even once another has taken it afresh, and both
 * then hold it. So a dead holder's lock is removed under a second lock, after a second look.
 */
async function clearIfDead(name: string): Promise<boolean> {
  const isDead = (): boolean => {
    const refreshed = statSync(`${name}.lock`, { throwIfNoEntry: false })?.mtimeMs;
    return refreshed !== undefined && refreshed < Date.now() - LOCK_STALE_MS;
  };
  const release = isDead() && (await tryLock(`${name}.takeover`, { stale: LOCK_STALE_MS, onCompromised: () => {} }));
  if (!release) return false;
  try {
    if (isDead()) rmSync(`${name}.lock`, { recursive: true, force: true });
  } finally {
    await release();
  }
  return true;
}
