// Where a run's work went. That is not always the branch it was meant for.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { writeAtomic } from "@devflow/core/files";
import { checkVersion } from "@devflow/core/version";
import type { RunFolders } from "./folders.js";
import { lastCommit } from "./history.js";
import type { State } from "./types.js";

const DELIVERY_VERSION = 1;

export interface Delivery {
  branch: string;
  commit: string;
  /** Its name on the remote, once it has been pushed. */
  pushedAs?: string;
}

const fileOf = ({ dir }: RunFolders): string => path.join(dir, "delivery.json");

export function noteDelivery(folders: RunFolders, delivery: Delivery): Promise<void> {
  return writeAtomic(fileOf(folders), JSON.stringify({ version: DELIVERY_VERSION, ...delivery }));
}

export function deliveryOf(folders: RunFolders, state: State): Delivery | undefined {
  if (state.input.inPlace || !existsSync(folders.patch)) return undefined;
  // Earlier releases always delivered to the run's own branch.
  if (!existsSync(fileOf(folders))) return { branch: folders.branch, commit: lastCommit(state) };
  const { version, ...delivery } = JSON.parse(readFileSync(fileOf(folders), "utf8"));
  checkVersion(fileOf(folders), version, DELIVERY_VERSION);
  return delivery;
}

/** The name that the run's work has on a remote, or is to get there. */
export function pushedBranch(folders: RunFolders, state: State): string {
  return deliveryOf(folders, state)?.pushedAs ?? state.input.branch ?? folders.branch;
}

export async function notePushedAs(folders: RunFolders, state: State, pushedAs: string): Promise<void> {
  const delivery = deliveryOf(folders, state);
  if (delivery) await noteDelivery(folders, { ...delivery, pushedAs });
}
