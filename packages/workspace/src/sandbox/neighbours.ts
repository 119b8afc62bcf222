// A path such as `../lib` in a manifest must lead to the same place from a clone as from the user's checkout.
import { symlink } from "node:fs/promises";
import path from "node:path";
import { isInside } from "@devflow/core/paths";
import { realPathOf } from "../disk/files.js";
import { findDependencies } from "./needs.js";

/** Those of `files` that are beside the checkout, as named from the folder that holds it. */
function beside(checkout: string, files: string[]): string[] {
  const parent = path.dirname(checkout);
  return files.flatMap((file) =>
    isInside(parent, file) && !isInside(checkout, file) ? path.relative(parent, file) : [],
  );
}

/** Links what the project needs of its neighbours into the folder that holds the clone. */
export async function linkNeighbours(checkout: string, clone: string): Promise<void> {
  const needed = beside(checkout, await findDependencies(process.env, checkout));
  for (const name of new Set(needed.map((file) => file.split(path.sep)[0] ?? file))) {
    // If the name is taken, or links are not allowed, the check that needs it says so.
    await symlink(path.join(path.dirname(checkout), name), path.join(path.dirname(clone), name)).catch(() => {});
  }
}

/** The names that `files` have through those links. */
export function throughNeighbours(checkout: string, clone: string, files: string[]): string[] {
  return beside(checkout, files).flatMap((name) => {
    const linked = path.join(path.dirname(clone), name);
    const isSame = realPathOf(linked) === realPathOf(path.join(path.dirname(checkout), name));
    return isSame && !isInside(clone, linked) ? linked : [];
  });
}
