import { type ChangedFile, type Hunk, isSource, placeOf } from "./change.js";
import { isSameCode } from "./same-code.js";
import type { Trials } from "./trials.js";

export interface HunkTrials {
  unnoticed: string[];
  untried: number;
  /** Files with a hunk that some test depends on. */
  noticed: Set<ChangedFile>;
}

const DEFAULT_SECONDS = 10;

function withoutHunk(text: string, { line, added, removed }: Hunk): string {
  const lines = text.split("\n");
  return [...lines.slice(0, line - 1), ...removed, ...lines.slice(line - 1 + added.length)].join("\n");
}

interface Candidate {
  changed: ChangedFile;
  /** Absent for a file that can be undone only as a whole. */
  hunk?: Hunk;
  /** Its number within the file. */
  rank: number;
}

const candidatesIn = (changed: ChangedFile): Candidate[] =>
  changed.status === "edited" && changed.hunks.length > 0
    ? changed.hunks.map((hunk, rank) => ({ changed, hunk, rank }))
    : [{ changed, rank: 0 }];

const isOnlyProse = async ({ changed: { file, after }, hunk }: Candidate, { context }: Trials): Promise<boolean> =>
  hunk !== undefined && isSameCode(file, after, withoutHunk(after, hunk), context);

/** Undoes each hunk of a proven change in turn, until the time is up. `likely` are the test files to try first. */
export async function tryHunks(
  change: ChangedFile[],
  likely: string[] | undefined,
  trials: Trials,
): Promise<HunkTrials> {
  const deadline = Date.now() + (trials.context.config?.hunkSeconds ?? DEFAULT_SECONDS) * 1000;
  const candidates = change.filter((file) => isSource(file) && file.kind !== "side").flatMap(candidatesIn);
  const found: HunkTrials = { unnoticed: [], untried: 0, noticed: new Set() };
  // A lone hunk is the whole change, which has been undone already.
  if (candidates.length <= 1) return found;

  const isNoticed = async (
    { changed: { file, after }, hunk }: Candidate,
    only?: string[],
  ): Promise<boolean | undefined> => {
    const timeoutMs = deadline - Date.now();
    if (timeoutMs <= 0) return undefined;
    const alteration = hunk ? { write: { [file]: withoutHunk(after, hunk) } } : { undo: [file] };
    const { fresh, timedOut } = await trials.try(alteration, { only, timeoutMs });
    return timedOut ? undefined : fresh.length > 0;
  };
  // Every file gets a turn before any gets a second.
  for (const candidate of candidates.sort((a, b) => a.rank - b.rank)) {
    const { changed, hunk } = candidate;
    if (Date.now() < deadline && (await isOnlyProse(candidate, trials))) continue;
    const byLikely = likely ? await isNoticed(candidate, likely) : false;
    const noticed = byLikely === false ? await isNoticed(candidate) : byLikely;
    if (noticed) found.noticed.add(changed);
    else if (noticed === false) found.unnoticed.push(hunk ? placeOf(changed.file, hunk) : changed.file);
    else found.untried++;
  }
  found.unnoticed.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return found;
}
