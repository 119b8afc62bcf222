// Looks at files that may be missing or out of the user's own reach.
import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";

export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const realPathOf = (file: string): string | undefined => attempt(() => realpathSync.native(file));

export const entriesIn = (dir: string): Dirent[] => attempt(() => readdirSync(dir, { withFileTypes: true })) ?? [];

export const pathsIn = (dir: string): string[] => entriesIn(dir).map(({ name }) => path.join(dir, name));

export const holdsAny = (dir: string, names: string[]): boolean =>
  names.some((name) => existsSync(path.join(dir, name)));

/** Empty unless it is a regular file of at most `largest` bytes. */
export function textOf(file: string, largest: number = 256 * 1024): string {
  const info = attempt(() => statSync(file));
  return (info?.isFile() && info.size <= largest && attempt(() => readFileSync(file, "utf8"))) || "";
}
