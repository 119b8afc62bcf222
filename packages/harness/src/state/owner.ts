// Which project a run's or a chat's private folder belongs to, so that it can be judged once that project is gone.
import { readFileSync } from "node:fs";
import path from "node:path";
import { writeAtomic } from "@devflow/core/files";
import { checkVersion } from "@devflow/core/version";

const OWNER_VERSION = 1;

export interface Owner {
  root: string;
  /** The run has ended, and its work is on its branch. */
  handedOver?: boolean;
}

const fileIn = (work: string): string => path.join(work, "owner.json");

export const noteOwner = (work: string, owner: Owner): Promise<void> =>
  writeAtomic(fileIn(work), JSON.stringify({ version: OWNER_VERSION, ...owner }));

/** Nothing if the note is missing, damaged or from a later release. */
export function readOwner(work: string): Owner | undefined {
  try {
    const stored = JSON.parse(readFileSync(fileIn(work), "utf8"));
    checkVersion(fileIn(work), stored?.version, OWNER_VERSION);
    return stored ?? undefined;
  } catch {
    return undefined;
  }
}
