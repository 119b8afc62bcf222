// DevFlow's tools start a relative path where the host started, and the host's own tools where its shell stands now.
import { existsSync } from "node:fs";
import path from "node:path";
import { resolveLinks } from "@devflow/core/paths";
import type { Decision, EventContext } from "../types.js";

/** What follows the path in `path:1-9,20-30` or `path#symbol`. */
const WITHIN_FILE = /(#.*|(^|:)[\d\s,-]+)$/;

/** Denies a call with a path that fits the shell's folder at least as well. `places` are read, and `files` written. */
export function refuseUnclearPaths(
  { dir, cwd = dir }: EventContext,
  places: string[],
  files: string[] = [],
): Decision | undefined {
  if (resolveLinks(cwd) === resolveLinks(dir)) return undefined;
  const read = places.map((place) => place.replace(WITHIN_FILE, "")).filter((file) => existsSync(path.join(cwd, file)));
  const unclear = [...new Set([...read, ...files])].filter(
    (file) => file && !path.isAbsolute(file) && missingParts(cwd, file) <= missingParts(dir, file),
  );
  if (unclear.length === 0) return undefined;
  const text = `Nothing was done. ${unclear.join(", ")} could start at ${dir} or at your shell's ${cwd}. Give absolute paths.`;
  return { kind: "deny", text };
}

/** How many folders and files it would take to create this one. */
function missingParts(base: string, file: string): number {
  const parent = path.dirname(file);
  return parent === file || existsSync(path.join(base, file)) ? 0 : 1 + missingParts(base, parent);
}
