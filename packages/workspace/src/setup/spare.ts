// A project keeps one spare copy of its installed packages. A run takes it whole, by renaming it, mends what differs from
// the checkout's, and gives it back when it ends. So no two runs ever share a file, and only the first copies them all.
import { lstatSync, realpathSync } from "node:fs";
import { mkdir, readdir, readFile, rename, utimes, writeFile } from "node:fs/promises";
import path from "node:path";
import { devflowHome } from "@devflow/core/home";
import { projectKey, removeTree } from "../disk/folders.js";
import { filesOutsideGit } from "../git/outside-git.js";
import { copyInstalled, type Stamps } from "./copy-installed.js";

const FORMAT = 1;

/** Each entry here holds `stamps.json`, and `files` while no run has them. */
const sparesOf = (source: string): string => devflowHome("installed", projectKey(source));
/** Where those entries are during a run. Commands cannot write there. */
const loansOf = (dir: string): string => path.join(dir, ".git", "devflow", "installed");

async function takeSpare(spare: string, loan: string, folder: string): Promise<Stamps> {
  await rename(spare, loan);
  const { version, stamps } = JSON.parse(await readFile(path.join(loan, "stamps.json"), "utf8"));
  await rename(path.join(loan, "files"), folder);
  return new Map(version === FORMAT ? stamps : []);
}

/** Gives the clone its own copy of the checkout's folder `name`. */
export async function lendInstalled(source: string, dir: string, name: string, signal?: AbortSignal): Promise<void> {
  const [entry, folder] = [projectKey(path.join(source, name, "..")) + path.basename(name), path.join(dir, name)];
  const loan = path.join(loansOf(dir), entry);
  // A copy that was cut short must not pass for a whole one.
  const clear = (): Promise<unknown> => Promise.all([removeTree(folder), removeTree(loan)]);
  const copy = (stamps: Stamps): Promise<Stamps> => copyInstalled({ source, dir, name, stamps, signal });
  await clear();
  await mkdir(loansOf(dir), { recursive: true });
  const stamps = await takeSpare(path.join(sparesOf(source), entry), loan, folder)
    .then(copy)
    .catch(async () => {
      signal?.throwIfAborted();
      await clear();
      return copy(new Map());
    });
  await mkdir(loan, { recursive: true });
  await writeFile(path.join(loan, "stamps.json"), JSON.stringify({ version: FORMAT, name, stamps: [...stamps] }));
}

async function giveBack(source: string, dir: string, entry: string): Promise<void> {
  const loan = path.join(loansOf(dir), entry);
  const folder = path.join(dir, JSON.parse(await readFile(path.join(loan, "stamps.json"), "utf8")).name);
  // A command may have put a link to someone else's files in its place.
  if (realpathSync(folder) !== folder || !lstatSync(folder).isDirectory()) return;
  await rename(folder, path.join(loan, "files"));
  await mkdir(sparesOf(source), { recursive: true, mode: 0o700 });
  // This fails if another run has left a spare meanwhile.
  await rename(loan, path.join(sparesOf(source), entry));
  await utimes(sparesOf(source), new Date(), new Date());
}

/** Takes every installed package and build cache out of the clone of a run that has ended. */
export async function releaseInstalled(source: string, clone: string): Promise<void> {
  const dir = realpathSync(clone);
  for (const entry of await readdir(loansOf(dir)).catch(() => [])) await giveBack(source, dir, entry).catch(() => {});
  await removeTree(loansOf(dir));
  for (const name of (await filesOutsideGit(dir)).skipped) await removeTree(path.join(dir, name));
}
