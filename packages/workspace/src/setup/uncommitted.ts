// What the user has in their checkout and not yet in a commit. The checkout is only read.

import { commitTree } from "../git/clone.js";
import { git, gitPaths, tryGit } from "../git/git.js";
import { uncommittedSecrets } from "../secret-files/find.js";

/** Settings of one checkout that decide whether its files count as changed. */
const FILE_SETTINGS = ["core.autocrlf", "core.fileMode", "core.symlinks"];

export async function hasUncommittedChanges(root: string): Promise<boolean> {
  return (await git(root, ["--no-optional-locks", "status", "--porcelain", "--untracked-files=normal"])) !== "";
}

/** Commits the checkout's changes in the clone. Returns the files that were left out as likely secrets. */
export async function includeUncommitted(source: string, dir: string, commit: string): Promise<string[]> {
  // The checkout's own index knows which files are sparse, marked unchanged, or added although ignored.
  const [changed, untracked, ...settings] = await Promise.all([
    gitPaths(source, ["diff-index", "--name-only", commit, "--"]),
    gitPaths(source, ["ls-files", "--others", "--exclude-standard"]),
    ...FILE_SETTINGS.map(async (name) => {
      const value = await tryGit(source, ["config", "--get", name]);
      return value ? ["-c", `${name}=${value}`] : [];
    }),
  ]);
  const secrets = new Set(await uncommittedSecrets(source, untracked));
  const files = [...changed, ...untracked].filter((file) => !file.endsWith("/") && !secrets.has(file));
  const update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
  await git(dir, [...settings.flat(), "--work-tree", source, ...update], {}, files.join("\0"));
  await commitTree(dir, await git(dir, ["write-tree"]), "Include uncommitted changes");
  await git(dir, ["reset", "--quiet", "--hard"]);
  // The files that the user deleted are untracked now, and a reset leaves those.
  await git(dir, ["clean", "--quiet", "--force", "-dx"]);
  return [...secrets];
}
