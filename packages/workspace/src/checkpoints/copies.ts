// Build output can be too large to hash and compress at every step. Each version is copied once, as it is.
import { constants, existsSync, mkdirSync, readdirSync, rmSync, type Stats, statfsSync, statSync } from "node:fs";
import { copyFile, mkdir, rename, utimes } from "node:fs/promises";
import path from "node:path";
import { codeOf } from "@devflow/core/errors";

const MOST_BYTES = 4 * 1024 ** 3;
const BLOCK = 4096;
const AT_ONCE = 32;

/** The same while a file is not written to. */
export const copyKey = ({ ino, size, ctimeMs }: Stats): string => `${ino}-${size}-${ctimeMs}`;

export const sizeOf = (key: string): number => Number(key.split("-")[1]);

const spaceFor = (key: string): number => Math.max(BLOCK, sizeOf(key));

export class Copies {
  readonly #store: string;
  /** Taken by versions that only the history needs. */
  #retained = 0;

  constructor(store: string) {
    this.#store = store;
  }

  pathOf(key: string): string {
    return path.join(this.#store, key);
  }

  /** Returns the keys that are held. There may be no room for some, and others' files may have gone. */
  async hold(files: { file: string; key: string; info: Stats }[]): Promise<Set<string>> {
    if (files.length === 0) return new Set();
    mkdirSync(this.#store, { recursive: true, mode: 0o700 });
    const held = new Set(readdirSync(this.#store));
    const { bavail, bsize } = statfsSync(this.#store);
    let [room, free] = [MOST_BYTES - this.#retained, (bavail * bsize) / 2];
    const wanted = new Map<string, (typeof files)[number]>();
    for (const { key } of files) if (held.has(key)) room -= spaceFor(key);
    // The smallest first, so that the fewest go without.
    for (const each of files.filter(({ key }) => !held.has(key)).sort((a, b) => a.info.size - b.info.size)) {
      [room, free] = [room - spaceFor(each.key), free - spaceFor(each.key)];
      if (room >= 0 && free >= 0) wanted.set(each.key, each);
    }
    const copy = async ({ file, key, info }: (typeof files)[number]): Promise<void> => {
      const part = `${this.pathOf(key)}.part`;
      await copyFile(file, part, constants.COPYFILE_FICLONE);
      await utimes(part, info.atime, info.mtime);
      await rename(part, this.pathOf(key));
      held.add(key);
    };
    for (const rest = [...wanted.values()]; rest.length > 0; )
      await Promise.allSettled(rest.splice(-AT_ONCE).map(copy));
    return held;
  }

  /** Never overwrites. False too if the copy has been let go. */
  async putBack(key: string, file: string): Promise<boolean> {
    const info = statSync(this.pathOf(key), { throwIfNoEntry: false });
    if (!info) return false;
    try {
      await mkdir(path.dirname(file), { recursive: true });
      await copyFile(this.pathOf(key), file, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
      await utimes(file, info.atime, info.mtime);
      return true;
    } catch (error) {
      if (["EEXIST", "ENOTDIR"].includes(codeOf(error) ?? "")) return false;
      throw error;
    }
  }

  keepOnly(forHistory: string[], inUse: Iterable<string>): void {
    const keys = new Set([...forHistory, ...inUse]);
    this.#retained = forHistory.reduce((sum, key) => sum + spaceFor(key), 0);
    for (const key of existsSync(this.#store) ? readdirSync(this.#store) : [])
      if (!keys.has(key)) rmSync(this.pathOf(key), { force: true });
  }
}
