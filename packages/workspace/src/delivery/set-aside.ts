import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { stateFile } from "./record.js";

const shelfOf = (dir: string): string => stateFile(dir, "set-aside");

/** Takes files and folders out of the tree until `putBackSetAside`. */
export function setAside(dir: string, names: string[]): void {
  for (const name of names) {
    const place = path.join(shelfOf(dir), name);
    mkdirSync(path.dirname(place), { recursive: true });
    renameSync(path.join(dir, name), place);
  }
}

function mergeInto(from: string, to: string): void {
  const there = lstatSync(to, { throwIfNoEntry: false });
  if (!there) renameSync(from, to);
  else if (there.isDirectory() && lstatSync(from).isDirectory())
    for (const name of readdirSync(from)) mergeInto(path.join(from, name), path.join(to, name));
}

/** Brings back what was set aside, also by a process that was killed. A file that was made again meanwhile stays. */
export function putBackSetAside(dir: string): void {
  if (!existsSync(shelfOf(dir))) return;
  mergeInto(shelfOf(dir), dir);
  rmSync(shelfOf(dir), { recursive: true });
}
