import path from "node:path";
import { changedPaths, contentIds, restorePaths, snapshot, textAt } from "../git/tree.js";
import type { Work } from "./left-off.js";
import { saveRecord, union } from "./record.js";
import { recordOf } from "./set-up-output.js";

const ASKS_FOR_IT = /format|lint|prettier|biome|fmt\b|whitespace|indent|generat|style/i;
const withoutLayout = (text: string): string => text.replaceAll(/[\s;,()'"]/g, "");

/**
 * Undoes what a model got by running the project's formatter: files that are exactly as the checks rewrite the untouched
 * tree, and differ only in layout. Any other rewrite, such as a regenerated file, is work.
 */
export async function undoFormatting(dir: string, { since, requirement, baseline }: Work): Promise<void> {
  if (!baseline?.rewritten.length || ASKS_FOR_IT.test(requirement)) return;
  const tree = await snapshot(dir);
  const [changed, ids] = await Promise.all([changedPaths(dir, since, tree), contentIds(dir, tree, baseline.rewritten)]);
  const formatted: string[] = [];
  for (const file of changed) {
    if (!ids[file] || ids[file] !== baseline.rewrittenTo[file] || requirement.includes(path.basename(file))) continue;
    const [before, after] = await Promise.all([textAt(dir, since, file), textAt(dir, tree, file)]);
    if (before && withoutLayout(before) === withoutLayout(after)) formatted.push(file);
  }
  const record = await recordOf(dir);
  // With nothing else changed, the rewrite is the work that was asked for.
  if (formatted.length === 0 || (await changedPaths(dir, record.tree, tree)).length === formatted.length) return;
  await restorePaths(dir, since, formatted);
  await saveRecord(dir, { ...record, unformatted: union(record.unformatted, formatted) });
}
