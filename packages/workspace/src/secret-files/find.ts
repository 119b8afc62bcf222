// The one judge of which files are secrets: by path, and failing that by content.
import { lstatSync, readFileSync } from "node:fs";
import path from "node:path";
import { isSecretPath } from "../environment/secrets.js";
import { gitPaths, tryGit } from "../git/git.js";
import { filesOutsideGit, isBuildOutput } from "../git/outside-git.js";
import { secretsInContent } from "./content.js";

const LARGEST_READ = 1024 * 1024;
/** The search comes before every command, so a folder of data must not hold it up. Names are always judged. */
const MOST_FILES_READ = 5000;
const MOST_BYTES_READ = 32 * 1024 * 1024;

/** Windows PowerShell writes UTF-16 when output is sent to a file. */
const UTF16_MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

const judged = new Map<string, { stamp: string; secrets: string[] }>();

async function secretsInFile(file: string, budget = { bytes: Number.POSITIVE_INFINITY }): Promise<string[]> {
  let content: Buffer;
  let stamp: string;
  try {
    const info = lstatSync(file);
    if (!info.isFile() || info.size > Math.min(LARGEST_READ, budget.bytes)) return [];
    budget.bytes -= info.size;
    stamp = `${info.ino} ${info.size} ${info.ctimeMs}`;
    const known = judged.get(file);
    if (known?.stamp === stamp) return known.secrets;
    content = readFileSync(file);
  } catch {
    // What cannot be read cannot leak.
    return [];
  }
  const text = new TextDecoder(UTF16_MARKS[content.toString("hex", 0, 2)]).decode(content);
  const secrets = text.includes("\0") ? [] : await secretsInContent(file, text);
  judged.set(file, { stamp, secrets });
  return secrets;
}

async function secretsAmong(dir: string, names: string[], budget?: { bytes: number }): Promise<string[]> {
  const found: string[] = [];
  for (const name of names)
    if (isSecretPath(name) || (await secretsInFile(path.join(dir, name), budget)).length > 0) found.push(name);
  return found;
}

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

/** The tracked files that have gained a secret since they were staged. */
async function withNewSecrets(dir: string, changed: string[], budget?: { bytes: number }): Promise<string[]> {
  const found: string[] = [];
  for (const name of changed) {
    const secrets = await secretsInFile(path.join(dir, name), budget);
    const staged = (secrets.length > 0 && (await tryGit(dir, ["cat-file", "blob", `:0:${name}`]))) || "";
    if (secrets.some((secret) => !staged.includes(secret.trim())) || (await isFilledIn(dir, name))) found.push(name);
  }
  return found;
}

/** Those of `untracked` that are secrets, and the tracked files that have gained one since they were staged. */
export async function uncommittedSecrets(dir: string, untracked: string[]): Promise<string[]> {
  const found = await secretsAmong(dir, untracked);
  for (const name of await withNewSecrets(dir, await unstaged(dir)))
    if (!(await isFiltered(dir, name))) found.push(name);
  return found;
}

/** The secrets in a folder that git does not hold: untracked, ignored at any depth, or filled in. */
export async function secretsOutsideGit(dir: string): Promise<string[]> {
  // A folder of secrets is hidden whole, with whatever is put there later.
  const isSecretFolder = (name: string): boolean => isSecretPath(`${name}/`) && !/(^|\/)(src|lib|app|pkg)\//.test(name);
  const [{ files, skipped }, changed] = await Promise.all([
    filesOutsideGit(dir, isSecretFolder),
    unstaged(dir).catch(() => []),
  ]);
  const toRead = files.filter((name) => !isSecretPath(name) && !isBuildOutput(name)).slice(0, MOST_FILES_READ);
  return [
    ...skipped.filter(isSecretFolder),
    ...files.filter(isSecretPath),
    ...(await secretsAmong(dir, toRead, { bytes: MOST_BYTES_READ })),
    ...(await withNewSecrets(dir, changed, { bytes: MOST_BYTES_READ })),
  ];
}
