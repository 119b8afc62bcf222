import { inputError } from "@devflow/core/errors";
import { findFiles } from "../transcripts/find.js";
import { BUILT_IN_READERS } from "../transcripts/readers/index.js";
import type { FileJob, FileResult } from "./file-result.js";
import { type AnalyzeOptions, isWithin, type Period } from "./options.js";
import { readAll } from "./pool.js";
import { type Analysis, addUp } from "./totals.js";

/**
 * Totals, findings and replayed savings for transcript files and folders. Each file is first read by itself, so that
 * files can be read side by side and their results kept. One that counts only in part is then read again.
 */
export async function analyze(paths: string[], options: AnalyzeOptions = {}): Promise<Analysis> {
  const files = await findFiles(paths);
  const first = await readAll(
    [...files.keys()].map((file) => ({ file })),
    options,
  );
  const found = [...files].flatMap(([file, named]): [string, FileResult][] => {
    const result = first.get(file);
    if (result && named) refuseIfUnread(file, result, options);
    return result ? [[file, result]] : [];
  });

  const again = await readAll(partlyCounted(found, options), options);
  const results = found
    .filter(([, result]) => !isOutside(result, options))
    .map(([file, result]): [string, FileResult] => [file, again.get(file) ?? result]);
  return addUp(results, found.length - results.length, options);
}

function refuseIfUnread(file: string, { format, fault, skipped }: FileResult, { readers = [] }: AnalyzeOptions): void {
  if (fault && (format === undefined || fault.code))
    throw inputError(fault.code ?? "unreadable", `Cannot read ${file}: ${fault.message}`);
  if (skipped.otherFiles === 0) return;
  const formats = [...readers, ...BUILT_IN_READERS].map(({ name }) => name).join(", ");
  throw inputError(
    "unknown-format",
    `Cannot read ${file}: it is no transcript. Expected UTF-8 text with a JSON object on each line, from one of: ${formats}.`,
  );
}

const isOutside = ({ span }: FileResult, { since, until }: Period): boolean =>
  span !== undefined && !(isWithin(span[1], { since }) && isWithin(span[0], { until }));

/** The files that repeat another's requests, or reach out of the period. A request belongs to the file that had it first. */
function partlyCounted(found: [string, FileResult][], period: Period): FileJob[] {
  const counted = new Set<number>();
  const oldestFirst = found.toSorted(
    ([, a], [, b]) =>
      Number(a.inherits) - Number(b.inherits) ||
      (a.span?.[0] ?? 0) - (b.span?.[0] ?? 0) ||
      (a.span?.[1] ?? 0) - (b.span?.[1] ?? 0),
  );
  // A fork's own requests may be copied by a fork that sorts before it.
  for (const [, { originals }] of found) for (const fingerprint of originals) counted.add(fingerprint);
  return oldestFirst.flatMap(([file, result]) => {
    const copied = result.fingerprints.filter((fingerprint) => counted.has(fingerprint));
    for (const fingerprint of result.fingerprints) counted.add(fingerprint);
    if (result.format === undefined || isOutside(result, period)) return [];
    if (!isWithin(result.span?.[0], period) || !isWithin(result.span?.[1], period))
      return { file, copied, since: period.since, until: period.until };
    return copied.length > 0 ? { file, copied } : [];
  });
}
