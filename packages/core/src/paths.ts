import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import path from "node:path";
import { codeOf, inputError } from "./errors.js";

/** Whether `target` is `root` or lies below it. Compares names only, so resolve links first. */
export function isInside(root: string, target: string): boolean {
  const relative = path.relative(root, target);
  return relative !== ".." && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** Where a write to this absolute path would land: every link is followed, even if the end does not exist yet. */
export function resolveLinks(target: string): string {
  try {
    return realpathSync.native(target);
  } catch (error) {
    const parent = path.dirname(target);
    if (codeOf(error) !== "ENOENT" || parent === target) throw error;
    const realParent = resolveLinks(parent);
    const candidate = path.join(realParent, path.basename(target));
    const isLink = lstatSync(candidate, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? resolveLinks(path.resolve(realParent, readlinkSync(candidate))) : candidate;
  }
}

/** The real path of `target` (relative ones start at `root`). Throws `outside-root` if it leaves the root. */
export function confine(root: string, target: string): string {
  const real = resolveLinks(path.resolve(root, target));
  if (!isInside(resolveLinks(path.resolve(root)), real)) {
    throw inputError("outside-root", `${target} is outside ${root}.`);
  }
  return real;
}

/** `target` relative to `root` with forward slashes, as git and models write paths. */
export function relativePath(root: string, target: string): string {
  return path.relative(root, target).split(path.sep).join("/");
}

/** The words of a shell command that may name files. A rough cut, which follows neither quotes nor expansions. */
export function wordsOfCommand(command: string): string[] {
  return command.split(/[\s'"<>;|&]+/);
}
