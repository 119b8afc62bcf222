import { lstatSync } from "node:fs";
import path from "node:path";
import { git } from "../git/git.js";

function sizeOf(file: string): number | undefined {
  try {
    const info = lstatSync(file);
    return info.isFile() ? info.size : undefined;
  } catch {
    return undefined;
  }
}

/** Git's id for each of `files` that is a regular file; "" for an empty one, which is like too many others. */
export async function storedIds(dir: string, files: string[], ...flags: string[]): Promise<Map<string, string>> {
  const sizes = new Map(files.map((file) => [file, sizeOf(path.join(dir, file))]));
  const present = files.filter((file) => sizes.get(file) !== undefined);
  if (present.length === 0) return new Map();
  const names = present.map((file) => `"${file.replaceAll(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`);
  const ids = (await git(dir, ["hash-object", ...flags, "--stdin-paths"], {}, names.join(""))).split("\n");
  return new Map(present.map((file, at) => [file, (sizes.get(file) && ids[at]) || ""]));
}

/** As `storedIds`, if no filter changed the content. */
export const plainIds = (dir: string, files: string[]): Promise<Map<string, string>> =>
  storedIds(dir, files, "--no-filters");
