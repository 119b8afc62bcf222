// Java and many scripts write to /tmp whatever TMPDIR says. On Linux, a private folder is mounted there.
import { lstat, mkdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import { join } from "shlex";

const ROOT_MOUNT = " --ro-bind / / ";

/** The folders directly in /tmp that these paths, or lists of paths, lead into. */
async function foldersInUse(paths: string[]): Promise<string[]> {
  const names = new Set(
    paths.flatMap((text) => [...text.matchAll(/(?<![\w./-])\/tmp\/[^/:]+/g)].map(([name]) => name)),
  );
  const found = await Promise.all([...names].map((name) => stat(name).catch(() => undefined)));
  return [...names].filter((name, at) => found[at]?.isDirectory() && !/\/\.\.?$/.test(name));
}

/**
 * Adds the mounts to the runtime's bubblewrap command. They come first, so its rules still apply on top. What `needed`
 * names in the machine's /tmp stays in view, and the rest is gone.
 */
export async function withPrivateTmp(wrapped: string, tmp: string, needed: string[]): Promise<string> {
  if (process.platform !== "linux") return wrapped;
  const folders = await foldersInUse(needed);
  for (const folder of folders) {
    // A link left here by a command would move the mount away from the rules that hide parts of it.
    const mountPoint = path.join(tmp, path.basename(folder));
    if (!(await lstat(mountPoint).catch(() => undefined))?.isDirectory())
      await rm(mountPoint, { force: true }).catch(() => undefined);
    await mkdir(mountPoint, { recursive: true });
  }
  const mounts = ["--bind", tmp, "/tmp", ...folders.flatMap((folder) => ["--ro-bind", folder, folder])];
  return wrapped.replace(ROOT_MOUNT, () => `${ROOT_MOUNT}${join(mounts)} `);
}
