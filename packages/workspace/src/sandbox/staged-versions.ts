// A hidden file looks like a device, and `git diff` gives up on a tracked one. On Linux its staged version is shown.
import { existsSync } from "node:fs";
import { chmod, mkdir, rename } from "node:fs/promises";
import path from "node:path";
import { isInside } from "@devflow/core/paths";
import { git, gitPaths } from "../git/git.js";
import { withLastMounts } from "./last-mounts.js";

async function mountsFor(dir: string, hidden: string[], store: string): Promise<string[]> {
  const entries = await gitPaths(dir, ["ls-files", "--stage", "--", ...hidden.map((file) => `:(literal)${file}`)]);
  const mounts: string[] = [];
  for (const entry of entries) {
    const [, mode = "", id = "", name = ""] = /^100(\d+) (\w+) 0\t(.*)$/s.exec(entry) ?? [];
    const [copy, file] = [path.join(store, `${id}-${mode}`), path.join(dir, name)];
    if (!name || !hidden.includes(file)) continue;
    if (!existsSync(copy)) {
      await mkdir(store, { recursive: true });
      // No filter runs, so nothing is decrypted: this is what `git show` would print.
      const gitDir = await git(dir, ["rev-parse", "--absolute-git-dir"]);
      const unpacked = path.join(store, await git(store, [`--git-dir=${gitDir}`, "unpack-file", id]));
      await chmod(unpacked, mode);
      await rename(unpacked, copy);
    }
    mounts.push("--ro-bind", copy, file);
  }
  return mounts;
}

/** Adds the mounts to the runtime's bubblewrap command. No command may be able to write to `store`. */
export async function withStagedVersions(
  wrapped: string,
  dir: string,
  secrets: string[],
  store: string,
): Promise<string> {
  const hidden = secrets.filter((file) => isInside(dir, file));
  if (process.platform !== "linux" || hidden.length === 0) return wrapped;
  // On any failure the files simply stay hidden.
  const mounts = await mountsFor(dir, hidden, store).catch(() => []);
  return withLastMounts(wrapped, mounts);
}
