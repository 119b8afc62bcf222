import path from "node:path";
import { readTextIfPresent, writeAtomic } from "@devflow/core/files";
import { checkVersion } from "@devflow/core/version";
import type { RunOptions } from "./types.js";

const OPTIONS_VERSION = 1;

// They are kept outside the repository, so that no checkout can bring along a run that has the sandbox off.
const fileIn = (work: string): string => path.join(work, "options.json");

/** The options that a run or chat last had, with those given now on top. */
export async function recallOptions(work: string, flags: RunOptions): Promise<RunOptions> {
  const { version, ...stored } = JSON.parse((await readTextIfPresent(fileIn(work))) ?? "{}");
  checkVersion(fileIn(work), version, OPTIONS_VERSION);
  const { model, baseUrl, executor, yes, sandbox, maxTokens, maxCost, levers } = flags;
  const given = Object.entries({ model, baseUrl, executor, yes, sandbox, maxTokens, maxCost, levers });
  return { ...stored, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
}

export function rememberOptions(work: string, options: RunOptions): Promise<void> {
  return writeAtomic(fileIn(work), JSON.stringify({ version: OPTIONS_VERSION, ...options }));
}
