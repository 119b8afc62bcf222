import { messageOf } from "@devflow/core/errors";
import { searchFilter } from "../filters/search.js";
import { applyFilters } from "./apply-filters.js";
import type { FoldJob } from "./decide.js";
import { excerptOf } from "./excerpt.js";
import type { FoldOptions } from "./options.js";
import { planSavedOutput } from "./saved-output.js";

/** Half for the matches as they were printed, half for the files that the cut would otherwise hide. */
async function cutSearch({ raw, expect }: FoldJob, maxTokens: number): Promise<string> {
  const half = maxTokens / 2;
  const files = await applyFilters(raw, { shape: "matches", filters: [searchFilter], expect: [], maxTokens: half });
  return (await excerptOf(raw, half, expect)).text(true) + (files.status === "folded" ? files.text : "");
}

/** Native output as it is if it fits. Otherwise it is saved, and an excerpt says where. */
export async function withinBudget(
  job: FoldJob,
  { maxTokens, stateDir, artifacts, redact }: FoldOptions & { stateDir: string; maxTokens: number },
): Promise<string> {
  const excerpt = await excerptOf(job.raw, maxTokens, job.expect);
  if (!excerpt.isCut) return excerpt.text(true);
  const text = job.verdict.shape === "matches" ? await cutSearch(job, maxTokens) : excerpt.text(true);
  const saved = planSavedOutput(stateDir, artifacts);
  // The command has run, so a full disk must not cost the caller its exit code and what can be shown.
  const note = await saved.save(job.raw).then(
    () => `full output: ${saved.address}`,
    (error: unknown) => `the full output could not be saved: ${messageOf(error)}`,
  );
  return `${redact?.(text) ?? text}[cut; ${note}]\n`;
}
