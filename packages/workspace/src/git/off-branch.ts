// Checks see all of a clone, but its branch carries neither ignored files nor what lies in an inner repository.
import { existsSync } from "node:fs";
import path from "node:path";
import { git, gitPaths, gitSucceeds, nestedRepositories, submodulesOf } from "./git.js";
import { exactPattern, exclude } from "./tree.js";

const inSubmodule = (name: string): string => `The run's branch cannot carry a change inside the submodule ${name}.`;

/** Gives the reason why a change to a file, relative to `dir`, would never reach the branch. */
export async function offBranchGuard(dir: string): Promise<(file: string) => string | undefined> {
  const [tracked, submodules] = await Promise.all([gitPaths(dir, ["ls-files"]), submodulesOf(dir)]);
  const carried = new Set(tracked);
  return (file) => {
    if (carried.has(file)) return undefined;
    const submodule = submodules.find(({ path: name }) => file.startsWith(`${name}/`));
    if (submodule) return inSubmodule(submodule.path);
    if (gitSucceeds(dir, ["check-ignore", "--quiet", "--", `./${file}`]))
      return `Git ignores ${file}, so the run's branch would lack it. Use another path, or change .gitignore first.`;
    carried.add(file);
    return undefined;
  };
}

export async function filledSubmodules(dir: string): Promise<string[]> {
  if (!existsSync(path.join(dir, ".gitmodules"))) return [];
  const names = (await submodulesOf(dir)).map(({ path: name }) => name);
  const filled = names.filter((name) => existsSync(path.join(dir, name, ".git")));
  const inner = filled.map(async (name) =>
    (await filledSubmodules(path.join(dir, name))).map((nested) => `${name}/${nested}`),
  );
  return [...filled, ...(await Promise.all(inner)).flat()];
}

/** What set-up and the first checks did to inner repositories is not taken for a role's work. */
export async function settleInnerRepositories(dir: string): Promise<void> {
  await exclude(dir, (await nestedRepositories(dir)).map(exactPattern));
  for (const name of await filledSubmodules(dir)) await git(path.join(dir, name), ["add", "--update"]);
}

/** Puts back the submodules' edited files, and returns a line for each submodule that had any. */
export async function undoSubmoduleEdits(dir: string): Promise<string[]> {
  const undone: string[] = [];
  for (const name of await filledSubmodules(dir)) {
    const folder = path.join(dir, name);
    if ((await gitPaths(folder, ["diff", "--name-only", "--ignore-submodules"])).length === 0) continue;
    await git(folder, ["checkout-index", "--all", "--force"]);
    undone.push(`${inSubmodule(name)} That was undone.`);
  }
  return undone;
}

/** A line for each new repository in the tree, as a scaffolding tool leaves one. */
export async function strayRepositories(dir: string): Promise<string[]> {
  return (await nestedRepositories(dir)).map(
    (name) => `${name} is a repository of its own, so the run's branch would lack it. Remove it, or only its .git.`,
  );
}
