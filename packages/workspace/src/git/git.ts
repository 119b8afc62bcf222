import { existsSync } from "node:fs";
import path from "node:path";
import { DevflowError } from "@devflow/core/errors";
import { execa, execaSync } from "execa";
import { childEnv } from "../environment/secrets.js";
import { withoutProgramsIn } from "../environment/variables.js";
import { standInFor } from "./stand-in.js";

const SETTINGS = [
  "core.fsmonitor=false",
  "core.hooksPath=/dev/null",
  "core.quotePath=false",
  "core.safecrlf=false",
  "lfs.fetchinclude=",
  "lfs.fetchexclude=",
].flatMap((setting) => ["-c", setting]);

function optionsIn(
  dir: string,
  env: Record<string, string> = {},
): { cwd: string; env: Record<string, string>; extendEnv: false; reject: false } {
  const standIn = standInFor(dir);
  return {
    cwd: dir,
    env: {
      ...withoutProgramsIn(childEnv(process.env), [dir]),
      GIT_LFS_SKIP_SMUDGE: "0",
      ...(standIn && { GIT_DIR: standIn, GIT_WORK_TREE: "." }),
      ...env,
    },
    extendEnv: false,
    reject: false,
  };
}

/** Runs git outside the sandbox, with no hooks, no monitor and no credentials. Returns its output. */
export async function git(dir: string, args: string[], env: Record<string, string> = {}, input = ""): Promise<string> {
  const result = await execa("git", [...SETTINGS, ...args], { ...optionsIn(dir, env), input });
  if (!result.failed) return result.stdout;
  const isMissing = result.code === "ENOENT" && existsSync(dir);
  const cause = isMissing ? "Git is not installed, or not on PATH." : result.stderr.trim() || result.shortMessage;
  const command = args.find((word) => /^[a-z-]+$/.test(word) && !word.startsWith("-"));
  throw new DevflowError("git-failed", `git ${command} failed in ${dir}: ${cause}`, { cause: result });
}

/** For output that need not be text. */
export async function gitBytes(dir: string, args: string[]): Promise<Buffer> {
  const options = { ...optionsIn(dir), encoding: "buffer", stripFinalNewline: false, reject: true } as const;
  return Buffer.from((await execa("git", [...SETTINGS, ...args], options)).stdout);
}

/** For questions to git where failure means "no". */
export function tryGit(dir: string, args: string[]): Promise<string | undefined> {
  return git(dir, args).catch(() => undefined);
}

/** For guards, which cannot wait. */
export function gitSucceeds(dir: string, args: string[]): boolean {
  return !execaSync("git", [...SETTINGS, ...args], optionsIn(dir)).failed;
}

/** Where git keeps one of its own files, such as `index`. */
export async function gitFile(dir: string, name: string): Promise<string> {
  const standIn = standInFor(dir);
  if (standIn) return path.join(standIn, name);
  // Asking costs a process, and only a worktree or a submodule keeps them elsewhere.
  if (existsSync(path.join(dir, ".git", "HEAD"))) return path.resolve(dir, ".git", name);
  return path.resolve(dir, await git(dir, ["rev-parse", "--git-path", name]));
}

/** The paths that a git command prints when given `-z`. */
export async function gitPaths(
  dir: string,
  [command = "", ...args]: string[],
  env: Record<string, string> = {},
): Promise<string[]> {
  return (await git(dir, [command, "-z", ...args], env)).split("\0").filter(Boolean);
}

/** Submodules, with the commit that each is pinned to. */
export async function submodulesOf(dir: string): Promise<{ path: string; commit: string }[]> {
  return (await gitPaths(dir, ["ls-files", "--stage"])).flatMap((row) => {
    const [, commit, name] = /^160000 (\w+) \d\t(.+)$/s.exec(row) ?? [];
    return commit && name ? [{ path: name, commit }] : [];
  });
}

/** Untracked repositories inside this one, which git lists with a final slash. */
export async function nestedRepositories(dir: string): Promise<string[]> {
  return (await gitPaths(dir, ["ls-files", "--others", "--exclude-standard"])).filter((name) => name.endsWith("/"));
}
