import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { inputError } from "@devflow/core/errors";
import { clonesDir, devflowHome } from "@devflow/core/home";
import { findCheckout, nearestFolder } from "@devflow/core/project";
import { backedUpRuns, deletedChats, keepChat, restoreRun } from "./backup.js";

/** Where one run keeps things. */
export interface RunFolders {
  id: string;
  /** The user's repository. */
  root: string;
  /** State, usage, conversations and artifacts. */
  dir: string;
  /** Everything that can be made again: the clone and scratch space. */
  work: string;
  /** For a run in place, only a git folder whose working tree is `root`. */
  clone: string;
  /** The run's own branch. `deliveryOf` says where its work went. */
  branch: string;
  /** Exists once the run has ended and been handed over. */
  summary: string;
  /** Exists once the branch has been delivered. */
  patch: string;
}

export const runsDir = (root: string): string => path.join(root, ".devflow", "runs");

export const chatsDir = (root: string): string => path.join(root, ".devflow", "chats");

/** Of a chat, or of a run in place. */
export const checkpointsDir = (id: string): string => devflowHome("checkpoints", id);

/** Where a run's or a chat's folder keeps the journals of its conversations. */
export const journalsDir = (stateDir: string): string => path.join(stateDir, "conversations");

/** Names the clone's tree while checks may alter it. */
export const treeBeforeChecks = ({ work }: RunFolders): string => path.join(work, "tree-before-checks");

/** The links beside a clone lead to the user's other repositories, and must never be taken for it. */
export function cloneIn(work: string): string | undefined {
  const holder = path.join(work, "repo");
  return (existsSync(holder) ? readdirSync(holder, { withFileTypes: true }) : [])
    .flatMap((entry) => (entry.isDirectory() ? path.join(holder, entry.name) : []))
    .find((folder) => existsSync(path.join(folder, ".git")));
}

export function runFolders(root: string, id: string): RunFolders {
  // A run that an earlier release started has its clone in the state folder.
  const work = [devflowHome("clones", id)].find(existsSync) ?? path.join(clonesDir(), id);
  // Some tools take the project's name from its folder, and the sandbox can protect no name that reads as a pattern.
  // A clone keeps its name if the user renames their folder.
  const clone = cloneIn(work) ?? path.join(work, "repo", path.basename(root).replaceAll(/[*?[\]]/g, "_"));
  const dir = path.join(runsDir(root), id);
  return {
    id,
    root,
    dir,
    work,
    clone,
    branch: `devflow/${id}`,
    summary: path.join(dir, "summary.md"),
    patch: path.join(dir, "change.patch"),
  };
}

/** Sorts by start time, such as `20270102-172640-e7a3f9`: the tail begins with the fraction of the second. */
export function newRunId(): string {
  const now = new Date();
  const time = now.toISOString().slice(0, 19).replaceAll(/[-:]/g, "").replace("T", "-");
  const tail = Buffer.from([(now.getMilliseconds() * 256) / 1000, ...randomBytes(2)]);
  return `${time}-${tail.toString("hex")}`;
}

/** An id from outside becomes the name of a folder and a branch. */
export function checkedId(id: string): string {
  if (/^\d{8}-\d{6}-[\da-f]{6}$/.test(id)) return id;
  throw inputError("bad-option", `"${id}" is no id. One looks like ${newRunId()}.`);
}

/** When the run or chat with this id began, to the second. */
export function startTimeOf(id: string): number {
  return Date.parse(id.replace(/^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d).*/, "$1-$2-$3T$4:$5:$6Z"));
}

/** Oldest first. Unfinished runs whose folders were deleted, as by `git clean -fdx`, are brought back. */
export function listRunIds(root: string): string[] {
  const dir = runsDir(root);
  for (const id of backedUpRuns(root)) {
    if (existsSync(path.join(dir, id, "events.jsonl"))) continue;
    makeStateDir(dir);
    restoreRun(root, id, path.join(dir, id));
  }
  return existsSync(dir)
    ? readdirSync(dir)
        .filter((id) => existsSync(path.join(dir, id, "events.jsonl")))
        .sort()
    : [];
}

/** Oldest first. Chats whose folders were deleted are brought back too. */
export function listChatIds(root: string): string[] {
  const dir = chatsDir(root);
  for (const id of deletedChats(root, dir)) {
    makeStateDir(dir);
    keepChat(id, path.join(dir, id));
  }
  return (existsSync(dir) ? readdirSync(dir) : []).filter((name) => !name.startsWith(".")).sort();
}

/** The checkout that holds `cwd`; with none, the nearest folder in which a run or a chat has worked in place. */
export function findRoot(cwd: string): string | undefined {
  const hasRecords = (dir: string): boolean => existsSync(runsDir(dir)) || existsSync(chatsDir(dir));
  return findCheckout(cwd) ?? nearestFolder(cwd, hasRecords);
}

/** With `inPlace`, a folder outside git is a root of its own. */
export function checkoutRoot(cwd: string, inPlace = false): string {
  const root = inPlace ? (findCheckout(cwd) ?? path.resolve(cwd)) : findRoot(cwd);
  if (root) return root;
  throw inputError(
    "no-repository",
    `${cwd} is not in a git repository. Run "git init", commit your files and try again.`,
  );
}

/** The run with this id or this end of an id; the latest if none is given. */
export function findRun(cwd: string, id?: string): RunFolders {
  const root = checkoutRoot(cwd);
  const matches = listRunIds(root).filter((candidate) => candidate.endsWith(id?.replace(/^devflow\//, "") ?? ""));
  const found = matches.at(-1);
  if (!found)
    throw inputError(
      "no-run",
      id ? `There is no run "${id}" in ${root}. See "devflow list".` : `There is no run in ${root} yet.`,
    );
  if (id && matches.length > 1) throw inputError("ambiguous-run", `"${id}" fits several runs: ${matches.join(", ")}.`);
  return runFolders(root, found);
}

/** Makes a folder that only the user can read and that git ignores, without touching their own ignore files. */
export function makeStateDir(dir: string): void {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  const ignore = path.join(dir, ".gitignore");
  if (!existsSync(ignore)) writeFileSync(ignore, "*\n");
}
