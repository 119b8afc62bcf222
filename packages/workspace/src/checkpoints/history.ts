// What each step changed, and what undoing a turn of such steps comes to.
import { isDeepStrictEqual } from "node:util";
import { type Scan, under, type Version } from "./scan.js";

/** `null` stands for no file. */
export interface Change {
  name: string;
  before: Version | null;
  after: Version | null;
}

export type Entry =
  | { type: "began"; turn: string }
  /** After a crash, `cutShort`: anyone may have made these changes. */
  | { type: "ended"; turn: string; changes: Change[]; cutShort?: boolean }
  | { type: "undone"; turn: string };

type Step = Extract<Entry, { type: "ended" }>;

const versionIn = ({ files }: Scan, name: string): Version | null => files.get(name)?.version ?? null;

export function changesBetween(before: Scan, after: Scan, isEdit = false): Change[] {
  // A file that only came into view was not created, and one that went out of view was not deleted.
  const [wasUnseen, isUnseen] = [under(before.leftOut), under(after.leftOut)];
  // To rebuild, or to add to a log, is no change to take back. To delete or edit either is.
  const built = new Set(isEdit ? [] : after.built);
  return [...new Set([...before.files.keys(), ...after.files.keys()])]
    .filter((name) => !built.has(name))
    .filter((name) => before.files.get(name) !== after.files.get(name))
    .map((name) => ({ name, before: versionIn(before, name), after: versionIn(after, name) }))
    .filter((change) => !isDeepStrictEqual(change.before, change.after))
    .filter((change) => (change.before || !wasUnseen(change.name)) && (change.after || !isUnseen(change.name)));
}

/** The steps of the last turn that changed a file and has not been undone. */
export function lastTurn(entries: Entry[]): Step[] {
  const undone = new Set(entries.flatMap((entry) => (entry.type === "undone" ? entry.turn : [])));
  const steps = entries.flatMap((entry) =>
    entry.type === "ended" && entry.changes.length > 0 && !undone.has(entry.turn) ? entry : [],
  );
  return steps.filter(({ turn }) => turn === steps.at(-1)?.turn);
}

export interface UndoPlan {
  /** From each file as it is now, to what it goes back to. */
  reverts: Change[];
  /** Files that someone else has changed since a step did, each with its version from before that step. */
  kept: Map<string, Version | null>;
}

/** Takes back each step, the last first, for as long as a file is as that step left it. */
export function planUndo(steps: Step[], now: Scan): UndoPlan {
  const targets = new Map<string, Version | null>();
  const kept: UndoPlan["kept"] = new Map();
  for (const { changes, cutShort } of steps.toReversed()) {
    for (const { name, before, after } of changes) {
      const current = targets.has(name) ? targets.get(name) : versionIn(now, name);
      const isOurs = !kept.has(name) && isDeepStrictEqual(current, after) && !(cutShort && after);
      if (isOurs) targets.set(name, before);
      else if (kept.has(name) || !isDeepStrictEqual(current, before)) kept.set(name, before);
    }
  }
  // A file cannot come back where the user has since put a folder, or below what is now a file.
  const staying = [...now.files.keys(), ...now.leftOut].filter((name) => targets.get(name) !== null);
  const isTaken = under(staying);
  const folders = new Set(
    staying.flatMap((name) => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index))),
  );
  const reverts: Change[] = [];
  for (const [name, after] of targets) {
    const before = versionIn(now, name);
    if (after && !before && (isTaken(name) || folders.has(name))) kept.set(name, after);
    else if (!isDeepStrictEqual(before, after)) reverts.push({ name, before, after });
  }
  return { reverts, kept };
}
