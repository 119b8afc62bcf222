// Git cannot work without a repository's settings, and they can hold the logins to its remotes.
import { existsSync } from "node:fs";
import path from "node:path";
import { entriesIn, textOf } from "../disk/files.js";
import { keysIn, REDACTED } from "../environment/secrets.js";
import { gitFile } from "../git/git.js";
import { withoutStandIn } from "../git/stand-in.js";

interface SettingsFile {
  file: string;
  logins: string[];
  /** Its text without them. */
  cleaned: string;
}

const LOGINS = [
  /(?<=:\/\/[^\s/:@]*:)[^\s/"]+(?=@)/g,
  // A token in the place of the user's name.
  /(?<=https?:\/\/)(?=[^\s/:@]*\d)[^\s/:@"]{20,}(?=[:@])/g,
  /(?<=^\s*extraheader\s*=\s*"?[\w-]+:\s*(?:(?:basic|bearer|token)\s+)?)(?!(?:basic|bearer|token)\s)[^\s"]+/gim,
  /(?<=(?:token|password|pass|secret|api-?key)\s*=\s*\\?["']?)[^\s"';\\$`][^\s"';\\]*/gi,
];
/** A shorter one, such as `x`, would blot out ordinary text. It is only taken out of the file. */
const SHORTEST = 6;

/** A git folder's settings, and those of its worktrees and submodules. */
function settingsIn(folder: string): string[] {
  const isRepository = existsSync(path.join(folder, "HEAD"));
  const below = entriesIn(folder).filter(
    (entry) => entry.isDirectory() && (!isRepository || ["modules", "worktrees"].includes(entry.name)),
  );
  return [
    ...(isRepository ? ["config", "config.worktree"].map((name) => path.join(folder, name)) : []),
    ...below.flatMap(({ name }) => settingsIn(path.join(folder, name))),
  ];
}

function includedBy(file: string): string[] {
  const names = Array.from(textOf(file).matchAll(/^\s*path\s*=\s*"?([^"\r\n]+)/gim), ([, name = ""]) => name.trim());
  return names.map((name) => path.resolve(path.dirname(file), name));
}

/** The settings files that hold a login, of the repository in `dir` and of `inner`, the `.git` of those inside it. */
export async function settingsWithLogins(dir: string, inner: string[] = []): Promise<SettingsFile[]> {
  const own = await withoutStandIn(() => gitFile(dir, "config")).catch(() => undefined);
  const folders = [...(own ? [path.dirname(own)] : []), ...inner.map((name) => path.join(dir, name))];
  const files = folders.flatMap(settingsIn).flatMap((file) => [file, ...includedBy(file)]);
  return [...new Set(files)].flatMap((file) => {
    const text = textOf(file);
    const found = [...keysIn(text), ...LOGINS.flatMap((pattern) => text.match(pattern) ?? [])];
    const withoutKeys = keysIn(text).reduce((rest, key) => rest.replaceAll(key, REDACTED), text);
    const cleaned = LOGINS.reduce((rest, pattern) => rest.replaceAll(pattern, REDACTED), withoutKeys);
    const logins = found.filter((login) => login.length >= SHORTEST && !/^(true|false|x-oauth-basic)$/.test(login));
    return found.length > 0 ? { file, logins, cleaned } : [];
  });
}
