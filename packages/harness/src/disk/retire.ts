import { existsSync } from "node:fs";
import path from "node:path";
import { releaseInstalled, removeTree } from "@devflow/workspace";
import { dropBackup } from "../state/backup.js";
import type { RunFolders } from "../state/folders.js";
import { noteOwner } from "../state/owner.js";
import type { State } from "../state/types.js";

/** Frees what a run needs no more once its branch has everything. A failed run's source stays, to be looked into. */
export async function retireRun(folders: RunFolders, status: State["status"]): Promise<void> {
  const { root, work, clone, summary } = folders;
  if (!existsSync(summary)) return;
  try {
    dropBackup(folders);
    if (!existsSync(work)) return;
    await noteOwner(work, { root, handedOver: true });
    if (existsSync(path.join(clone, ".git"))) await releaseInstalled(root, clone).catch(() => {});
    await removeTree(status === "completed" || status === "answered" ? work : path.join(work, "scratch", "tmp"));
  } catch {
    // The run's result stands, and `clean` removes what is left.
  }
}
