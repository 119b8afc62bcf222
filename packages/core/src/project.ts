import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

export const CONFIG_FILE = "devflow.config.json";

/** The first folder at or above `cwd` that fits. */
export function nearestFolder(cwd: string, fits: (dir: string) => boolean): string | undefined {
  for (let dir = path.resolve(cwd); ; dir = path.dirname(dir)) {
    if (fits(dir)) return dir;
    if (dir === path.dirname(dir)) return undefined;
  }
}

/** Git passes over an empty `.git`, which sandboxes leave behind as a mount point. A worktree's is a file. */
function isCheckout(dir: string): boolean {
  const git = path.join(dir, ".git");
  return existsSync(path.join(git, "HEAD")) || (existsSync(git) && statSync(git).isFile());
}

/** The git checkout that holds `cwd`, found without starting git. */
export function findCheckout(cwd: string): string | undefined {
  return nearestFolder(cwd, isCheckout);
}

/** The nearest folder at or above `cwd` that holds a config or a git repository; `cwd` if there is none. */
export function findProjectRoot(cwd: string): string {
  return nearestFolder(cwd, (dir) => existsSync(path.join(dir, CONFIG_FILE)) || isCheckout(dir)) ?? path.resolve(cwd);
}

/** For a folder in a linked worktree, the repository's main checkout, or the repository itself if it has none. */
export function findMainCheckout(cwd: string): string | undefined {
  const checkout = findCheckout(cwd);
  if (!checkout || !statSync(path.join(checkout, ".git")).isFile()) return undefined;
  const follow = (dir: string, file: string): string =>
    path.resolve(
      dir,
      readFileSync(path.join(dir, file), "utf8")
        .replace(/^gitdir:/, "")
        .trim(),
    );
  const own = follow(checkout, ".git");
  // A submodule's `.git` is a file too.
  if (!existsSync(path.join(own, "commondir"))) return undefined;
  const common = follow(own, "commondir");
  return path.basename(common) === ".git" ? path.dirname(common) : common;
}
