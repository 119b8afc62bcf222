import { existsSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { inputError, messageOf } from "@devflow/core/errors";
import { BUILT_IN_READERS } from "./readers/index.js";
import type { TranscriptReader } from "./readers/types.js";

const CANDIDATE = /\.(jsonl|ndjson|json|gz|zstd?)$|(^|[\\/])opencode[\w.-]*\.db$/i;
const NOT_SEARCHED = new Set(["node_modules", ".git"]);
/** A run numbers its journals, and the tenth follows the ninth. */
const NAME_ORDER = new Intl.Collator("en", { numeric: true });

/** The hosts' own transcript folders that exist on this machine. */
export function defaultLocations(readers: readonly TranscriptReader[] = []): string[] {
  const context = { home: homedir(), env: process.env };
  return [...readers, ...BUILT_IN_READERS].flatMap((reader) => reader.locations?.(context) ?? []).filter(existsSync);
}

/** Each file once, by its real path, mapped to whether the user named it rather than a folder above it. */
export async function findFiles(paths: string[]): Promise<Map<string, boolean>> {
  const files = new Map<string, boolean>();
  const folders = new Set<string>();

  const visit = async (target: string, named: boolean): Promise<void> => {
    const real = await realpath(target);
    const info = await stat(real);
    if (!info.isDirectory()) {
      if (named && !info.isFile()) throw new Error("it is neither a file nor a folder");
      if (named || (info.isFile() && CANDIDATE.test(target) && !files.has(real))) files.set(real, named);
    } else if (!folders.has(real)) {
      folders.add(real);
      const entries = await readdir(real, { withFileTypes: true });
      for (const entry of entries.sort((a, b) => NAME_ORDER.compare(a.name, b.name))) {
        if (entry.isFile() ? !CANDIDATE.test(entry.name) : NOT_SEARCHED.has(entry.name)) continue;
        const child = path.join(real, entry.name);
        if (entry.isFile()) files.set(child, files.get(child) ?? false);
        // A dead link or a closed folder among thousands must not end the search.
        else await visit(child, false).catch(() => {});
      }
    }
  };

  for (const target of paths) {
    await visit(target, true).catch((error: unknown) => {
      throw inputError("unreadable", `Cannot read ${target}: ${messageOf(error)}`, error);
    });
  }
  return files;
}
