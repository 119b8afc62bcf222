import { type ChangedFile, type Hunk, isSource, placeOf } from "./change.js";
import { syntaxPrint } from "./probes.js";
import type { Alteration, Trials } from "./trials.js";

export interface HunkTrials {
  unnoticed: string[];
  untried: number;
  /** Files with a hunk that some test depends on. */
  noticed: Set<ChangedFile>;
}

const DEFAULT_SECONDS = 10;

export function withoutHunk(text: string, { line, added, removed }: Hunk): string {
  const lines = text.split("\n");
  return [...lines.slice(0, line - 1), ...removed, ...lines.slice(line - 1 + added.length)].join("\n");
}

interface Candidate {
  changed: ChangedFile;
  place: string;
  alteration: Alteration;
  /** Its number within the file. */
  rank: number;
}

async function candidatesIn(changed: ChangedFile, { context }: Trials): Promise<Candidate[]> {
  const { file, status, after, hunks } = changed;
  if (status !== "edited" || hunks.length === 0)
    return [{ changed, place: file, alteration: { undo: [file] }, rank: 0 }];
  const print = await context.code?.readSyntax(file, after, syntaxPrint);
  const candidates: Candidate[] = [];
  for (const hunk of hunks) {
    const text = withoutHunk(after, hunk);
    if (print !== undefined && print === (await context.code?.readSyntax(file, text, syntaxPrint))) continue;
    const alteration = { write: { [file]: text } };
    candidates.push({ changed, place: placeOf(file, hunk), alteration, rank: candidates.length });
  }
  return candidates;
}

/** Undoes each hunk of a proven change in turn, until the time is up. `likely` are the test files to try first. */
export async function tryHunks(
  change: ChangedFile[],
  likely: string[] | undefined,
  trials: Trials,
): Promise<HunkTrials> {
  const deadline = Date.now() + (trials.context.config?.hunkSeconds ?? DEFAULT_SECONDS) * 1000;
  const candidates: Candidate[] = [];
  const sources = change.filter((file) => isSource(file) && file.kind !== "side");
  for (const changed of sources) candidates.push(...(await candidatesIn(changed, trials)));
  // A lone hunk is the whole change, which has been undone already.
  if (candidates.length <= 1) return { unnoticed: [], untried: 0, noticed: new Set() };

  const found: HunkTrials = { unnoticed: [], untried: 0, noticed: new Set() };
  const isNoticed = async ({ alteration }: Candidate, only?: string[]): Promise<boolean | undefined> => {
    const timeoutMs = deadline - Date.now();
    if (timeoutMs <= 0) return undefined;
    const { fresh, timedOut } = await trials.try(alteration, { only, timeoutMs });
    return timedOut ? undefined : fresh.length > 0;
  };
  // Every file gets a turn before any gets a second.
  for (const candidate of candidates.sort((a, b) => a.rank - b.rank)) {
    const byLikely = likely ? await isNoticed(candidate, likely) : false;
    const noticed = byLikely === false ? await isNoticed(candidate) : byLikely;
    if (noticed) found.noticed.add(candidate.changed);
    else if (noticed === false) found.unnoticed.push(candidate.place);
    else found.untried++;
  }
  found.unnoticed.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return found;
}
