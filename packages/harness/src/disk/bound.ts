import path from "node:path";
import { writeAtomic } from "@devflow/core/files";
import { clonesDir, devflowHome } from "@devflow/core/home";
import { isInside } from "@devflow/core/paths";
import { removeTree, sizeOnDisk } from "@devflow/workspace";
import { ageOf, findLeftovers, namesIn } from "./leftovers.js";

const DEFAULT_LIMIT_GB = 5;
const UNUSED_MS = 30 * 24 * 60 * 60 * 1000;
/** Measuring looks at every file. */
const BETWEEN_LOOKS_MS = 10 * 60 * 1000;

function limitBytes(): number {
  const gigabytes = Number.parseFloat(process.env.DEVFLOW_CACHE_GB ?? "");
  return (gigabytes >= 0 ? gigabytes : DEFAULT_LIMIT_GB) * 1e9;
}

/** Using a cache moves the times of its inner folders, not its own. */
function idleTime(file: string, depth = 2): number {
  const inner = depth > 0 ? namesIn(file) : [];
  return inner.reduce((least, name) => Math.min(least, idleTime(path.join(file, name), depth - 1)), ageOf(file));
}

/** Keeps what can be made again within its limit, the last used first. Chats and unfinished work are never touched. */
export async function boundStateFolder(): Promise<void> {
  const stamp = devflowHome("bounded");
  let room = limitBytes();
  try {
    if (room > 0 && ageOf(stamp) < BETWEEN_LOOKS_MS) return;
    await writeAtomic(stamp, "");
    const candidates = (await findLeftovers())
      .flatMap(({ paths, isPrecious }) => (isPrecious ? [] : paths))
      .filter((file) => isInside(devflowHome(), file) || isInside(clonesDir(), file))
      .map((file) => ({ file, idle: idleTime(file) }))
      .sort((a, b) => a.idle - b.idle);
    for (const { file, idle } of candidates) {
      const size = idle > UNUSED_MS ? Number.POSITIVE_INFINITY : await sizeOnDisk(file);
      if (size <= room) room -= size;
      else await removeTree(file);
    }
  } catch {
    // The work is done, and the next run tries again.
  }
}
