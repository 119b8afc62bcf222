// Git's content filters, such as LFS and git-crypt. A clone has none of the settings that define them.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { writeAtomic } from "@devflow/core/files";
import { quote } from "shlex";
import { git, gitBytes, gitFile, gitPaths, tryGit } from "./git.js";

export type Setting = [name: string, value: string];
type Driver = Partial<Record<"clean" | "smudge" | "process" | "required", string>>;

export const LFS = "lfs";
const CONVERSION_SETTINGS = "^core\\.(autocrlf|eol|attributesfile|excludesfile)$";
const CIPHER_NAME = /crypt|cipher|secret|sops|vault|^age$/i;
const REPOSITORY_VARIABLES = "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_OBJECT_DIRECTORY GIT_CONFIG_PARAMETERS";

export async function settingsLike(dir: string, pattern: string): Promise<Setting[]> {
  const rows = (await tryGit(dir, ["config", "-z", "--get-regexp", pattern]))?.split("\0") ?? [];
  return rows.filter(Boolean).map((row) => {
    const [name = "", ...lines] = row.split("\n");
    return [name, lines.length > 0 ? lines.join("\n") : "true"];
  });
}

async function driversOf(dir: string): Promise<Map<string, Driver>> {
  const drivers = new Map<string, Driver>();
  for (const [setting, value] of await settingsLike(dir, "^filter\\..+\\.(clean|smudge|process|required)$")) {
    const [, name = "", key = ""] = /^filter\.(.+)\.(\w+)$/.exec(setting) ?? [];
    drivers.set(name, { ...drivers.get(name), [key]: value });
  }
  return drivers;
}

/** Whether git stores something else than the file, and gets the file back from it. */
const isTwoWay = ({ clean, smudge, process }: Driver): boolean =>
  Boolean(process || (clean && smudge && !/(^|; )cat$/.test(smudge)));

/** The checkout's filters, as settings that work in any other folder. */
export async function portableFilters(checkout: string): Promise<Setting[]> {
  return [...(await driversOf(checkout))].flatMap(([name, driver]) => {
    const portable = (key: string, command: string): string => {
      // LFS finds its store from the folder that it runs in. A run needs content, even if the user skips downloads.
      if (name === LFS) return command.replace(" --skip", "");
      // Any other runs in the checkout: its keys and scripts are there, and a model cannot change them.
      const folder = key === "process" ? quote(checkout) : quote(checkout).replaceAll("%", "%%");
      return `cd ${folder} || exit 1; unset ${REPOSITORY_VARIABLES}; ${command}`;
    };
    // Git would otherwise store clear text when a cipher fails.
    const settings = Object.entries({ ...driver, ...(isTwoWay(driver) && { required: "true" }) });
    return settings.map(
      ([key, value]): Setting => [`filter.${name}.${key}`, key === "required" || !value ? value : portable(key, value)],
    );
  });
}

async function carryFilters(checkout: string, dir: string): Promise<void> {
  const filters = await portableFilters(checkout);
  if (filters.length === 0) return;
  for (const setting of [...filters, ["devflow.checkout", checkout]]) await git(dir, ["config", "--", ...setting]);
}

/** Makes a clone convert and ignore files as the checkout does. Call it before any file is checked out. */
export async function carryConversions(checkout: string, dir: string): Promise<void> {
  await carryFilters(checkout, dir);
  for (const setting of await settingsLike(checkout, CONVERSION_SETTINGS)) await git(dir, ["config", "--", ...setting]);
  for (const name of ["info/attributes", "info/exclude"]) {
    const file = await gitFile(checkout, name);
    if (existsSync(file)) await writeAtomic(path.join(dir, ".git", name), await readFile(file));
  }
}

/** Points a clone's filters at the checkout again, if the user has moved it. */
export async function followCheckout(checkout: string, dir: string): Promise<void> {
  const known = await tryGit(dir, ["config", "--local", "devflow.checkout"]);
  if (known && known !== checkout) await carryFilters(checkout, dir);
}

/** The filter of each file that has one, in the index that `env` names. */
export async function filteredFiles(dir: string, env: Record<string, string>): Promise<Map<string, string>> {
  const files = await git(dir, ["ls-files", "-z"], env);
  const fields = (await git(dir, ["check-attr", "--cached", "-z", "--stdin", "filter"], env, files)).split("\0");
  const filters = new Map<string, string>();
  for (let at = 0; at + 2 < fields.length; at += 3) {
    const [file = "", , filter = ""] = fields.slice(at, at + 3);
    if (!["unspecified", "unset", "set"].includes(filter)) filters.set(file, filter);
  }
  return filters;
}

/** Tells whether a filter encrypts. `locked` is a cipher that this repository has no key for. */
export async function cipherStates(dir: string): Promise<(filter?: string) => "unlocked" | "locked" | undefined> {
  const drivers = await driversOf(dir);
  return (filter = LFS) => {
    const driver = drivers.get(filter);
    if (filter === LFS) return undefined;
    if (driver?.clean || driver?.process) return isTwoWay(driver) || CIPHER_NAME.test(filter) ? "unlocked" : undefined;
    return CIPHER_NAME.test(filter) ? "locked" : undefined;
  };
}

/** The content of the object `id`, if `name` is a file that git stores encrypted and this repository has the key. */
export async function decrypted(dir: string, name: string, id: string): Promise<Buffer | undefined> {
  const filter = (await gitPaths(dir, ["check-attr", "filter", "--", name])).at(-1);
  const isUnlocked = (await cipherStates(dir))(filter) === "unlocked";
  return isUnlocked ? gitBytes(dir, ["cat-file", "--filters", `--path=${name}`, id]) : undefined;
}
