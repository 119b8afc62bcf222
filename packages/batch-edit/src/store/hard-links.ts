// A write in place shows under all of a file's names. One outside the roots, such as a backup's, must not change.
import { lstatSync } from "node:fs";
import { readdir } from "node:fs/promises";
import path from "node:path";
import { inputError } from "@devflow/core/errors";
import type { Change } from "./commit.js";
import { sharesEdits } from "./snapshot.js";

/** Marks the edits that must part a file from its other names. Throws where some of those should show the edit. */
export async function withinRoots(changes: Change[], roots: string[]): Promise<Change[]> {
  const linked = changes.flatMap(({ path: file, before, after }) =>
    before && after && before.stats.nlink > 1 && sharesEdits(file)
      ? { file, stats: before.stats, names: new Set([file]) }
      : [],
  );
  const unfound = (): typeof linked => linked.filter(({ stats, names }) => names.size < stats.nlink);
  const byNumber = new Map(linked.map((each) => [`${each.stats.dev} ${each.stats.ino}`, each]));
  // No system lists a file's names, so they are searched for.
  const folders = new Set(roots);
  for (const folder of folders) {
    if (unfound().length === 0) break;
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const name = path.join(folder, entry.name);
      const stats = entry.isFile() && lstatSync(name, { bigint: true, throwIfNoEntry: false });
      if (stats) byNumber.get(`${stats.dev} ${stats.ino}`)?.names.add(name);
      else if (entry.isDirectory()) folders.add(name);
    }
  }
  for (const { file, names } of unfound()) {
    const twin = [...names].find((name) => name !== file && sharesEdits(name));
    if (twin)
      throw inputError("unfit-file", `${file} is hard-linked both to ${twin} and to a file outside the project`);
  }
  const parted = new Set(unfound().map(({ file }) => file));
  return changes.map((change) => (parted.has(change.path) ? { ...change, alone: true } : change));
}
