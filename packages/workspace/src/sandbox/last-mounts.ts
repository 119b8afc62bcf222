import { join } from "shlex";

const AFTER_FILE_MOUNTS = " --dev /dev ";

/** Adds mounts to the runtime's bubblewrap command, on top of its own. */
export function withLastMounts(wrapped: string, mounts: string[]): string {
  return mounts.length > 0 ? wrapped.replace(AFTER_FILE_MOUNTS, () => ` ${join(mounts)}${AFTER_FILE_MOUNTS}`) : wrapped;
}
