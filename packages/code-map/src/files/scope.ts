import path from "node:path";
import { type DevflowError, inputError } from "@devflow/core/errors";
import picomatch from "picomatch";
import { stemOf } from "../languages/syntax.js";
import { listFiles } from "./ripgrep.js";
import type { Snapshot } from "./snapshot.js";

const SUGGESTIONS = 5;

/** The part of the project that a file, folder or glob names. */
export interface Scope {
  /** Where to start the walk. */
  within: string;
  includes(file: string): boolean;
}

export const isGlob = (pattern: string): boolean => picomatch.scan(pattern).isGlob;

export async function scopeOf(snapshot: Snapshot, target = "."): Promise<Scope> {
  const kind = snapshot.kindOf(target);
  if (kind) {
    const within = snapshot.locate(target) || ".";
    // ripgrep would wait on a pipe for ever.
    if (kind === "other") throw inputError("not-a-file", `${target} is not a regular file.`);
    return { within, includes: (file) => within === "." || `${file}/`.startsWith(`${within}/`) };
  }
  const { base, glob, isGlob, negated } = picomatch.scan(target);
  if (!isGlob) throw await missingPath(snapshot, target);
  if (base && snapshot.kindOf(base) !== "folder") throw await missingPath(snapshot, base);
  const folder = base && snapshot.locate(base);
  const pattern = target.includes("/") ? glob : `**/${glob}`;
  const matches = picomatch([pattern, `${pattern}/**`].slice(0, /[^*]$/.test(pattern) ? 2 : 1), { dot: true });
  const inside = (file: string): boolean =>
    folder ? file.startsWith(`${folder}/`) && matches(file.slice(folder.length + 1)) : matches(file);
  return { within: (!negated && folder) || ".", includes: (file) => inside(file) !== negated };
}

export async function filesIn(snapshot: Snapshot, { within, includes }: Scope): Promise<string[]> {
  return (await listFiles(snapshot.scan(within))).filter((file) => includes(file) && snapshot.allows(file));
}

/** The error for a path that does not exist, with the files that may have been meant. */
export async function missingPath(snapshot: Snapshot, target: string): Promise<DevflowError> {
  snapshot.locate(target);
  const wanted = target.replaceAll("\\", "/").toLowerCase().split("/").reverse();
  const stem = stemOf(wanted[0] ?? "");
  const shared = (file: string): number =>
    file
      .toLowerCase()
      .split("/")
      .filter((part) => wanted.includes(part)).length;
  const similar = (await snapshot.allFiles())
    .filter((file) => stemOf(path.posix.basename(file).toLowerCase()) === stem && snapshot.allows(file))
    .sort((a, b) => shared(b) - shared(a))
    .slice(0, SUGGESTIONS);
  const advice = similar.length > 0 ? ` Did you mean ${similar.join(", ")}?` : "";
  return inputError("no-such-path", `${target} does not exist.${advice}`);
}
