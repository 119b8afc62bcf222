// What lies in the state folder and the temporary folder, and is not in use.
import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { clonesDir, devflowHome } from "@devflow/core/home";
import { isLocked } from "@devflow/core/lock";
import { RunStore } from "@devflow/workflow";
import { projectKey, tryGit } from "@devflow/workspace";
import { backedUpRuns } from "../state/backup.js";
import { chatsDir, cloneIn, runFolders } from "../state/folders.js";
import { type Owner, readOwner } from "../state/owner.js";

export type Kind = "clones" | "caches" | "temporary" | "chats" | "records";

export interface Leftover {
  kind: Kind;
  paths: string[];
  /** The run or chat that it belongs to. */
  id?: string;
  /** It may be the only copy of something: a chat, or work that reached no branch. */
  isPrecious?: boolean;
  /** No project has a record of it. */
  isOrphan?: boolean;
}

/** A run's or a chat's folder in the state folder. */
interface Holding {
  id: string;
  work: string;
  owner: Owner | undefined;
  isLive: boolean;
  /** Its project is gone, or has no record of it. */
  isOrphan: boolean;
}

const HOUR_MS = 60 * 60 * 1000;
const RUN_ID = /^\d{8}-\d{6}-\w{6}$/;
const TEMPORARY = /^devflow-(apply|bench|check|fold|host|index|run|sandbox)-\w{6}$/;

export const namesIn = (dir: string): string[] =>
  statSync(dir, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(dir) : [];
export const ageOf = (file: string): number => Date.now() - (lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
const entriesOf = (dir: string): string[] => namesIn(dir).map((name) => path.join(dir, name));

export const isChatOpen = (root: string, id: string): Promise<boolean> =>
  isLocked(path.join(chatsDir(root), id, "chat"));

/** A clone that has no note of its owner still says where it was cloned from. */
function clonedFrom(work: string): Owner | undefined {
  const clone = cloneIn(work);
  const log = clone && path.join(clone, ".git", "logs", "HEAD");
  const root = log && existsSync(log) && /\tclone: from (.+?)(\/\.git)?$/m.exec(readFileSync(log, "utf8"))?.[1];
  return root ? { root } : undefined;
}

async function holdings(folder: "clones" | "chats", here: string | undefined): Promise<Holding[]> {
  const isIn = (root: string, id: string): boolean =>
    folder === "chats"
      ? existsSync(path.join(chatsDir(root), id))
      : existsSync(runFolders(root, id).dir) || backedUpRuns(root).includes(id);
  const found: Holding[] = [];
  // The folder for clones is in plain sight, so the user may have put other things there.
  const inPlainSight =
    folder === "clones" ? entriesOf(clonesDir()).filter((work) => RUN_ID.test(path.basename(work))) : [];
  for (const work of new Set([...entriesOf(devflowHome(folder)), ...inPlainSight])) {
    const id = path.basename(work);
    if (!lstatSync(work, { throwIfNoEntry: false })?.isDirectory()) continue;
    const noted = readOwner(work) ?? clonedFrom(work);
    // The project may have been renamed since.
    const owner = here && isIn(here, id) ? { ...noted, root: here } : noted;
    const isKnown = owner !== undefined && isIn(owner.root, id);
    const isLive =
      isKnown &&
      (await (folder === "chats"
        ? isChatOpen(owner.root, id)
        : new RunStore(runFolders(owner.root, id).dir).isClaimed()));
    // With no owner on record, it may be another project's chat, or a run that is just starting.
    const isOrphan = !isKnown && (owner !== undefined || (folder === "clones" && ageOf(work) > HOUR_MS));
    found.push({ id, work, owner, isLive, isOrphan });
  }
  return found;
}

async function isHandedOver({ id, work, owner, isOrphan }: Holding): Promise<boolean> {
  if (!owner) return isOrphan && !existsSync(path.join(work, "repo"));
  const { summary, branch } = runFolders(owner.root, id);
  if (owner.handedOver || existsSync(summary)) return true;
  return isOrphan && (await tryGit(owner.root, ["rev-parse", "--verify", `refs/heads/${branch}`])) !== undefined;
}

/** `here` is the project that asks. Paused runs and chats that a project still knows of are not listed. */
export async function findLeftovers(here?: string): Promise<Leftover[]> {
  const [runs, chats] = [await holdings("clones", here), await holdings("chats", here)];
  const busy = new Set(
    [...runs, ...chats].flatMap(({ isLive, owner }) => (isLive && owner ? projectKey(owner.root) : [])),
  );
  const found: Leftover[] = [];
  const add = (kind: Kind, files: string[]): void => {
    for (const file of files.filter(existsSync)) found.push({ kind, paths: [file] });
  };

  for (const run of runs.filter(({ isLive }) => !isLive)) {
    const isSafe = await isHandedOver(run);
    if (isSafe || run.isOrphan)
      found.push({ kind: "clones", id: run.id, paths: [run.work], isPrecious: !isSafe, isOrphan: run.isOrphan });
  }
  for (const { id, work, isOrphan } of chats.filter(({ isLive }) => !isLive)) {
    add("temporary", [path.join(work, "scratch", "tmp")]);
    if (isOrphan)
      found.push({ kind: "chats", id, paths: [work, devflowHome("checkpoints", id)], isPrecious: true, isOrphan });
  }
  for (const store of entriesOf(devflowHome("checkpoints"))) {
    // Only those of a run in place have an owner.
    const [id, owner] = [path.basename(store), readOwner(store)];
    if (owner && ![owner.root, here ?? owner.root].some((root) => existsSync(runFolders(root, id).dir)))
      found.push({ kind: "records", id, paths: [store], isPrecious: true, isOrphan: true });
  }
  const perProject = ["cache", "installed"].flatMap((name) => entriesOf(devflowHome(name)));
  add("caches", [
    ...perProject.filter((dir) => !busy.has(path.basename(dir))),
    ...(busy.size > 0 ? [] : ["baselines", "code-map"]).map((name) => devflowHome(name)),
  ]);

  // Nothing says whose these are, so they must be older than any command lasts.
  const isAbandoned = (file: string): boolean => {
    const name = path.basename(file);
    const lastsAsLongAsItsRun = /^devflow-(bench|host|sandbox)/.test(name);
    if (!TEMPORARY.test(name) || (lastsAsLongAsItsRun && busy.size > 0)) return false;
    return lstatSync(file, { throwIfNoEntry: false })?.uid === (process.getuid?.() ?? 0) && ageOf(file) > 24 * HOUR_MS;
  };
  const isOldOutput = (file: string): boolean => /out-\w+\.txt$/.test(file) && ageOf(file) > 24 * HOUR_MS;
  add("temporary", [
    ...entriesOf(tmpdir()).filter(isAbandoned),
    ...entriesOf(devflowHome("router")).filter(isOldOutput),
  ]);
  return found;
}
