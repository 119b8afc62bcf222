import { lstatSync } from "node:fs";
import path from "node:path";
import { resolveLinks } from "@devflow/core/paths";
import { kindAt } from "../git/file-kind.js";
import { git } from "../git/git.js";

/** Git's id for each of `files` that is a regular file; "" for an empty one, which is like too many others. */
export async function storedIds(dir: string, files: string[], ...flags: string[]): Promise<Map<string, string>> {
  const root = resolveLinks(dir);
  const present = files.filter((file) => kindAt(path.join(root, file)) === "file");
  if (present.length === 0) return new Map();
  const names = present.map((file) => `"${file.replaceAll(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`);
  const ids = (await git(dir, ["hash-object", ...flags, "--stdin-paths"], {}, names.join(""))).split("\n");
  return new Map(present.map((file, at) => [file, (lstatSync(path.join(root, file)).size > 0 && ids[at]) || ""]));
}

/** As `storedIds`, if no filter changed the content. */
export const plainIds = (dir: string, files: string[]): Promise<Map<string, string>> =>
  storedIds(dir, files, "--no-filters");
