import { execFile } from "node:child_process";
import { realpathSync, statSync } from "node:fs";
import path from "node:path";

const MAX_OUTPUT_BYTES = 100_000_000;

/** The files that git tracks although an ignore rule matches them. They are part of the project all the same. */
export async function trackedButIgnored(root: string): Promise<string[]> {
  // A repository's own settings can name a program to run as its file monitor.
  const git = ["-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
  const options = { cwd: root, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
  const output = await new Promise<string>((resolve) => {
    // Without git, or outside a repository, nothing is tracked.
    execFile("git", [...git, "--recurse-submodules"], options, (error, stdout) => resolve(error ? "" : stdout));
  });
  return [...new Set(output.split("\0").slice(0, -1))];
}

/** ripgrep follows a link that it is given by name, so such a file must be neither a link nor under one. */
export function isPlainFile(root: string, file: string): boolean {
  const full = path.join(root, file);
  try {
    return realpathSync.native(full) === full && statSync(full).isFile();
  } catch {
    return false;
  }
}
