// A read-only `node_modules` must still take the caches that bundlers, test runners and generators keep in it.
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync } from "node:fs";
import path from "node:path";
import { isInside } from "@devflow/core/paths";
import { attempt } from "../disk/files.js";
import { isPackageCache } from "../git/outside-git.js";

const USUAL_CACHES = [".cache", ".vite", ".vite-temp", ".vitest", ".tmp", ".prisma", ".astro", ".nitro"];

interface Openings {
  denyWrite: string[];
  /** For bubblewrap, on top of `denyWrite`. */
  mounts: string[];
  close(): void;
}

interface PackageCaches {
  /** For one command. Nothing is opened that overlaps a path in `guarded`. */
  open(readOnly: string[], command: string, guarded: string[]): Openings;
  /** Removes the folders that were made only to be mounted, and stayed empty. */
  close(): void;
}

export function packageCaches(): PackageCaches {
  const made = new Set<string>();
  const running = new Set<string[]>();

  function cachesIn(folder: string, command: string): string[] {
    // uv locks a virtual environment before it runs anything in it.
    if (path.basename(folder) !== "node_modules")
      return [path.join(folder, ".lock")].filter((lock) => attempt(() => lstatSync(lock).isFile()));
    const manifest = attempt(() => readFileSync(path.join(folder, "..", "package.json"), "utf8"));
    const named = `${command} ${manifest}`.match(/(?<=node_modules\/)\.[\w-]+(?![\w.-])/g) ?? [];
    const names = new Set([...USUAL_CACHES, ...named, ...(attempt(() => readdirSync(folder)) ?? [])]);
    const caches = [...names].map((name) => path.join(folder, name)).filter(isPackageCache);
    for (const cache of caches) if (attempt(() => mkdirSync(cache) ?? true)) made.add(cache);
    return caches.filter((cache) => attempt(() => lstatSync(cache).isDirectory()));
  }

  return {
    open(readOnly, command, guarded): Openings {
      // A command that can still write there could put a link in a cache's place, and have its target mounted.
      const isSteady = (folder: string): boolean => [...running].every((other) => other.includes(folder));
      const isFree = (cache: string): boolean =>
        !guarded.some((each) => isInside(each, cache) || isInside(cache, each));
      const caches = new Map(readOnly.filter(isSteady).map((each) => [each, cachesIn(each, command).filter(isFree)]));
      running.add(readOnly);
      const close = (): void => void running.delete(readOnly);
      const mounts = [...caches.values()].flat().flatMap((cache) => ["--bind", cache, cache]);
      if (process.platform === "linux") return { denyWrite: readOnly, mounts, close };
      // There a refusal has no exceptions, and costs no mount.
      const denyWrite = readOnly.flatMap((folder) => {
        const open = caches.get(folder) ?? [];
        if (open.length === 0) return folder;
        return readdirSync(folder, { withFileTypes: true })
          .flatMap((entry) => (entry.isSymbolicLink() ? [] : path.join(folder, entry.name)))
          .filter((entry) => !open.includes(entry));
      });
      return { denyWrite, mounts: [], close };
    },
    close(): void {
      for (const cache of made) attempt(() => rmdirSync(cache));
    },
  };
}
