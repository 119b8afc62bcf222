// Takes a run off one machine and puts it on another. Installed packages and ignored files stay behind.
import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { writeAtomic } from "@devflow/core/files";
import { hasEnded, readRun } from "@devflow/workflow";
import {
  createClone,
  findCommit,
  git,
  prepareClone,
  releaseInstalled,
  removeTree,
  restore,
  settleInnerRepositories,
  snapshot,
} from "@devflow/workspace";
import { assemble } from "../engine/assemble.js";
import type { DriveOptions } from "../engine/drive.js";
import { checkSetup } from "../engine/setup.js";
import { dropBackup } from "../state/backup.js";
import { makeStateDir, type RunFolders, runsDir } from "../state/folders.js";
import { lastChecks } from "../state/history.js";
import type { State } from "../state/types.js";
import type { Parcel } from "./parcel.js";

type Files = Record<string, string>;

const gitDir = (repository: string, ...parts: string[]): string => path.join(repository, ".git", ...parts);

/** `dir` itself is looked at only one level deep if `isDeep` is false. */
async function filesIn(dir: string, wanted = (_name: string): boolean => true, isDeep = true): Promise<Files> {
  const entries = existsSync(dir) ? await readdir(dir, { recursive: isDeep, withFileTypes: true }) : [];
  const files: Files = {};
  for (const entry of entries.filter((each) => each.isFile() && wanted(each.name))) {
    const file = path.join(entry.parentPath, entry.name);
    files[path.relative(dir, file).replaceAll(path.sep, "/")] = await readFile(file, "base64");
  }
  return files;
}

async function putFiles(dir: string, files: Files = {}): Promise<void> {
  // Git takes a pack for whole once its index is there.
  for (const [name, content] of Object.entries(files).sort(([a], [b]) => +a.endsWith(".idx") - +b.endsWith(".idx")))
    await writeAtomic(path.join(dir, name), Buffer.from(content, "base64"));
}

/** The LFS content that `tip` has or, without it, that the clone holds; except what `start` has. */
async function newLfsObjects(repository: string, start: string, tip?: string): Promise<Files> {
  const store = gitDir(repository, "lfs", "objects");
  if (!existsSync(store)) return {};
  const idsIn = (commit: string): Promise<string> => git(repository, ["lfs", "ls-files", "--long", commit]);
  const [old, wanted] = [await idsIn(start), tip && (await idsIn(tip))];
  return filesIn(store, (id) => !old.includes(id) && (wanted?.includes(id) ?? true));
}

async function packOf(repository: string, tips: string[], known: string): Promise<Files> {
  // Git makes a pack among its own, and can move it only within that disk.
  const dir = await mkdtemp(gitDir(repository, "devflow-pack-"));
  try {
    const revisions = `${[...tips, `^${known}`, `^${known}^{tree}`].join("\n")}\n`;
    await git(repository, ["pack-objects", "--quiet", "--revs", "--non-empty", path.join(dir, "pack")], {}, revisions);
    return await filesIn(dir, (name) => /\.(pack|idx)$/.test(name));
  } finally {
    await removeTree(dir);
  }
}

/** `commit` is one that the remote has. */
export async function packRun(folders: RunFolders, commit: string): Promise<Parcel> {
  const { root, dir, work, clone, branch } = folders;
  const state: State = readRun(dir);
  const records = await filesIn(dir);
  if (hasEnded(state) || state.history.length === 0) {
    const delivered = await findCommit(root, `refs/heads/${branch}`);
    // A task's own `setup` makes a commit before there is a clone.
    const tip = delivered ?? state.input.commit;
    const files = { records, objects: await packOf(root, [tip], commit), lfs: await newLfsObjects(root, commit, tip) };
    return { commit, delivered, files };
  }
  const tips = { head: await git(clone, ["rev-parse", "HEAD"]), tree: await snapshot(clone) };
  const notes = await filesIn(work, (name) => name.startsWith("tree-"), false);
  const trees = [
    ...state.history.flatMap(({ facts }) => facts?.checks?.run.tree ?? []),
    ...Object.values(notes).map((note) => Buffer.from(note, "base64").toString()),
  ];
  const files = {
    records,
    notes,
    objects: await packOf(clone, [tips.head, tips.tree, ...trees], commit),
    lfs: await newLfsObjects(clone, commit),
    checks: await filesIn(path.join(work, "checks")),
    written: await filesIn(gitDir(clone, "devflow"), (name) => name === "written", false),
  };
  return { commit, clone: tips, files };
}

export async function unpackRecords({ root, dir }: RunFolders, { files }: Parcel): Promise<void> {
  makeStateDir(runsDir(root));
  await removeTree(dir);
  await putFiles(dir, files.records);
}

/** As the first stage did. It has the network and registry credentials, so it runs before the model's work is there. */
async function setUpAgain(folders: RunFolders, { history }: State, options: DriveOptions): Promise<void> {
  const { commands } = history[0]?.facts ?? {};
  if (!commands) return;
  const { root: source, clone: dir } = folders;
  const setup = await checkSetup(folders, { ...options, warn: () => {} }, { runsCommands: true });
  const { records, shells, close } = assemble({ ...folders, dir, stateDir: folders.dir }, setup);
  try {
    const context = { ...records, ecosystems: setup.plugins.ecosystems, signal: options.signal };
    const prepared = await prepareClone({ ...context, dir, source, commands, shell: await shells.open() });
    options.signal?.throwIfAborted();
    if (!prepared.ok) throw new Error(prepared.message);
    await settleInnerRepositories(dir);
  } finally {
    await close();
  }
}

/** After `unpackRecords`. With `forStage`, the clone is also set up to run commands. */
export async function unpackCode(folders: RunFolders, parcel: Parcel, forStage?: DriveOptions): Promise<void> {
  const { root, dir, work, clone } = folders;
  const { files } = parcel;
  const state: State = readRun(dir);
  if (parcel.clone) await createClone(root, clone, parcel.commit);
  const repository = parcel.clone ? clone : root;
  await putFiles(gitDir(repository, "objects", "pack"), files.objects);
  await putFiles(gitDir(repository, "lfs", "objects"), files.lfs);
  if (parcel.delivered) await git(root, ["update-ref", `refs/heads/${folders.branch}`, parcel.delivered]);
  if (!parcel.clone) return;

  const { head, tree } = parcel.clone;
  await putFiles(path.join(work, "checks"), files.checks);
  await putFiles(work, files.notes);
  await git(clone, ["reset", "--quiet", "--hard", state.input.commit]);
  const checks = lastChecks(state);
  const hasOnlyToSumUp = state.current?.role === "leader" && checks?.proof && checks.run.tree === tree;
  if (forStage && !hasOnlyToSumUp) await setUpAgain(folders, state, forStage);
  await git(clone, ["reset", "--quiet", "--hard", head]);
  await restore(clone, tree);
  await putFiles(gitDir(clone, "devflow"), files.written);
}

/** Leaves nothing of the run on this machine but git objects. */
export async function forgetRun(folders: RunFolders): Promise<void> {
  const { root, dir, work, clone, branch } = folders;
  if (existsSync(gitDir(clone))) await releaseInstalled(root, clone).catch(() => {});
  dropBackup(folders);
  await Promise.all([removeTree(dir), removeTree(work), git(root, ["update-ref", "-d", `refs/heads/${branch}`])]);
}
