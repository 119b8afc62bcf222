// What each step changed, and what undoing a turn of such steps comes to.
import { isDeepStrictEqual } from "node:util";
import { type Scan, under, type Version } from "./scan.js";

/** `null` stands for no file. */
export interface Change {
  name: string;
  before: Version | null;
  after: Version | null;
}

interface Effects {
  changes: Change[];
  /** Logs and build output that a command overwrote. */
  rebuilt?: Change[];
  /** Deleted build output that a hard link holds, by name and key. */
  unlinked?: [string, string][];
}

export type Entry =
  | { type: "began"; turn: string }
  /** After a crash, `cutShort`: anyone may have made these changes. */
  | ({ type: "ended"; turn: string; cutShort?: boolean } & Effects)
  | { type: "undone"; turn: string };

type Step = Extract<Entry, { type: "ended" }>;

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
  const isLongerLog = (name: string): boolean =>
    name.endsWith(".log") && (after.files.get(name)?.size ?? 0) > (before.files.get(name)?.size ?? 0);
  const rebuilt = all.filter(({ name, before }) => built.has(name) && before && !isLongerLog(name));
  const unlinked = [...before.linked].filter(([name]) => !after.files.has(name) && !isUnseen(name));
  return {
    changes: all.filter(({ name }) => !built.has(name)),
    ...(rebuilt.length > 0 && { rebuilt }),
    ...(unlinked.length > 0 && { unlinked }),
  };
}

export function stepsInForce(entries: Entry[]): Step[] {
  const undone = new Set(entries.flatMap((entry) => (entry.type === "undone" ? entry.turn : [])));
  return entries.flatMap((entry) => (entry.type === "ended" && !undone.has(entry.turn) ? entry : []));
}

/** The steps of the last turn that changed a file and has not been undone. Once there is none, a rebuild counts. */
export function lastTurn(entries: Entry[]): Step[] {
  const steps = stepsInForce(entries);
  const last = steps.findLast(({ changes, unlinked }) => changes.length > 0 || unlinked);
  if (last) return steps.filter(({ turn }) => turn === last.turn);
  const rebuilds = steps.flatMap(({ rebuilt, ...step }) => (rebuilt ? { ...step, changes: rebuilt } : []));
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
