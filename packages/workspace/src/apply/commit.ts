// A commit in the checkout is the user's own: it has their name, their signature and their hooks.
import { accessSync, constants } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { execa } from "execa";
import { git, tryGit } from "../git/git.js";
import { asUser, usersEnv } from "../git/users-git.js";

/** Throws if the hook exists and fails. `env` is added to the user's own. */
export async function runHook(
  root: string,
  name: string,
  args: string[],
  env: Record<string, string> = {},
): Promise<void> {
  const options = { cwd: root, env: { ...usersEnv(), ...env }, extendEnv: false, stdin: "ignore" } as const;
  // Not through `git`, which turns hooks off.
  const hook = path.resolve(root, (await execa("git", ["rev-parse", "--git-path", `hooks/${name}`], options)).stdout);
  try {
    accessSync(hook, constants.X_OK);
  } catch {
    return;
  }
  const { failed, all } = await execa("sh", ["-c", '"$0" "$@"', hook, ...args], {
    ...options,
    reject: false,
    all: true,
  });
  if (failed) throw new Error(`Your ${name} hook failed.\n${all}`.trim());
}

interface NewCommit {
  tree: string;
  parents: string[];
  message: string;
  /** An index that holds `tree`, for the hooks to look at. */
  index: string;
}

export async function makeCommit(root: string, { tree, parents, message, index }: NewCommit): Promise<string> {
  const env = { GIT_INDEX_FILE: index, GIT_EDITOR: ":" };
  const messageFile = `${index}.message`;
  await writeFile(messageFile, `${message}\n`);
  await runHook(root, "pre-merge-commit", [], env);
  await runHook(root, "prepare-commit-msg", [messageFile, "merge"], env);
  await runHook(root, "commit-msg", [messageFile], env);
  return commitAsUser(root, tree, parents, await readFile(messageFile, "utf8"));
}

/** Runs no hook, and moves no branch. */
export async function commitAsUser(root: string, tree: string, parents: string[], message: string): Promise<string> {
  const signs = (await tryGit(root, ["config", "--type=bool", "commit.gpgSign"])) === "true";
  const args = ["commit-tree", tree, ...parents.flatMap((parent) => ["-p", parent]), ...(signs ? ["-S"] : [])];
  return git(root, args, usersEnv(), message);
}

/** `git commit` itself, of what `index` holds. It throws only if HEAD has not moved. */
export async function commitIndex(root: string, index: string, message: string, signal?: AbortSignal): Promise<void> {
  const head = await git(root, ["rev-parse", "HEAD"]);
  const messageFile = `${index}.message`;
  await writeFile(messageFile, `${message}\n`);
  const args = ["commit", "--quiet", "--cleanup=whitespace", "--file", messageFile];
  await asUser(root, "git", args, { env: { GIT_INDEX_FILE: index }, signal }).catch(async (error: unknown) => {
    if ((await git(root, ["rev-parse", "HEAD"])) === head) throw error;
  });
}
