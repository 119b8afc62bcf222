// What each step changed, and what undoing a turn of such steps comes to.
import { isDeepStrictEqual } from "node:util";
import { type Scan, under, type Version } from "./scan.js";

/** `null` stands for no file. */
export interface Change {
  name: string;
  before: Version | null;
  after: Version | null;
}

/** A file's name, the key of the copy from before, and that of the copy from after, if there is one. */
export type Overwrite = [name: string, key: string, next?: string];

export interface Effects {
  changes: Change[];
  /** Logs and build output that a command overwrote. */
  rebuilt?: Change[];
  /** The same, for those with a plain copy. */
  overwritten?: Overwrite[];
  /** Deleted build output that has a plain copy, by name and key. */
  unlinked?: [string, string][];
  /** The empty folders that were removed, or filled. Undo takes a filled one away with its files, and must make it again. */
  folders?: Scan["empty"];
  /** The folders that were made, or emptied. */
  newlyEmpty?: string[];
}

export type Entry =
  /** `background` is the time between two steps while a command still ran. */
  | { type: "began"; turn: string; background?: boolean }
  /** After a crash or in the background, `cutShort`: anyone may have made these changes. */
  | ({ type: "ended"; turn: string; cutShort?: boolean; background?: boolean } & Effects)
  /** `left` are the turn's files that this undo did not touch. */
  | { type: "undone"; turn: string; left?: string[] };

export type Step = Extract<Entry, { type: "ended" }> & { isRebuild?: boolean };

const versionIn = ({ files }: Scan, name: string): Version | null => files.get(name)?.version ?? null;

/** `edited` holds the files that an edit names, and is absent for a command. */
export function effectsBetween(before: Scan, after: Scan, edited?: string[]): Effects {
  // A file that only came into view was not created, and one that went out of view was not deleted.
  const [wasUnseen, isUnseen] = [under(before.leftOut), under(after.leftOut)];
  const named = new Set(edited);
  const all = [...new Set([...before.files.keys(), ...after.files.keys()])]
    .filter((name) => before.files.get(name) !== after.files.get(name))
    .map((name) => ({ name, before: versionIn(before, name), after: versionIn(after, name) }))
    .filter((change) => !isDeepStrictEqual(change.before, change.after))
    .filter(
      ({ name, ...change }) =>
        named.has(name) || ((change.before || !wasUnseen(name)) && (change.after || !isUnseen(name))),
    );
  // To rebuild, or to add to a log, is no change to take back. To delete or edit either is.
  const built = new Set(edited ? [] : after.built);
  const rebuilt = all.filter(({ name, before }) => built.has(name) && before);
  // What has grown too large to keep was still written over.
  for (const name of after.leftOut) {
    const was = versionIn(before, name);
    if (was) rebuilt.push({ name, before: was, after: null });
  }
  const isGone = (name: string): boolean => !after.files.has(name) && !isUnseen(name);
  const unlinked = [...before.linked].filter(([name]) => isGone(name));
  const overwritten = [...before.linked].flatMap(([name, key]): Overwrite[] => {
    const next = after.linked.get(name);
    return isGone(name) || next === key ? [] : [next ? [name, key, next] : [name, key]];
  });
  const changes = all.filter(({ name }) => !built.has(name));
  const [wasEmpty, isEmpty] = [new Map(before.empty), new Map(after.empty)];
  const isFilled = (folder: string): boolean =>
    [...after.files.keys(), ...after.leftOut, ...isEmpty.keys()].some((name) => `${name}/`.startsWith(`${folder}/`));
  const folders = before.empty.filter(([name]) => !isEmpty.has(name) && (changes.length > 0 || !isFilled(name)));
  const newlyEmpty = [...isEmpty.keys()].filter((name) => !wasEmpty.has(name));
  return {
    changes,
    ...(folders.length > 0 && { folders }),
    ...(newlyEmpty.length > 0 && { newlyEmpty }),
    rebuilt,
    overwritten,
    ...(unlinked.length > 0 && { unlinked }),
  };
}

/** The plain copies that undo may need. What one command built and two later ones replaced is let go. */
export function keysInHistory(entries: Entry[]): string[] {
  const steps = stepsInForce(entries);
  const overwrites = steps.flatMap(({ overwritten = [] }) => overwritten);
  const made = new Set(
    steps.flatMap(({ cutShort, overwritten = [] }) => (cutShort ? [] : overwritten.map(([, , next]) => next))),
  );
  const latest = new Map(overwrites.map(([name, key]) => [name, key]));
  return [
    ...steps.flatMap(({ unlinked = [] }) => unlinked.map(([, key]) => key)),
    ...overwrites.flatMap(([name, key]) => (made.has(key) && latest.get(name) !== key ? [] : key)),
  ];
}

export function stepsInForce(entries: Entry[]): Step[] {
  const undone = new Set(entries.flatMap((entry) => (entry.type === "undone" ? entry.turn : [])));
  return entries.flatMap((entry) => (entry.type === "ended" && !undone.has(entry.turn) ? entry : []));
}

/** The empty folders that a turn found and did not leave so, with their modes. */
export function foldersBefore(steps: Step[]): Map<string, number> {
  const found = new Map<string, number>();
  for (const { folders = [], newlyEmpty = [], background } of steps.toReversed()) {
    for (const name of newlyEmpty) found.delete(name);
    for (const [name, mode] of background ? [] : folders) found.set(name, mode);
  }
  return found;
}

/** The folders that a turn made or emptied. A background command's may as well be the user's. */
export const foldersSince = (steps: Step[]): string[] =>
  steps.flatMap(({ newlyEmpty = [], background }) => (background ? [] : newlyEmpty));

/** The steps of the last turn that changed a file and has not been undone. Once there is none, a rebuild counts. */
export function lastTurn(entries: Entry[]): Step[] {
  const steps = stepsInForce(entries);
  const stepsOf = (step: Step): Step[] => steps.filter(({ turn }) => turn === step.turn);
  const last = steps.findLast(
    (step) => step.changes.length > 0 || step.unlinked || (step.folders && foldersBefore(stepsOf(step)).size > 0),
  );
  if (last) return stepsOf(last);
  const rebuilds = steps.flatMap(({ rebuilt, ...step }) =>
    rebuilt || step.overwritten ? { ...step, changes: rebuilt ?? [], isRebuild: true } : [],
  );
  return rebuilds.filter(({ turn }) => turn === rebuilds.at(-1)?.turn);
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

/** Puts back in force what an undo had to leave, as on another branch, if it can be taken back now. */
export function withUnfinished(entries: Entry[], now: Scan): Entry[] {
  const left = new Map(
    entries.flatMap((entry) => (entry.type === "undone" ? [[entry.turn, new Set(entry.left)]] : [])),
  );
  const restOf = ({ turn, cutShort = false, changes }: Step): Step => ({
    type: "ended",
    turn,
    cutShort,
    changes: changes.filter(({ name }) => left.get(turn)?.has(name)),
  });
  const stepsOf = (turn: string): Step[] =>
    entries.flatMap((entry) => (entry.type === "ended" && entry.turn === turn ? restOf(entry) : []));
  const canGoOn = ([turn, names]: [string, Set<string>]): boolean =>
    names.size > 0 && planUndo(stepsOf(turn), now).reverts.length > 0;
  const open = new Map([...left].filter(canGoOn));
  return entries.flatMap((entry) => (!open.has(entry.turn) ? entry : entry.type === "ended" ? restOf(entry) : []));
}
