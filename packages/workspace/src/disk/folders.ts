// Measures and removes the folders that DevFlow keeps.
import { createHash } from "node:crypto";
import { lstatSync, type Stats } from "node:fs";
import { chmod, readdir, rm } from "node:fs/promises";
import path from "node:path";
import { resolveLinks } from "@devflow/core/paths";

/** Names a checkout's folders in the state folder. */
export const projectKey = (checkout: string): string =>
  createHash("sha256").update(resolveLinks(checkout)).digest("hex").slice(0, 16);

async function walk(file: string, visit: (info: Stats, file: string) => unknown): Promise<void> {
  const info = lstatSync(file, { throwIfNoEntry: false });
  if (!info) return;
  await visit(info, file);
  if (info.isDirectory())
    for (const name of await readdir(file).catch(() => [])) await walk(path.join(file, name), visit);
}

/** The bytes that removing these would free: a file that is also linked from elsewhere does not count. */
export async function sizeOnDisk(...files: string[]): Promise<number> {
  const links = new Map<number, number>();
  let bytes = 0;
  const add = (info: Stats): void => {
    if (!info.isDirectory() && info.nlink > 1) {
      links.set(info.ino, (links.get(info.ino) ?? 0) + 1);
      if (links.get(info.ino) !== info.nlink) return;
    }
    bytes += process.platform === "win32" ? info.size : info.blocks * 512;
  };
  for (const file of files) await walk(file, add).catch(() => {});
  return bytes;
}

/** Also removes read-only folders, such as those of Go's module cache. */
export async function removeTree(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 2 });
  await remove().catch(async () => {
    await walk(folder, (info, file) => info.isDirectory() && chmod(file, 0o700).catch(() => {}));
    await remove();
  });
}
