// A file that comes back is new, with the default mode and owner. In the user's own folder, a private one must stay private.
import { chmodSync, chownSync, lstatSync, type Stats } from "node:fs";
import path from "node:path";
import { resolveLinks } from "@devflow/core/paths";
import { kindAt } from "../git/file-kind.js";

/** Of files that have been taken away for a while. */
const removed = new Map<string, Stats>();

/** Runs `rewrite`, and gives the files that it wrote the access that they had. It decides only whether they can be run. */
export async function keepingAccess(dir: string, names: string[], rewrite: () => Promise<unknown>): Promise<void> {
  const files = names.map((name) => path.join(resolveLinks(dir), name));
  for (const file of files) if (kindAt(file) === "file") removed.set(file, lstatSync(file));
  await rewrite();
  for (const file of files) {
    const before = removed.get(file);
    if (!before || kindAt(file) !== "file") continue;
    removed.delete(file);
    const now = lstatSync(file);
    const running = now.mode & 0o100 ? before.mode & 0o111 || (before.mode & 0o444) >> 2 : 0;
    if (process.geteuid?.() === 0) chownSync(file, before.uid, before.gid);
    chmodSync(file, (before.mode & 0o666) | running);
  }
}
