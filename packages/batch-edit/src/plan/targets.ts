import { lstatSync } from "node:fs";
import path from "node:path";
import { codeOf, inputError, messageOf } from "@devflow/core/errors";
import { LIMITS, megabytes } from "../limits.js";
import type { Verdict } from "../policy.js";
import { identityOf, isReadOnly, type Snapshot, takeSnapshot } from "../store/snapshot.js";
import type { Edit, Failure, Locator } from "../types.js";
import { parsePlace } from "./address.js";
import { LineCopier } from "./copies.js";
import { addressFailure, type Entry, failureOf, renameEntries, takesFileAway, whyMalformed } from "./entries.js";

/** One file and all that a batch does to it, under any of its names. */
export interface Target {
  path: string;
  before: Snapshot | undefined;
  /** The edits of its text. */
  entries: Entry[];
  /** The entry that deletes it, or moves it to `destination`. */
  removal?: Entry;
  destination?: string;
}

export interface TargetSources {
  judge: (file: string) => Verdict;
  locator: Locator;
  cwd: string | undefined;
}

/** The real path behind a name. If the policy refuses it, nothing, and the entries have failed. */
type PathCheck = (name: string, entries: Entry[]) => string | undefined;

/** Checks each path against the policy and reads each file once. Throws `limit` if the batch as a whole is too large. */
export async function gatherTargets(
  edits: Edit[],
  sources: TargetSources,
): Promise<{ targets: Target[]; failures: Failure[]; notes: string[] }> {
  const failures: Failure[] = [];
  const notes: string[] = [];
  const verdicts = new Map<string, Verdict>();
  const allowedPath: PathCheck = (name, entries) => {
    const verdict = verdicts.get(name) ?? sources.judge(name);
    verdicts.set(name, verdict);
    if (verdict.refusal === undefined) return verdict.real;
    failures.push(failureOf(entries, name, "forbidden", verdict.refusal));
    return undefined;
  };

  const copier = new LineCopier(sources.locator);
  const byName = new Map<string, Entry[]>();
  const add = (entry: Entry): void => {
    if (byName.get(entry.file_path)?.push(entry) === undefined) byName.set(entry.file_path, [entry]);
  };
  for (const [index, edit] of edits.entries()) {
    const entry = { ...edit, old_str: edit.old_str ?? "", new_str: edit.new_str ?? "", index };
    const fault = whyMalformed(edit);
    if (fault) failures.push(failureOf([entry], entry.file_path, "bad-text", fault));
    else if (entry.op !== "rename" && !entry.from) add(entry);
    else {
      const { file_path = entry.file_path, at } = parsePlace(entry.from ?? "");
      const file = allowedPath(file_path, [entry]);
      try {
        if (!file) continue;
        if (entry.from) add({ ...entry, new_str: await copier.textOf(file, { ...entry, at }) });
        else {
          const rename = await renameEntries(file, entry, sources.locator);
          rename.entries.forEach(add);
          notes.push(...rename.notes);
        }
      } catch (error) {
        failures.push(addressFailure(entry, file ?? "", error));
      }
    }
  }
  if (byName.size > LIMITS.files) throw inputError("limit", `A batch holds at most ${LIMITS.files} files. Split it.`);

  const targets = readTargets(byName, allowedPath, failures, sources.cwd);
  assignDestinations(targets, allowedPath, failures);
  return { targets: [...targets.values()], failures, notes };
}

function readTargets(
  byName: Map<string, Entry[]>,
  allowedPath: PathCheck,
  failures: Failure[],
  cwd = "",
): Map<string, Target> {
  const targets = new Map<string, Target>();
  let bytes = 0;
  for (const [name, entries] of byName) {
    const file = allowedPath(name, entries);
    if (!file) continue;
    try {
      const before = takeSnapshot(file);
      if (before && isReadOnly(file, before)) throw new Error("is read-only");
      const key = identityOf(file, before);
      const target = targets.get(key) ?? { path: file, before, entries: [] };
      const removals = entries.filter(takesFileAway);
      if (removals.length > 0 && lstatSync(path.resolve(cwd, name), { throwIfNoEntry: false })?.isSymbolicLink()) {
        throw new Error(`${name} is a symbolic link to this file; move or delete links with the shell`);
      }
      const all = [...(target.removal ? [target.removal] : []), ...removals];
      if (all.length > 1 || (all.length > 0 && target.path !== file)) {
        failures.push(
          failureOf([...all, ...entries], file, "overlap", "is moved or deleted twice, or under two names"),
        );
        continue;
      }
      target.entries = target.entries.concat(entries.filter((entry) => !takesFileAway(entry)));
      targets.set(key, all[0] ? { ...target, removal: all[0] } : target);
      bytes += before?.content.length ?? 0;
    } catch (error) {
      failures.push(failureOf(entries, file, codeOf(error) === "limit" ? "limit" : "unfit-file", messageOf(error)));
    }
    if (bytes > LIMITS.batchBytes) {
      throw inputError("limit", `The files of a batch hold at most ${megabytes(LIMITS.batchBytes)}. Split it.`);
    }
  }
  return targets;
}

function assignDestinations(targets: Map<string, Target>, allowedPath: PathCheck, failures: Failure[]): void {
  const taken = new Set<string>();
  for (const target of targets.values()) {
    const { removal } = target;
    const destination = removal?.op === "move" ? allowedPath(removal.new_str, [removal]) : undefined;
    if (!removal || !destination) continue;
    const refusal = taken.has(destination) ? "another file is moved here too" : whyOccupied(destination);
    if (refusal) {
      failures.push(failureOf([removal], destination, "file-exists", refusal));
      continue;
    }
    taken.add(destination);
    target.destination = destination;
    // A file that does not exist is known by its path. Edits under the new name can only mean the moved file.
    const underNewName = targets.get(destination);
    if (underNewName && !underNewName.removal) {
      target.entries = target.entries.concat(underNewName.entries);
      targets.delete(destination);
    }
  }
}

function whyOccupied(destination: string): string | undefined {
  const stats = lstatSync(destination, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return "is a folder; give the file's whole new path";
  return stats && "exists already, and a move does not overwrite";
}
