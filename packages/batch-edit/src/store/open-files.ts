// A program that keeps a file open, as a logger does, would go on writing to the old copy if the file were replaced.
import { lstatSync, readdirSync, readlinkSync } from "node:fs";
import { codeOf } from "@devflow/core/errors";

/** Nothing keeps these open to write, and asking about them would slow every ordinary edit. */
const SOURCE_CODE = /\.([cm]?[jt]sx?|py|go|rs|java|kt|rb|php|swift|cs|[ch](pp)?|cc|s?css|vue|svelte)$/;
/** The process has ended or is someone else's, or its file cannot be named. */
const OUT_OF_SIGHT = ["ENOENT", "ESRCH", "EACCES", "EPERM", "EINVAL", "ENAMETOOLONG"];

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (OUT_OF_SIGHT.includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

/** Those of `files`, given by real path, that another process has open for writing. Only Linux tells. */
export function openForWriting(files: string[]): Set<string> {
  const asked = new Set(files.filter((file) => !SOURCE_CODE.test(file)));
  const open = new Set<string>();
  if (process.platform !== "linux" || asked.size === 0) return open;
  for (const pid of attempt(() => readdirSync("/proc")) ?? []) {
    if (!/^\d+$/.test(pid) || Number(pid) === process.pid) continue;
    for (const descriptor of attempt(() => readdirSync(`/proc/${pid}/fd`)) ?? []) {
      const link = `/proc/${pid}/fd/${descriptor}`;
      const file = attempt(() => readlinkSync(link));
      if (file && asked.has(file) && attempt(() => lstatSync(link).mode & 0o200)) open.add(file);
    }
  }
  return open;
}
