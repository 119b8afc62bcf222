// `git clean -fdx` deletes `.devflow`, so an unfinished run's records are also linked into the repository's git folder,
// and a chat's into the state folder, beside its checkpoints.
// A hard link costs no space, and keeps up with a log that is appended to.
import { copyFileSync, existsSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { devflowHome } from "@devflow/core/home";
import { readOwner } from "./owner.js";

interface Run {
  root: string;
  id: string;
  dir: string;
}

function backupsDir(root: string): string {
  const dotGit = path.join(root, ".git");
  // In a worktree or a submodule it is a file that names the folder.
  const named = statSync(dotGit, { throwIfNoEntry: false })?.isFile() && readFileSync(dotGit, "utf8");
  return path.join(named ? path.resolve(root, named.replace("gitdir:", "").trim()) : dotGit, "devflow-runs");
}

function mirror(from: string, to: string): void {
  mkdirSync(to, { recursive: true, mode: 0o700 });
  const entries = readdirSync(from, { withFileTypes: true }).filter(({ name }) => !name.endsWith(".lock"));
  const names = new Set(entries.map(({ name }) => name));
  for (const name of readdirSync(to))
    if (!names.has(name)) rmSync(path.join(to, name), { recursive: true, force: true });
  // The event log marks a folder as a whole run, so it goes last.
  for (const entry of entries.sort((a, b) => Number(a.name === "events.jsonl") - Number(b.name === "events.jsonl"))) {
    const [file, copy] = [path.join(from, entry.name), path.join(to, entry.name)];
    if (entry.isDirectory()) mirror(file, copy);
    else mirrorFile(file, copy);
  }
}

function mirrorFile(file: string, copy: string): void {
  const [original, known] = [file, copy].map((name) => statSync(name, { throwIfNoEntry: false }));
  if (!original || (known?.size === original.size && known.mtimeMs >= original.mtimeMs)) return;
  rmSync(copy, { force: true });
  try {
    linkSync(file, copy);
  } catch {
    copyFileSync(file, copy);
  }
}

export function backUpRun({ root, id, dir }: Run): void {
  try {
    if ([path.join(root, ".git"), path.join(dir, "events.jsonl")].every(existsSync))
      mirror(dir, path.join(backupsDir(root), id));
  } catch {
    // The records themselves are whole, so a read-only or full git folder must not stop the run.
  }
}

export function backedUpRuns(root: string): string[] {
  const dir = backupsDir(root);
  return existsSync(dir) ? readdirSync(dir).filter((id) => existsSync(path.join(dir, id, "events.jsonl"))) : [];
}

export const restoreRun = (root: string, id: string, dir: string): void => mirror(path.join(backupsDir(root), id), dir);

export const dropBackup = ({ root, id }: Run): void =>
  rmSync(path.join(backupsDir(root), id), { recursive: true, force: true });

const chatBackup = (id: string): string => devflowHome("chats", id, "records");

export function backUpChat(id: string, dir: string): void {
  try {
    mirror(dir, chatBackup(id));
  } catch {
    // The records themselves are whole, or have just been deleted.
  }
}

/** The chats of the project in `root` whose folders in `chats` are gone. */
export function deletedChats(root: string, chats: string): string[] {
  const isOurs = (id: string): boolean => readOwner(devflowHome("chats", id))?.root === root;
  const ids = existsSync(devflowHome("chats")) ? readdirSync(devflowHome("chats")) : [];
  return ids.filter((id) => !existsSync(path.join(chats, id)) && existsSync(chatBackup(id)) && isOurs(id));
}

export const restoreChat = (id: string, dir: string): void => mirror(chatBackup(id), dir);
