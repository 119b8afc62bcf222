// Checkpoints see a move as one file gone and another new.
import { createHash } from "node:crypto";

interface Versions {
  name: string;
  from?: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
}

/** Past this many pairs, or this size, only identical files count as moved. */
const MOST_COMPARED = 400;
const LARGEST_COMPARED = 200_000;

const digest = (bytes: Buffer | undefined): string =>
  createHash("sha256")
    .update(bytes ?? "")
    .digest("hex");

function sharesMostLines(before: Buffer | undefined, after: Buffer | undefined): boolean {
  if (!before || !after || Math.max(before.length, after.length) > LARGEST_COMPARED) return false;
  const [old, now] = [new Set(before.toString().split("\n")), new Set(after.toString().split("\n"))];
  old.delete("");
  now.delete("");
  return [...old].filter((line) => now.has(line)).length * 2 > Math.max(old.size, now.size);
}

/** Joins each deleted file with a new one that holds the same, or mostly the same. */
export function withMoves(changes: Versions[]): Versions[] {
  const gone = new Set(changes.filter(({ before, after }) => before?.length && !after));
  const added = changes.filter(({ before, after }) => !before && after);
  const sources = new Map<Versions, Versions>();
  const byContent = new Map([...gone].map((change) => [digest(change.before), change]));
  const pair = (change: Versions, source: Versions | undefined): unknown =>
    source && gone.delete(source) && sources.set(change, source);
  if (gone.size > 0) for (const change of added) pair(change, byContent.get(digest(change.after)));
  const rest = added.filter((change) => !sources.has(change));
  if (gone.size * rest.length <= MOST_COMPARED)
    for (const change of rest)
      pair(
        change,
        [...gone].find(({ before }) => sharesMostLines(before, change.after)),
      );
  const moved = new Set(sources.values());
  return changes
    .filter((change) => !moved.has(change))
    .map((change) => {
      const source = sources.get(change);
      return source ? { ...change, from: source.name, before: source.before } : change;
    });
}
