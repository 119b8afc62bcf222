// `git clean -fdx` deletes `.devflow`, so an unfinished run's records are also linked into the repository's git folder,
// and a chat's into the state folder, beside its checkpoints.
// A hard link costs no space, and keeps up with a log that is appended to.
import {
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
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

/** A chat's folder that lacks it has been deleted since its last backup. */
const MARK = "backed-up";

/** An open chat has gone on writing, so each log gets its earlier part in front. */
function putBack(from: string, to: string): void {
  mkdirSync(to, { recursive: true, mode: 0o700 });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [copy, file] = [path.join(from, entry.name), path.join(to, entry.name)];
    if (entry.isDirectory()) putBack(copy, file);
    else if (!existsSync(file)) mirrorFile(copy, file);
    else if (file.endsWith(".jsonl")) writeFileSync(file, Buffer.concat([readFileSync(copy), readFileSync(file)]));
  }
}

/** Brings back a chat's folder if it was deleted, and then brings its backup up to date. */
export function keepChat(id: string, dir: string): void {
  const isMarked = (folder: string): boolean => existsSync(path.join(folder, MARK));
  try {
    if (!isMarked(dir) && isMarked(chatBackup(id))) putBack(chatBackup(id), dir);
    if (!isMarked(dir)) writeFileSync(path.join(dir, MARK), "");
    mirror(dir, chatBackup(id));
  } catch {
    // A full state folder must not stop the chat.
  }
}

/** The chats of the project in `root` whose folders in `chats` are gone. */
export function deletedChats(root: string, chats: string): string[] {
  const isOurs = (id: string): boolean => readOwner(devflowHome("chats", id))?.root === root;
  const ids = existsSync(devflowHome("chats")) ? readdirSync(devflowHome("chats")) : [];
  return ids.filter((id) => !existsSync(path.join(chats, id)) && existsSync(chatBackup(id)) && isOurs(id));
}
