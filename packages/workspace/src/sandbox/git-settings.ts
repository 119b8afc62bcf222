// Git gives up on settings that it cannot read. So commands get a copy of them without the logins.
import { createHash } from "node:crypto";
import path from "node:path";
import { writeAtomic } from "@devflow/core/files";
import { settingsWithLogins } from "../secret-files/git-logins.js";

/** The files among `secrets` that git needs in `dir`, and bubblewrap's mounts of their copies in `store`. */
export async function cleanedGitSettings(
  dir: string,
  secrets: string[],
  store: string,
): Promise<{ files: string[]; mounts: string[] }> {
  const inner = secrets.flatMap((file) => /^(?!\.\.\/).+\/\.git(?=\/)/.exec(path.relative(dir, file)) ?? []);
  const needed = (await settingsWithLogins(dir, inner)).filter(({ file }) => secrets.includes(file));
  const mounts = needed.map(async ({ file, cleaned }) => {
    const copy = path.join(store, createHash("sha256").update(`${file}\0${cleaned}`).digest("hex"));
    await writeAtomic(copy, cleaned);
    return ["--ro-bind", copy, file];
  });
  return { files: needed.map(({ file }) => file), mounts: (await Promise.all(mounts)).flat() };
}
