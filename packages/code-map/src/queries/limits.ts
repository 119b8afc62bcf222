import { hasTestName } from "@devflow/core/test-files";

/** Parsing more files than this for one answer would take minutes, and no answer has room to show them. */
export const MAX_TRACED_FILES = 1000;

/** The files worth tracing when there are too many: those nearest to `near`, with up to half the room kept for tests. */
export function filesToTrace(files: string[], near = ""): string[] {
  if (files.length <= MAX_TRACED_FILES) return files;
  const shared = (file: string): number => {
    let length = 0;
    while (length < near.length && file[length] === near[length]) length++;
    return length;
  };
  const nearestFirst = files
    .map((file) => ({ file, shared: shared(file) }))
    .sort((a, b) => b.shared - a.shared)
    .map(({ file }) => file);
  const chosen = new Set(nearestFirst.filter(hasTestName).slice(0, MAX_TRACED_FILES / 2));
  for (const file of nearestFirst) if (chosen.size < MAX_TRACED_FILES) chosen.add(file);
  return [...chosen].sort();
}
