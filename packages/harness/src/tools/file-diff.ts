import { formatPatch, parsePatch, type StructuredPatchHunk, structuredPatch } from "diff";
import type { FileDiff } from "../state/progress.js";

/** Of the files that one command has changed. */
export const SHOWN_FILES = 50;
const LARGEST_COMPARED = 2 * 1024 * 1024;
/** Past this many changed lines, finding the shortest diff takes too long, and the file is shown replaced. */
const MAX_EDIT_LENGTH = 1000;

type Redact = (text: string) => string;

interface Versions {
  path: string;
  from?: string | undefined;
  before?: Buffer | undefined;
  after?: Buffer | undefined;
}

function hunksOf(before: string, after: string): StructuredPatchHunk[] {
  const shortest = structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: MAX_EDIT_LENGTH });
  if (shortest) return shortest.hunks;
  const side = (text: string, sign: string): string[] =>
    text
      ? text
          .replace(/\n$/, "")
          .split("\n")
          .map((line) => sign + line)
      : [];
  const [removed, added] = [side(before, "-"), side(after, "+")];
  return [{ oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: removed.concat(added) }];
}

/** A change to one file, for the user to see. */
export function fileDiff({ path, from, before, after }: Versions, redact: Redact): FileDiff {
  const isText = [before, after].every((bytes) => !bytes || (bytes.length <= LARGEST_COMPARED && !bytes.includes(0)));
  const hunks = isText ? hunksOf(before?.toString() ?? "", after?.toString() ?? "") : [];
  return described(
    { path, from, status: !before ? "added" : !after ? "deleted" : from ? "moved" : "changed" },
    hunks,
    redact,
  );
}

/** The same for each file in a git patch. */
export function filesInPatch(patch: string, redact: Redact): FileDiff[] {
  return parsePatch(patch).map(({ oldFileName, newFileName, isCreate, isDelete, isRename, hunks }) => {
    const [before = "", after = ""] = [oldFileName, newFileName].map((name) => name?.replace(/^[ab]\//, ""));
    const status = isCreate ? "added" : isDelete ? "deleted" : isRename ? "moved" : "changed";
    return described({ path: isDelete ? before : after, from: isRename ? before : undefined, status }, hunks, redact);
  });
}

function described(
  { path, from, status }: Pick<Versions, "path" | "from"> & Pick<FileDiff, "status">,
  hunks: StructuredPatchHunk[],
  redact: Redact,
): FileDiff {
  const count = (sign: string): number => hunks.flatMap(({ lines }) => lines).filter((line) => line[0] === sign).length;
  const names = {
    oldFileName: status === "added" ? "/dev/null" : (from ?? path),
    newFileName: status === "deleted" ? "/dev/null" : path,
  };
  const headers = { includeIndex: false, includeUnderline: false, includeFileHeaders: true };
  return {
    path,
    status,
    ...(from && { from }),
    added: count("+"),
    removed: count("-"),
    diff:
      hunks.length > 0
        ? redact(formatPatch({ ...names, oldHeader: undefined, newHeader: undefined, hunks }, headers))
        : "",
  };
}
