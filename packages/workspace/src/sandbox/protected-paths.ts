import { existsSync, lstatSync, readFileSync } from "node:fs";
import { cp, mkdir, mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import { CONFIG_FILE } from "@devflow/core/project";
import { git, nestedRepositories, submodulesOf } from "../git/git.js";

interface Protection {
  denyWrite: string[];
  /** Takes away what the command created in a protected place, and returns the names. */
  sweep(): Promise<string[]>;
}

/** File times come from a coarser clock than `Date.now()`. */
const CLOCK_SLACK_MS = 2000;

function wasCreatedSince(file: string, time: number): boolean {
  const info = lstatSync(file, { throwIfNoEntry: false });
  return info !== undefined && (info.birthtimeMs || info.ctimeMs) >= time - CLOCK_SLACK_MS;
}

/** Git reads the config of a repository inside the tree too, and a config can name programs to run. */
async function innerGitFolders(dir: string, submodules: string[]): Promise<string[]> {
  const nested = await nestedRepositories(dir).catch(() => []);
  return [...submodules, ...nested].map((name) => path.join(dir, name, ".git"));
}

/** pnpm and uv hard-link these packages to a store, where a write would change them for every project. */
export function linkedToStores(checkout: string): string[] {
  const settings = path.join(checkout, ".venv", "pyvenv.cfg");
  const isFromUv =
    lstatSync(settings, { throwIfNoEntry: false })?.isFile() && /^uv =/m.test(readFileSync(settings, "utf8"));
  return ["node_modules/.pnpm", "node_modules/.bun", ...(isFromUv ? [".venv/lib"] : [])]
    .map((name) => path.join(checkout, name))
    .filter(existsSync);
}

/**
 * What a command in `dir` must not change: DevFlow and git act on these outside the sandbox. Linux can only protect a
 * missing path by planting a file there, so a missing one is left free and swept into `keepDir` afterwards.
 */
export async function protect(dir: string, keepDir: string): Promise<Protection> {
  const start = Date.now();
  const [hooks, submodules] = await Promise.all([
    git(dir, ["config", "--local", "--type=path", "core.hooksPath"]).catch(() => ""),
    submodulesOf(dir).catch(() => []),
    mkdir(path.join(dir, ".devflow"), { recursive: true }),
  ]);
  const submodulePaths = submodules.map((submodule) => submodule.path);
  const own = [".git", ".devflow", CONFIG_FILE, ...(hooks ? [hooks] : [])].map((name) => path.resolve(dir, name));
  const denyWrite = [...own, ...(await innerGitFolders(dir, submodulePaths))].filter(existsSync);
  return {
    denyWrite,
    async sweep(): Promise<string[]> {
      const removed: string[] = [];
      for (const file of [...own, ...(await innerGitFolders(dir, submodulePaths))]) {
        // An edit to .gitignore can bring an old repository of the user's into view.
        const since = own.includes(file) ? 0 : start;
        if (denyWrite.includes(file) || !wasCreatedSince(file, since)) continue;
        // Kept, in case the user made it while the command ran.
        const copy = path.join(await mkdtemp(path.join(keepDir, "removed-")), path.basename(file));
        await cp(file, copy, { recursive: true, verbatimSymlinks: true }).catch(() => undefined);
        await rm(file, { recursive: true, force: true });
        removed.push(path.relative(dir, file));
      }
      return removed;
    },
  };
}
