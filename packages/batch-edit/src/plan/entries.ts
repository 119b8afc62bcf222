import { codeOf, messageOf } from "@devflow/core/errors";
import type { Edit, Failure, FailureCode, Locator } from "../types.js";

const LISTED_MENTIONS = 10;

/** One use of a symbol that is being renamed. */
export interface Site {
  line: number;
  column: number;
  name: string;
}

/** An edit with its position in the batch. A rename becomes one entry for each site. */
export interface Entry extends Edit {
  index: number;
  old_str: string;
  new_str: string;
  /** `new_str` is the whole file, whatever is there now. */
  overwrite?: boolean | undefined;
  site?: Site;
}

export function failureOf(entries: Entry[], path: string, code: FailureCode, message: string): Failure {
  return { entries: [...new Set(entries.map(({ index }) => index))], path, code, message };
}

export function addressFailure(entry: Entry, path: string, error: unknown): Failure {
  return failureOf(
    [entry],
    path,
    codeOf(error) === "stale-address" ? "stale-address" : "bad-address",
    messageOf(error),
  );
}

/** Whether the entry moves or deletes its whole file. */
export function takesFileAway({ op, at, old_str }: Edit): boolean {
  return op === "move" || (op === "delete" && !at && !old_str);
}

export function inserts({ op }: Edit): boolean {
  return op === "before" || op === "after";
}

/** Why the fields of an edit make no sense together, if they do not. */
export function whyMalformed(edit: Edit): string | undefined {
  const { file_path, old_str, from, at, through, op, count } = edit;
  if (!file_path) return "file_path is missing";
  if (from && (edit.new_str || (op && !inserts(edit)))) return "from stands in place of new_str, to replace or insert";
  const new_str = from ?? edit.new_str;
  if (op === "delete" ? new_str : new_str === undefined)
    return new_str ? "delete takes no new_str" : "new_str is missing";
  if (op && op !== "delete" && !new_str) return `${op} needs a new_str`;
  if (through && !old_str) return "through needs the first line in old_str";
  if (count !== undefined && count !== 1 && (through || (!old_str && (at || op))))
    return "count goes with old_str alone";
  if (op === "move" && (at || old_str))
    return "move takes a whole file: give only file_path, and the new path in new_str";
  if (op === "rename" && (!at || old_str)) return "rename takes the symbol in at, and its new name in new_str";
  return undefined;
}

/** The entries that carry out a rename of a symbol defined in `file`, and a note if its name stays in prose. */
export async function renameEntries(
  file: string,
  entry: Entry,
  locator: Locator,
): Promise<{ entries: Entry[]; notes: string[] }> {
  if (!locator.renameSites) throw new Error("symbols cannot be renamed here; use old_str with count");
  const { name, sites, mentions = [] } = await locator.renameSites(file, entry.at ?? "", entry.new_str);
  const entries = sites.map(({ path, line, column, text }) => ({
    index: entry.index,
    file_path: path,
    old_str: "",
    new_str: text,
    site: { line, column, name },
  }));
  const more = mentions.length > LISTED_MENTIONS ? ` and ${mentions.length - LISTED_MENTIONS} more` : "";
  const note = `comments, strings and documents are not renamed; ${name} was in ${mentions.slice(0, LISTED_MENTIONS).join(", ")}${more}`;
  return { entries, notes: mentions.length > 0 ? [note] : [] };
}
