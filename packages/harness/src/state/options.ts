import { mkdir } from "node:fs/promises";
import path from "node:path";
import { inputError } from "@devflow/core/errors";
import { readTextIfPresent, writeAtomic } from "@devflow/core/files";
import { checkVersion } from "@devflow/core/version";
import type { RunOptions } from "./types.js";

const OPTIONS_VERSION = 1;

// They are kept outside the repository, so that no checkout can bring along a run that has the sandbox off.
const fileIn = (work: string): string => path.join(work, "options.json");

export const providerOf = (model: string | undefined): string | undefined => model?.split("/")[0];

/** The options that a run or chat last had, with those given now on top. */
export async function recallOptions(work: string, flags: RunOptions, configuredModel?: string): Promise<RunOptions> {
  const { version, ...stored } = JSON.parse((await readTextIfPresent(fileIn(work))) ?? "{}");
  checkVersion(fileIn(work), version, OPTIONS_VERSION);
  const { model, ladder, baseUrl, executor, yes, sandbox, maxTokens, maxCost, tier, maxWait, levers } = flags;
  const given = Object.entries({
    model,
    ladder,
    baseUrl,
    executor,
    yes,
    sandbox,
    maxTokens,
    maxCost,
    tier,
    maxWait,
    levers,
    batch: flags.batch,
  });
  // The address was given for one provider, and another's key or login must not follow it there.
  const before = providerOf(stored.ladder?.[0] ?? stored.model ?? configuredModel);
  const isOtherProvider = (ladder ?? (model ? [model] : [])).some((name) => providerOf(name) !== before);
  if (model && ladder) throw inputError("two-models", "Give a model or a ladder, not both.");
  if (model || ladder) for (const key of ["model", "ladder"]) delete stored[key];
  if (isOtherProvider || (executor !== undefined && executor !== (stored.executor ?? "api"))) delete stored.baseUrl;
  return { ...stored, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
}

export async function rememberOptions(work: string, options: RunOptions): Promise<void> {
  await mkdir(work, { recursive: true, mode: 0o700 });
  await writeAtomic(fileIn(work), JSON.stringify({ version: OPTIONS_VERSION, ...options }));
}
