import {
  chmodSync,
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsync,
  ftruncateSync,
  openSync,
  readSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { promisify } from "node:util";
import { codeOf } from "@devflow/core/errors";
import { allEnded } from "@devflow/core/promises";
import { type Attributes, writeAttributes } from "./attributes.js";
import { openAlone } from "./exclusive.js";
import { copyWithAccess } from "./with-access.js";

/** What a file has besides its content. Without an owner it is a new file, and the umask applies to its mode. */
export interface Traits {
  mode: number;
  owner?: { uid: number; gid: number } | undefined;
  attributes?: Attributes | undefined;
  /** A file whose ACL and attributes it must get, where `attributes` cannot hold them all. */
  like?: string | undefined;
  /** The file is a symbolic link, and its content is the target. */
  link?: boolean | undefined;
}

const OPEN_AT_ONCE = 128;

/** Writes a file that must not exist yet. With an owner, nobody else can read it before it has all its traits. */
export async function writeNew(file: string, content: Buffer, traits: Traits = { mode: 0o666 }): Promise<void> {
  const { mode, owner, attributes, like, link } = traits;
  if (link) return symlinkSync(content, file);
  if (like) {
    await copyWithAccess(like, file);
    chmodSync(file, 0o600);
  }
  const descriptor = openSync(file, like ? "r+" : "wx", owner ? 0o600 : mode);
  try {
    if (like) ftruncateSync(descriptor);
    writeFileSync(descriptor, content);
    if (!owner) return;
    // Owner first: changing it clears the set-user-ID bit.
    const { uid, gid } = fstatSync(descriptor);
    if ((uid !== owner.uid || gid !== owner.gid) && canGiveTo(owner)) fchownSync(descriptor, owner.uid, owner.gid);
    if (attributes && !like) await writeAttributes(file, attributes);
    fchmodSync(descriptor, mode);
  } finally {
    closeSync(descriptor);
  }
}

export function canGiveTo({ uid, gid }: { uid: number; gid: number }): boolean {
  const user = process.geteuid?.() ?? 0;
  return user === 0 || (user === uid && process.getgroups?.().includes(gid) === true);
}

/**
 * Writes unless the file, once it is ours alone, does not hold `expected`. Grows it first or shrinks it last, so that a write cut
 * short leaves what `isTorn` knows.
 */
export function writeInPlace(file: string, expected: Buffer, content: Buffer, mode?: number): boolean {
  const descriptor = openAlone(file);
  try {
    const { size, mode: oldMode } = fstatSync(descriptor);
    // Read at a position, which leaves the write to start at the first byte.
    const found = Buffer.allocUnsafe(expected.length + 1);
    if (!found.subarray(0, readSync(descriptor, found, { position: 0 })).equals(expected)) return false;
    if (mode !== undefined && mode !== (oldMode & 0o7777)) fchmodSync(descriptor, mode);
    if (content.length > size) ftruncateSync(descriptor, content.length);
    writeFileSync(descriptor, content);
    if (content.length < size) ftruncateSync(descriptor, content.length);
    return true;
  } finally {
    closeSync(descriptor);
  }
}

/** Whether `content` is what an unfinished `writeInPlace` between the two leaves, and so holds nobody else's work. */
export function isTorn(content: Buffer, before: Buffer, after: Buffer): boolean {
  if (content.length !== Math.max(before.length, after.length)) return false;
  return content.every((byte, at) => byte === (before[at] ?? 0) || byte === (after[at] ?? 0));
}

/** Flushes files and folders to the disk side by side, which lets the file system share one flush among them. */
export async function flush(files: string[], folders: string[]): Promise<void> {
  const onWindows = process.platform === "win32";
  const flushOne = async (target: string): Promise<void> => {
    const descriptor = openSync(target, onWindows ? "r+" : "r");
    try {
      await promisify(fsync)(descriptor);
    } catch (error) {
      // Some network and shared file systems cannot flush a folder, and Windows never can.
      if (!["EINVAL", "ENOTSUP"].includes(codeOf(error) ?? "")) throw error;
    } finally {
      closeSync(descriptor);
    }
  };
  const targets = [...new Set(onWindows ? files : [...files, ...folders])];
  for (let from = 0; from < targets.length; from += OPEN_AT_ONCE) {
    await allEnded(targets.slice(from, from + OPEN_AT_ONCE).map(flushOne));
  }
}
