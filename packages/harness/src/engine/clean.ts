import { existsSync } from "node:fs";
import path from "node:path";
import { inputError, messageOf } from "@devflow/core/errors";
import { devflowHome } from "@devflow/core/home";
import { hasEnded, RunStore } from "@devflow/workflow";
import { removeTree, sizeOnDisk } from "@devflow/workspace";
import { findLeftovers, isChatOpen, type Kind, type Leftover } from "../disk/leftovers.js";
import { dropBackup } from "../state/backup.js";
import {
  chatsDir,
  checkoutRoot,
  checkpointsDir,
  findRun,
  listChatIds,
  listRunIds,
  type RunFolders,
  runFolders,
} from "../state/folders.js";
import { abortRun } from "./abort.js";

interface CleanOptions {
  root: string;
  /** Only this run. */
  id?: string | undefined;
  /** Also the project's run records, chats and paused runs, and unfinished work that no project knows of. */
  records?: boolean | undefined;
}

export interface Cleaned {
  /** The project's runs of which something was removed. */
  cleaned: string[];
  chats: string[];
  /** Runs and chats that no project had a record of. */
  orphans: string[];
  freedBytes: number;
  /** In bytes. */
  freed: Record<Kind, number>;
  /** What stays, and why. */
  kept: string[];
}

/** Frees disk space. It never touches a branch, or what a process is using. */
export async function clean({ root: cwd, id, records }: CleanOptions): Promise<Cleaned> {
  const root = checkoutRoot(cwd);
  const freed = { clones: 0, caches: 0, temporary: 0, chats: 0, records: 0 };
  const [runs, chats, orphans] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const kept: string[] = [];

  async function remove({ kind, id: owner, paths, isOrphan }: Leftover): Promise<void> {
    const present = paths.filter(existsSync);
    if (present.length === 0) return;
    const size = await sizeOnDisk(...present);
    try {
      for (const file of present) await removeTree(file);
      freed[kind] += size;
      if (owner) (isOrphan ? orphans : kind === "chats" ? chats : runs).add(owner);
    } catch (error) {
      kept.push(`${present[0]}: ${messageOf(error)}`);
    }
  }

  /** Why a run must stay. A paused one is ended first, which puts its work on its branch. */
  async function whyKept(folders: RunFolders): Promise<string | undefined> {
    const store = new RunStore(folders.dir);
    if (await store.isClaimed()) return "a process is working on it";
    if (existsSync(folders.summary) && (await store.read().then(hasEnded, () => true))) return undefined;
    if (!records) return "it has not ended. Resume or abort it first";
    return abortRun({ root, id: folders.id }).then(() => undefined, messageOf);
  }

  for (const folders of id ? [findRun(root, id)] : listRunIds(root).map((each) => runFolders(root, each))) {
    const why = await whyKept(folders);
    if (why && id) throw inputError("run-unfinished", `Run ${folders.id} stays: ${why}.`);
    if (why) {
      kept.push(`Run ${folders.id}: ${why}`);
      continue;
    }
    dropBackup(folders);
    await remove({ kind: "clones", id: folders.id, paths: [folders.work] });
    if (records) await remove({ kind: "records", id: folders.id, paths: [folders.dir, checkpointsDir(folders.id)] });
  }
  const chatIds = listChatIds(root);
  for (const chat of records && !id ? chatIds : []) {
    const paths = [checkpointsDir(chat), devflowHome("chats", chat), path.join(chatsDir(root), chat)];
    if (await isChatOpen(root, chat)) kept.push(`Chat ${chat}: it is open`);
    else await remove({ kind: "chats", id: chat, paths });
  }
  for (const leftover of id ? [] : await findLeftovers(root)) {
    // Another project may still want to look into its failed run.
    if (leftover.kind === "clones" && !leftover.isOrphan) continue;
    if (records || !leftover.isPrecious) await remove(leftover);
    else kept.push(`${leftover.paths[0]}: no project knows of it, but it may hold work. --records removes it`);
  }
  const freedBytes = Object.values(freed).reduce((sum, bytes) => sum + bytes);
  return { cleaned: [...runs], chats: [...chats], orphans: [...orphans], freedBytes, freed, kept };
}
