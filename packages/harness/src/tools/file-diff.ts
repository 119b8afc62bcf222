import { formatPatch, structuredPatch } from "diff";
import type { FileDiff } from "../state/progress.js";

const LARGEST_COMPARED = 2 * 1024 * 1024;
/** Past this many changed lines, finding the shortest diff takes too long, and the file is shown replaced. */
const MAX_EDIT_LENGTH = 1000;

interface Versions {
  path: string;
  from?: string | undefined;
  before?: Buffer | undefined;
  after?: Buffer | undefined;
}

function hunksOf(before: string, after: string): ReturnType<typeof structuredPatch>["hunks"] {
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
export function fileDiff({ path, from, before, after }: Versions, redact: (text: string) => string): FileDiff {
  const isText = [before, after].every((bytes) => !bytes || (bytes.length <= LARGEST_COMPARED && !bytes.includes(0)));
  const hunks = isText ? hunksOf(before?.toString() ?? "", after?.toString() ?? "") : [];
  const count = (sign: string): number => hunks.flatMap(({ lines }) => lines).filter((line) => line[0] === sign).length;
  const names = { oldFileName: before ? (from ?? path) : "/dev/null", newFileName: after ? path : "/dev/null" };
  const headers = { includeIndex: false, includeUnderline: false, includeFileHeaders: true };
  return {
    path,
    status: !before ? "added" : !after ? "deleted" : from ? "moved" : "changed",
    ...(from && { from }),
    added: count("+"),
    removed: count("-"),
    diff:
      hunks.length > 0
        ? redact(formatPatch({ ...names, oldHeader: undefined, newHeader: undefined, hunks }, headers))
        : "",
  };
}
