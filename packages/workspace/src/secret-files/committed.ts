// A tracked file is the project's, and commands need it. So only the keys in it are kept from models and logs.
import { readFile } from "node:fs/promises";
import path from "node:path";
import { parseEnv } from "node:util";
import { isSecretPath, secretValues } from "../environment/secrets.js";
import { kindAt } from "../git/file-kind.js";
import { gitPaths } from "../git/git.js";
import { isRepository } from "../git/outside-git.js";
import { isMadeUp, secretsInFile } from "./content.js";
import { searchFiles } from "./search.js";

/** Each line of a private key counts alone, so that line numbers stay right. */
const RANDOM_RUN = /[\w+/-]{16,}/g;

/** To hide a sample, such as a test's `user:password@host`, would only garble the code. */
const looksIssued = (text: string): boolean => text.length >= 12 && /[a-z]/i.test(text) && !isMadeUp(text);

function partsOf(finding: string): string[] {
  const password = /^[\w+:]+:\/\/[^\s/:@]*:([^\s/@]+)@/.exec(finding)?.[1];
  return password ? [password] : (finding.replaceAll(/\\[nr]/g, "\n").match(RANDOM_RUN) ?? []);
}

/** The keys, tokens and passwords in a repository's tracked files, but for the files in `revealed`. */
export async function committedSecrets(dir: string, revealed: string[] = []): Promise<string[]> {
  const open = new Set(revealed.map((name) => path.normalize(name)));
  const tracked = isRepository(dir) ? await gitPaths(dir, ["ls-files", "--cached"]) : [];
  const names = tracked.filter((name) => !open.has(path.normalize(name)));
  const found = [...(await searchFiles(dir, names, 0)).secrets.values()].flat().flatMap(partsOf);
  for (const name of names.filter((each) => /(^|\/|\w)\.env\b[^/]*$/.test(each) && isSecretPath(each))) {
    const file = path.join(dir, name);
    if (kindAt(file) === "file") found.push(...secretValues(parseEnv(await readFile(file, "utf8").catch(() => ""))));
  }
  return [...new Set(found.filter(looksIssued))];
}

/** Those in a file that holds git's output, which can show any old commit. */
export async function secretsInGitOutput(file: string): Promise<string[]> {
  const withoutDiffMarks = (text: string): string => text.replaceAll(/^[-+ ](?=-----[A-Z]|[^-])/gm, "");
  return (await secretsInFile(file, { prepare: withoutDiffMarks })).flatMap(partsOf).filter(looksIssued);
}
