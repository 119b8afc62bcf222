import { existsSync } from "node:fs";
import path from "node:path";
import { git, gitPaths, submodulesOf } from "../git/git.js";
import { VIRTUAL_ENVIRONMENTS } from "../sandbox/shell.js";
import { isCurrent } from "./install-age.js";
import { lendInstalled } from "./spare.js";

const MANIFESTS = ["*package.json", "*composer.json", "*.toml", "*requirements*.txt"];

/** Each folder of packages, with an entry that shows it to be one. */
const INSTALL_FOLDERS = [
  ["node_modules", "."],
  ["vendor", "autoload.php"],
  ...VIRTUAL_ENVIRONMENTS.map((name) => [name, "pyvenv.cfg"] as const),
] as const;

export interface Reused {
  /** Relative to the project, such as `packages/a/node_modules`. */
  name: string;
  current: boolean;
}

/** Copies the checkout's installed packages into the clone, with every link and launcher pointing into the clone. */
export async function reuseInstalled(source: string, dir: string, signal?: AbortSignal): Promise<Reused[]> {
  const projectFolders = (await gitPaths(dir, ["ls-files", "--", ...MANIFESTS]))
    .filter((file) => !file.includes("node_modules/"))
    .map((file) => path.dirname(file));
  const reused: Reused[] = [];
  for (const folder of new Set([".", ...projectFolders])) {
    for (const [last, marker] of INSTALL_FOLDERS) {
      const name = path.posix.join(folder, last);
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
