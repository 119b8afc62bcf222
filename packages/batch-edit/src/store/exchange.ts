// A plain rename destroys whatever another program has just saved under the name. These never destroy anything.
import { linkSync, lstatSync, renameSync, unlinkSync } from "node:fs";
import path from "node:path";
import { codeOf } from "@devflow/core/errors";
import { isFolder } from "./folders.js";

type Library = typeof import("fs-native-extensions");

/** What a kernel or a file system answers if it cannot exchange two names. */
const NO_EXCHANGE = ["EINVAL", "ENOSYS", "ENOTSUP", "EPERM"];

let loading: Promise<Library | undefined> | undefined;

/** Windows has no such call, and the native library is not built for every system. */
function library(): Promise<Library | undefined> {
  if (process.platform === "win32") return Promise.resolve(undefined);
  loading ??= import("fs-native-extensions").then(
    (loaded) => loaded.default,
    () => undefined,
  );
  return loading;
}

/** True of a link that leads nowhere too. */
export function exists(file: string): boolean {
  return isFolder(path.dirname(file)) && lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

export function isSameFile(one: string, other: string): boolean {
  const [a, b] = [one, other].map((file) => exists(file) && lstatSync(file, { bigint: true }));
  return Boolean(a && b && a.ino === b.ino && a.dev === b.dev);
}

/** Renames, unless the new name is taken. */
export function moveIfFree(from: string, to: string): boolean {
  // Other systems would link to a symbolic link's target.
  if (process.platform === "linux" || lstatSync(from).isFile()) {
    try {
      linkSync(from, to);
      unlinkSync(from);
      return true;
    } catch (error) {
      if (codeOf(error) === "EEXIST") return false;
      // Not every file system has hard links.
      if (isSameFile(from, to)) throw error;
    }
  }
  if (lstatSync(to, { throwIfNoEntry: false })) return false;
  renameSync(from, to);
  return true;
}

/** Gives a version that has lost its place a name beside `file`, and returns it. */
export function keepBeside(version: string, file: string): string {
  const folder = path.dirname(isFolder(path.dirname(file)) ? file : version);
  for (let count = 1; ; count++) {
    const copy = path.join(folder, `${path.basename(file).slice(0, 60)}.conflict-${count}`);
    if (moveIfFree(version, copy)) return copy;
  }
}

const parkedName = (spare: string): string => `${spare}.parked`;

/** Ends an exchange that takes several steps, wherever it stopped. Returns the name of a copy, if it had to keep one. */
export function endExchange(spare: string, file: string): string | undefined {
  const parked = parkedName(spare);
  if (!exists(parked)) return undefined;
  if (isSameFile(parked, file)) unlinkSync(parked);
  else if (!moveIfFree(parked, file)) {
    if (isSameFile(spare, file)) unlinkSync(spare);
    if (exists(spare)) return keepBeside(parked, file);
    renameSync(parked, spare);
  }
  return undefined;
}

/**
 * Makes two names trade their files, in one step where the system can. Elsewhere `file` is missing for an instant.
 * False if someone deleted it, or made it anew in that instant; `endExchange` must follow that, and any error.
 */
export async function exchange(spare: string, file: string): Promise<boolean> {
  const native = await library();
  try {
    native?.swapSync(spare, file);
    if (native) return true;
  } catch (error) {
    if (codeOf(error) === "ENOENT") return false;
    if (!NO_EXCHANGE.includes(codeOf(error) ?? "")) throw error;
  }
  if (!exists(file)) return false;
  renameSync(file, parkedName(spare));
  if (!moveIfFree(spare, file)) return false;
  renameSync(parkedName(spare), spare);
  return true;
}

/** Loads what `exchange` needs, so that a commit does not wait for it between two files. */
export const prepareExchange = async (): Promise<unknown> => library();
