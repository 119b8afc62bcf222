import { existsSync } from "node:fs";
import path from "node:path";
import { git, gitPaths, submodulesOf } from "../git/git.js";
import { VIRTUAL_ENVIRONMENTS } from "../sandbox/shell.js";
import { isCurrent } from "./install-age.js";
import { lendInstalled } from "./spare.js";

export interface Reused {
  /** Relative to the project, such as `packages/a/node_modules`. */
  name: string;
  current: boolean;
}

/** Copies the checkout's installed packages into the clone, with every link and launcher pointing into the clone. */
export async function reuseInstalled(source: string, dir: string, signal?: AbortSignal): Promise<Reused[]> {
  const projectFolders = (await gitPaths(dir, ["ls-files", "--", "*package.json", "*.toml", "*requirements*.txt"]))
    .filter((file) => !file.includes("node_modules/"))
    .map((file) => path.dirname(file));
  const reused: Reused[] = [];
  for (const folder of new Set([".", ...projectFolders])) {
    for (const name of ["node_modules", ...VIRTUAL_ENVIRONMENTS].map((last) => path.posix.join(folder, last))) {
      const marker = name.endsWith("node_modules") ? "." : "pyvenv.cfg";
      if (!existsSync(path.join(source, name, marker)) || (await gitPaths(dir, ["ls-files", "--", name])).length > 0) {
        continue;
      }
      await lendInstalled(source, dir, name, signal);
      reused.push({ name, current: await isCurrent(source, dir, name) });
    }
  }
  return reused;
}

/** Fills the clone's submodules from those that the checkout has, with no network. */
export async function reuseSubmodules(source: string, dir: string): Promise<void> {
  for (const submodule of await submodulesOf(dir)) {
    const [from, to] = [path.join(source, submodule.path), path.join(dir, submodule.path)];
    if (!existsSync(path.join(from, ".git"))) continue;
    if (!existsSync(path.join(to, ".git")))
      await git(dir, ["clone", "--no-checkout", "--no-hardlinks", "--", from, to]);
    await git(to, ["checkout", "--force", "--detach", submodule.commit]);
    await reuseSubmodules(from, to);
  }
}
