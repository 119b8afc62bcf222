import {
  accessSync,
  type BigIntStats,
  closeSync,
  constants,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
} from "node:fs";
import path from "node:path";
import { DevflowError, inputError } from "@devflow/core/errors";
import { LIMITS, megabytes } from "../limits.js";
import { readAttributes } from "./attributes.js";
import { canGiveTo, type Traits } from "./disk.js";
import { isFolder, isRealPath } from "./folders.js";

/** Package managers fill these with hard links into a store that all of the user's projects share. */
const INSTALLED_PACKAGES = /[/\\](node_modules|site-packages|\.venv|\.pixi|\.conda|\.yarn|\.pnpm)[/\\]/i;

export interface Snapshot {
  content: Buffer;
  stats: BigIntStats;
}

/** Reads a regular file by its real path; nothing if there is none. Anything else there is refused unopened. */
export function takeSnapshot(file: string, maxBytes: number = LIMITS.fileBytes): Snapshot | undefined {
  const stats = lstatSync(file, { bigint: true, throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw inputError("unfit-file", stats.isDirectory() ? "is a folder" : "is not a regular file");
  if (stats.size > maxBytes) throw inputError("limit", `is over the limit of ${megabytes(maxBytes)}`);
  // The flags hold even if a FIFO or a link takes the file's place just now.
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    return { content: readFileSync(descriptor), stats };
  } finally {
    closeSync(descriptor);
  }
}

/** The file or link under exactly this path. A folder counts as nothing, as it does in git. */
export function snapshotEntry(file: string): Snapshot | undefined {
  const stats = isFolder(path.dirname(file)) ? lstatSync(file, { bigint: true, throwIfNoEntry: false }) : undefined;
  if (stats?.isSymbolicLink()) return { content: readlinkSync(file, "buffer"), stats };
  if (!stats || stats.isDirectory() || !isRealPath(file)) return undefined;
  try {
    return takeSnapshot(file, LIMITS.transactionBytes);
  } catch (error) {
    throw error instanceof DevflowError ? inputError(error.code, `${file} ${error.message}`) : error;
  }
}

export async function traitsOf(file: string, { stats }: Snapshot): Promise<Traits> {
  const mode = Number(stats.mode) & 0o7777;
  if (stats.isSymbolicLink()) return { mode, link: true };
  const { attributes, complete } = await readAttributes(file);
  return {
    mode,
    owner: { uid: Number(stats.uid), gid: Number(stats.gid) },
    attributes,
    like: complete ? undefined : file,
  };
}

/** Whether an edit of this file is meant for its other hard links too. */
export function sharesEdits(file: string): boolean {
  return !INSTALLED_PACKAGES.test(file);
}

/** The same for every name of one file. Size and time guard against file systems that number files carelessly. */
export function identityOf(file: string, snapshot: Snapshot | undefined): string {
  const stats = snapshot?.stats;
  return stats?.ino && (stats.nlink < 2 || sharesEdits(file))
    ? `${stats.dev}:${stats.ino}:${stats.size}:${stats.mtimeNs}`
    : file;
}

export function isUnchanged(file: string, earlier: Snapshot | undefined): boolean {
  const now = snapshotEntry(file);
  if (!now || !earlier) return now === earlier;
  const fields = ["dev", "ino", "mode", "uid", "gid", "nlink"] as const;
  return fields.every((field) => now.stats[field] === earlier.stats[field]) && now.content.equals(earlier.content);
}

/** Quicker, and blind only to a write within one tick of the clock. */
export function looksUnchanged(file: string, earlier: Snapshot | undefined): boolean {
  const now = earlier && lstatSync(file, { bigint: true, throwIfNoEntry: false });
  const isSame = (["dev", "ino", "size", "ctimeNs"] as const).every(
    (field) => now && now[field] === earlier.stats[field],
  );
  return isSame || isUnchanged(file, earlier);
}

/** A rename would replace a read-only file all the same, and root may write to any, so the mode is asked too. */
export function isReadOnly(file: string, { stats }: Snapshot): boolean {
  return (stats.mode & 0o222n) === 0n || !isWritable(file);
}

/** Whether a new file with the same owner can be renamed over this one. */
export function canBeReplaced(file: string, { stats }: Snapshot): boolean {
  const folder = path.dirname(file);
  const isMounted = lstatSync(folder, { bigint: true }).dev !== stats.dev;
  return canGiveTo({ uid: Number(stats.uid), gid: Number(stats.gid) }) && isWritable(folder) && !isMounted;
}

function isWritable(target: string): boolean {
  try {
    accessSync(target, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
