// Commands need a tracked file, and git can print any other. So the keys themselves are kept from models and logs.
import path from "node:path";
import { parseEnv } from "node:util";
import { textOf } from "../disk/files.js";
import { isSecretPath, secretValues } from "../environment/secrets.js";
import { kindAt } from "../git/file-kind.js";
import { git, gitPaths, tryGit } from "../git/git.js";
import { filesOutsideGit, isRepository } from "../git/outside-git.js";
import { withoutStandIn } from "../git/stand-in.js";
import { textsAt } from "../git/tree.js";
import { isMadeUp, secretsInFile } from "./content.js";
import { settingsWithLogins } from "./git-logins.js";
import { searchFiles } from "./search.js";

/** Each line of a private key counts alone, so that line numbers stay right. */
const RANDOM_RUN = /[\w+/-]{16,}/g;

const ENV_FILE = /\.env\b[^/]*$/;
const SHORTEST_LINE = 6;

/** To hide a sample, such as a test's `user:password@host`, would only garble the code. */
const looksIssued = (text: string): boolean => text.length >= 12 && /[a-z]/i.test(text) && !isMadeUp(text);

function partsOf(finding: string): string[] {
  const password = /^[\w+:]+:\/\/[^\s/:@]*:([^\s/@]+)@/.exec(finding)?.[1];
  if (password) return [password];
  const isOneWord = !/[\s="']|\\[nr]|:\/\//.test(finding);
  return isOneWord ? [finding] : (finding.replaceAll(/\\[nr]/g, "\n").match(RANDOM_RUN) ?? []);
}

function valuesInEnvFiles(dir: string, names: string[]): string[] {
  const files = names.filter((name) => ENV_FILE.test(name) && isSecretPath(name)).map((name) => path.join(dir, name));
  return files.flatMap((file) => (kindAt(file) === "file" ? secretValues(parseEnv(textOf(file))) : []));
}

/**
 * The keys, tokens and passwords in a repository's tracked files, its `.env` files and git's settings, but for the
 * files in `revealed`. So a copy gives nothing away either, whatever its name.
 */
export async function knownSecrets(dir: string, revealed: string[] = []): Promise<string[]> {
  const open = new Set(revealed.map((name) => path.normalize(name)));
  const closed = (names: string[]): string[] => names.filter((name) => !open.has(path.normalize(name)));
  const [tracked, { files, repositories }] = await Promise.all([
    isRepository(dir) ? gitPaths(dir, ["ls-files", "--cached"]).then(closed) : [],
    filesOutsideGit(dir),
  ]);
  const settings = (await settingsWithLogins(dir, repositories)).filter(
    ({ file }) => !open.has(path.relative(dir, file)),
  );
  const found = [...(await searchFiles(dir, tracked, 0)).secrets.values()].flat().flatMap(partsOf);
  found.push(...valuesInEnvFiles(dir, tracked));
  // A value that was left as it is in the project's sample is no secret.
  const local = await notInIndex(dir, valuesInEnvFiles(dir, closed(files)).filter(looksIssued));
  return [...new Set([...found.filter(looksIssued), ...local, ...settings.flatMap(({ logins }) => logins)])];
}

async function notInIndex(dir: string, texts: string[]): Promise<string[]> {
  const lines = texts.filter((text) => !text.includes("\n"));
  if (lines.length === 0) return texts;
  const args = ["grep", "--cached", "-I", "-h", "--fixed-strings", "-f", "-"];
  const held = await git(dir, args, {}, lines.join("\n")).catch(() => "");
  return texts.filter((text) => !held.includes(text));
}

/** A stash is uncommitted work: the lines of its secret files are as hidden as they were in the folder. */
async function linesOfStashedSecrets(dir: string): Promise<string[]> {
  const stashes = (await tryGit(dir, ["log", "--walk-reflogs", "--format=%H %P", "refs/stash", "--"])) ?? "";
  const lines: string[] = [];
  for (const row of stashes.split("\n").filter(Boolean)) {
    const [work = "", base = "", ...others] = row.split(" ");
    for (const commit of [work, ...others]) {
      const names = await gitPaths(dir, ["diff-tree", "-r", "--name-only", "--diff-filter=AM", base, commit]);
      const texts = await textsAt(dir, commit, names.filter(isSecretPath));
      lines.push(...texts.flatMap((text) => text.split("\n").map((line) => line.trim())));
    }
  }
  return notInIndex(
    dir,
    [...new Set(lines)].filter((line) => line.length >= SHORTEST_LINE && /\w/.test(line)),
  );
}

/** Those in a file that holds git's output, which can show any old commit or stash of the repository in `dir`. */
export async function secretsInGitOutput(file: string, dir: string): Promise<string[]> {
  const withoutDiffMarks = (text: string): string => text.replaceAll(/^[-+ ](?=-----[A-Z]|[^-])/gm, "");
  const [found, stashed] = await Promise.all([
    secretsInFile(file, { prepare: withoutDiffMarks }),
    withoutStandIn(() => linesOfStashedSecrets(dir)),
  ]);
  return [...found.flatMap(partsOf).filter(looksIssued), ...stashed];
}
