// What the engine knows of where a clone's files came from. It is kept in `.git`, which commands cannot write.
import path from "node:path";
import { readTextIfPresent, writeAtomic } from "@devflow/core/files";
import { gitFolder } from "../git/stand-in.js";

export interface CloneRecord {
  version: 1;
  /** The tree that was set up. */
  tree: string;
  /** Files and package folders from set-up that stay in place for every check. */
  fromSetUp: string[];
  /** The steps of set-up that build from source and need no network, if they make any file. */
  rebuild: string[];
  /** Ignored files that the checks or `rebuild` have made. */
  fromChecks: string[];
  /** When the engine last ran set-up or checks. What changed later in `fromSetUp` is a role's doing. */
  settledAt: number;
  editedSetUp: string[];
  /** The files that git stores encrypted, each with the id that its clear text would have. */
  encrypted: Record<string, string>;
  /** Files that were put back because only a formatter had changed them. */
  unformatted: string[];
}

export const stateFile = (dir: string, name: string): string => path.join(gitFolder(dir), "devflow", name);

export async function readRecord(dir: string): Promise<CloneRecord | undefined> {
  const text = await readTextIfPresent(stateFile(dir, "record.json"));
  return text === undefined ? undefined : JSON.parse(text);
}

export function saveRecord(dir: string, record: CloneRecord): Promise<void> {
  return writeAtomic(stateFile(dir, "record.json"), JSON.stringify(record));
}

export const union = (...lists: string[][]): string[] => [...new Set(lists.flat())];
