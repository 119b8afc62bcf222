// The one judge of which files are secrets: by path, and failing that by content.
import path from "node:path";
import { isSecretPath } from "../environment/secrets.js";
import { git, gitPaths, tryGit } from "../git/git.js";
import { filesOutsideGit, isBuildOutput } from "../git/outside-git.js";
import { settingsWithLogins } from "./git-logins.js";
import { searchFiles } from "./search.js";

/** Other people's code, whose tests and samples hold keys. Like installed packages, it is judged by path alone. */
const VENDORED = /(^|\/)(vendor|Pods|\.yarn|\.terraform\/(providers|modules))\//;
/** How long a search of large files may hold up the caller. Until it ends, they count as secrets. */
const PATIENCE_MS = 2000;

const unstaged = (dir: string): Promise<string[]> =>
  gitPaths(dir, ["diff-files", "--name-only", "--diff-filter=M", "--ignore-submodules"]);

/** A committed sample, such as `.env`, that the user has filled in. `.npmrc` mostly holds plain settings. */
async function isFilledIn(dir: string, name: string): Promise<boolean> {
  if (!isSecretPath(name) || path.basename(name) === ".npmrc") return false;
  // Git lists a file as changed when only its time has.
  const args = ["--no-optional-locks", "--literal-pathspecs", "status", "--porcelain", "--", name];
  return /^.M/.test((await tryGit(dir, args)) ?? " M");
}

/** A file with a filter, such as git-crypt's, is meant to be committed through it. */
async function isFiltered(dir: string, name: string): Promise<boolean> {
  const filter = (await gitPaths(dir, ["check-attr", "filter", "--", name])).at(-1) ?? "";
  return !["unspecified", "unset", "lfs"].includes(filter);
}

/** Whether a tracked file has gained a secret since it was staged. */
async function hasNewSecret(dir: string, name: string, secrets: string[] = []): Promise<boolean> {
  const staged = (secrets.length > 0 && (await tryGit(dir, ["cat-file", "blob", `:0:${name}`]))) || "";
  return secrets.some((secret) => !staged.includes(secret.trim())) || (await isFilledIn(dir, name));
}

const committed = new Map<string, Promise<boolean>>();

/** A bundle repeats its source, such as a web key that is public anyway. To hide it would only stop the next build. */
function isCommitted(dir: string, secret: string): Promise<boolean> {
  const key = `${dir}\0${secret}`;
  const args = ["grep", "--cached", "--quiet", "--fixed-strings", "-f", "-"];
  const isFound = async (): Promise<boolean> => !secret.includes("\n") && git(dir, args, {}, secret).then(() => true);
  const result = committed.get(key) ?? isFound().catch(() => false);
  committed.set(key, result);
  return result;
}

async function onlyRepeatsSource(dir: string, name: string, secrets: string[]): Promise<boolean> {
  if (!isBuildOutput(name)) return false;
  for (const secret of secrets) if (!(await isCommitted(dir, secret))) return false;
  return true;
}

/** Those of `untracked` that are secrets, and the tracked files that have gained one since they were staged. */
export async function uncommittedSecrets(dir: string, untracked: string[]): Promise<string[]> {
  const changed = await unstaged(dir);
  const { secrets } = await searchFiles(dir, [...untracked, ...changed]);
  const found = untracked.filter((name) => isSecretPath(name) || secrets.has(name));
  for (const name of changed)
    if ((await hasNewSecret(dir, name, secrets.get(name))) && !(await isFiltered(dir, name))) found.push(name);
  return found;
}

/** The secrets in a folder that git does not hold: untracked, ignored at any depth, filled in, or git's own logins. */
export async function secretsOutsideGit(dir: string, patienceMs: number = PATIENCE_MS): Promise<string[]> {
  // A folder of secrets is hidden whole, with whatever is put there later.
  const isSecretFolder = (name: string): boolean => isSecretPath(`${name}/`) && !/(^|\/)(src|lib|app|pkg)\//.test(name);
  const [{ files, skipped, repositories }, changed] = await Promise.all([
    filesOutsideGit(dir, isSecretFolder),
    unstaged(dir).catch(() => []),
  ]);
  const named = new Set(files.filter(isSecretPath));
  const toRead = files.filter((name) => !named.has(name) && !VENDORED.test(name));
  const { secrets, unsearched } = await searchFiles(dir, [...toRead, ...changed], patienceMs);
  const found = [...skipped.filter(isSecretFolder), ...named, ...unsearched];
  for (const name of toRead) {
    const inside = secrets.get(name);
    if (inside && !(await onlyRepeatsSource(dir, name, inside))) found.push(name);
  }
  for (const name of changed) if (await hasNewSecret(dir, name, secrets.get(name))) found.push(name);
  for (const { file } of await settingsWithLogins(dir, repositories)) found.push(path.relative(dir, file));
  return [...new Set(found)];
}
