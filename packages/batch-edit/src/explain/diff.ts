import { type StructuredPatchHunk, structuredPatch } from "diff";
import { countBreaks } from "../plan/line-edits.js";
import type { PlannedChange } from "../plan/plan.js";
import { applyPatches, type Patch } from "../store/patch.js";

const CONTEXT = 2;
const LF = 10;
/** Past this many changed lines, finding the shortest diff of a passage takes too long, and it is shown replaced. */
const MAX_EDIT_LENGTH = 1000;

interface Passage {
  from: number;
  to: number;
  patches: Patch[];
}

/** A unified diff. Only the lines around each patch are compared, so a large file costs no more than a small one. */
export function unifiedDiff(
  { path, movedFrom, before, after, patches }: PlannedChange,
  nameOf: (file: string) => string,
): string {
  const content = before?.content ?? Buffer.alloc(0);
  const rows = [`--- ${before ? nameOf(movedFrom ?? path) : "/dev/null"}`, `+++ ${after ? nameOf(path) : "/dev/null"}`];
  let [counted, skipped, shift] = [0, 0, 0];
  for (const { from, to, patches: inside } of passagesOf(content, patches)) {
    skipped += countBreaks(content, counted, from);
    counted = from;
    const old = content.subarray(from, to);
    const rebased = inside.map((patch) => ({ ...patch, at: patch.at - from }));
    const hunks = hunksOf(old.toString(), applyPatches(old, rebased).toString());
    const range = (start: number, lines: number): string => `${skipped + start - (lines === 0 ? 1 : 0)},${lines}`;
    for (const { oldStart, oldLines, newStart, newLines, lines } of hunks) {
      rows.push(`@@ -${range(oldStart, oldLines)} +${range(newStart + shift, newLines)} @@`, lines.join("\n"));
    }
    for (const { oldLines, newLines } of hunks) shift += newLines - oldLines;
  }
  return `${rows.join("\n")}\n`;
}

function hunksOf(old: string, now: string): StructuredPatchHunk[] {
  const shortest = structuredPatch("", "", old, now, "", "", { context: CONTEXT, maxEditLength: MAX_EDIT_LENGTH });
  if (shortest) return shortest.hunks;
  const side = (text: string, sign: string): string[] =>
    text.match(/[^\n]*\n|[^\n]+/g)?.map((line) => {
      return sign + (line.endsWith("\n") ? line.slice(0, -1) : `${line}\n\\ No newline at end of file`);
    }) ?? [];
  const [removed, added] = [side(old, "-"), side(now, "+")];
  return [{ oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: removed.concat(added) }];
}

function passagesOf(content: Buffer, patches: Patch[]): Passage[] {
  const passages: Passage[] = [];
  for (const patch of patches) {
    let [from, to] = [patch.at + 1, patch.at + Buffer.byteLength(patch.removed)];
    const last = passages.at(-1);
    for (let line = 0; line <= CONTEXT; line++) {
      from = from > Math.max(1, last?.to ?? 0) ? content.lastIndexOf(LF, from - 2) + 1 : 0;
      to = last?.to === content.length ? last.to : content.indexOf(LF, to) + 1 || content.length;
    }
    if (last && from <= last.to) {
      last.to = to;
      last.patches.push(patch);
    } else {
      passages.push({ from, to, patches: [patch] });
    }
  }
  return passages;
}
