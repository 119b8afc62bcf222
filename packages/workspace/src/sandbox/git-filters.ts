// Lets git's filters work where `.git` is read-only and git-crypt's key is hidden.
import { existsSync } from "node:fs";
import { mkdir, rm, symlink } from "node:fs/promises";
import path from "node:path";
import { writeAtomic } from "@devflow/core/files";
import { isInside } from "@devflow/core/paths";
import { quote } from "shlex";
import { filteredFiles, type Setting, settingsLike } from "../git/filters.js";
import { git, gitBytes, gitPaths } from "../git/git.js";
import { storeOf } from "../git/lfs.js";

interface SandboxFilters {
  variables: Record<string, string>;
  /** Call it before each command, with the paths that the command may not read. */
  prepare(hidden: string[]): Promise<void>;
  /** Removes the clear copies. */
  forget(): Promise<void>;
}

const SHOW_TEXT = `show() { if head -c 9 "$1" | grep -qa GITCRYPT; then echo "[encrypted: $(cksum <"$1")]"; else cat "$1"; fi; }; show`;

/** A filter that looks its input up in `store` by its id, and passes on what it does not find. */
const lookUpIn = (store: string): string =>
  `t=$(mktemp) && cat >"$t" && { cat ${quote(store).replaceAll("%", "%%")}/"$(git hash-object --no-filters "$t")" 2>/dev/null || cat "$t"; } && rm "$t"`;

/** Stores both forms of the staged and the committed version of each encrypted file. `done` holds their ids. */
async function decryptInto(store: string, dir: string, hidden: string[], done: Set<string>): Promise<void> {
  const [filters, staged, committed] = await Promise.all([
    filteredFiles(dir, {}),
    gitPaths(dir, ["ls-files", "--stage"]),
    gitPaths(dir, ["ls-tree", "-r", "HEAD"]).catch(() => []),
  ]);
  const decrypt = async (id: string, name: string): Promise<void> => {
    const clear = path.join(store, "smudge", id);
    await writeAtomic(clear, await gitBytes(dir, ["cat-file", "--filters", `--path=${name}`, id]));
    const clearId = await git(dir, ["hash-object", "--no-filters", clear]);
    await writeAtomic(path.join(store, "clean", clearId), await gitBytes(dir, ["cat-file", "blob", id]));
  };
  for (const row of [...staged, ...committed]) {
    const [, id = "", name = ""] = /^100\d+ (?:blob )?(\w+)[^\t]*\t(.*)$/s.exec(row) ?? [];
    if (done.has(id) || !filters.get(name)?.startsWith("git-crypt")) continue;
    if (hidden.some((file) => isInside(file, path.join(dir, name)))) continue;
    done.add(id);
    // Git then says that this version is encrypted.
    await decrypt(id, name).catch(() => {});
  }
}

/** LFS must write to its store, so it gets an empty one. It takes what it lacks from beside git's alternate objects. */
async function lendLfsObjects(objects: string, folder: string): Promise<Record<string, string>> {
  await rm(folder, { recursive: true, force: true });
  for (const name of ["objects", "lfs"]) await mkdir(path.join(folder, name), { recursive: true });
  await symlink(objects, path.join(folder, "lfs", "objects"));
  return { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(path.join(folder, "objects")) };
}

/** Commands can read `scratchDir`, and write only to `tmp`. */
export async function sandboxFilters(dir: string, scratchDir: string, tmp: string): Promise<SandboxFilters> {
  const store = path.join(scratchDir, "decrypted");
  const done = new Set<string>();
  // A file may have been hidden since the chat was last open.
  const forget = (): Promise<void> => rm(store, { recursive: true, force: true });
  await forget();
  const [lfsObjects, crypts] = await Promise.all([
    storeOf(dir).catch(() => undefined),
    settingsLike(dir, "^filter\\.git-crypt.*\\.clean$"),
  ]);
  const usesLfs = lfsObjects !== undefined && existsSync(path.dirname(lfsObjects));
  const settings = crypts.flatMap(([setting]): Setting[] => {
    const name = setting.slice("filter.".length, -".clean".length);
    const ways = ["clean", "smudge"].map((way): Setting => [`filter.${name}.${way}`, lookUpIn(path.join(store, way))]);
    return [...ways, [`diff.${name}.textconv`, SHOW_TEXT]];
  });
  if (usesLfs) settings.push(["lfs.storage", path.join(tmp, "lfs")]);
  const numbered = settings.flatMap(([name, value], at) => [
    [`GIT_CONFIG_KEY_${at}`, name],
    [`GIT_CONFIG_VALUE_${at}`, value],
  ]);
  return {
    variables: {
      ...(settings.length > 0 && { GIT_CONFIG_COUNT: String(settings.length), ...Object.fromEntries(numbered) }),
      ...(usesLfs && (await lendLfsObjects(lfsObjects, path.join(scratchDir, "lent")))),
    },
    prepare: async (hidden) => (crypts.length > 0 ? decryptInto(store, dir, hidden, done) : undefined),
    forget,
  };
}
