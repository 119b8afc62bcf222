// Build output can be too large to copy at every step. A hard link costs nothing, and outlives a deletion.
import {
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  type Stats,
} from "node:fs";
import path from "node:path";
import { codeOf } from "@devflow/core/errors";

/** The same while a file is not written to. Its change time is left out, as a link alters that. */
export const linkKey = ({ ino, size, mtimeMs }: Stats): string => `${ino}-${size}-${mtimeMs}`;

export class Links {
  readonly #store: string;

  constructor(store: string) {
    this.#store = store;
  }

  /** Copies where the state folder is on another disk. False if the file has gone, or cannot be held. */
  hold(file: string, key: string): boolean {
    const held = path.join(this.#store, key);
    try {
      linkSync(file, held);
      return true;
    } catch (error) {
      if (codeOf(error) === "EEXIST") return true;
      if (!existsSync(this.#store))
        return mkdirSync(this.#store, { recursive: true, mode: 0o700 }) !== undefined && this.hold(file, key);
    }
    try {
      copyFileSync(file, `${held}.part`, constants.COPYFILE_FICLONE);
      renameSync(`${held}.part`, held);
      return true;
    } catch {
      return false;
    }
  }

  /** Never overwrites. */
  putBack(key: string, file: string): boolean {
    const held = path.join(this.#store, key);
    try {
      mkdirSync(path.dirname(file), { recursive: true });
      try {
        linkSync(held, file);
      } catch {
        copyFileSync(held, file, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
      }
      return true;
    } catch (error) {
      if (["EEXIST", "ENOTDIR"].includes(codeOf(error) ?? "")) return false;
      throw error;
    }
  }

  keepOnly(keys: Set<string>): void {
    for (const key of existsSync(this.#store) ? readdirSync(this.#store) : [])
      if (!keys.has(key)) rmSync(path.join(this.#store, key), { force: true });
  }
}
