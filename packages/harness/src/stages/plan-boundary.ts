import { isTestPath } from "@devflow/core/test-files";
import { type Plan, plannedFiles } from "@devflow/handoff";
import { KNOWLEDGE_DIR } from "../knowledge/notes.js";
import type { Config } from "../state/config.js";

const covers = (entry: string, file: string): boolean =>
  file === entry || file.startsWith(`${entry.replace(/\/$/, "")}/`);

/** Where a change and its plan part ways. Tests need no plan, and a plan that names no file sets no boundary. */
export function compareWithPlan(
  plan: Plan | undefined,
  changed: string[],
  config: Config,
): { outside: string[]; unchanged: string[] } {
  const planned = plannedFiles(plan?.tasks ?? []);
  const isExpected = (file: string): boolean =>
    [KNOWLEDGE_DIR, ...planned].some((entry) => covers(entry, file)) || isTestPath(file, config);
  return {
    outside: planned.length > 0 ? changed.filter((file) => !isExpected(file)) : [],
    unchanged: planned.filter((entry) => !changed.some((file) => covers(entry, file))),
  };
}
