import path from "node:path";
import { clipToTokens } from "@devflow/core/tokens";
import type { BatchEditor } from "../editor.js";
import type { BatchResult, Failure, FileChange } from "../types.js";

const BUDGET = { diffTokens: 5000, causeTokens: 1000, pathTokens: 250, detailedFailures: 30, advice: 20, lines: 4 };

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** About a line a file. The model wrote the edits, so it is told only where they landed. */
export function describeSuccess(result: Exclude<BatchResult, { status: "refused" }>, editor: BatchEditor): string {
  const { files, advice } = result;
  const total = files.reduce((sum, { edits }) => sum + Math.max(1, edits.length), 0);
  const size = `${counted(total, "edit")} in ${counted(files.length, "file")}`;
  const notes = advice.slice(0, BUDGET.advice).map((note) => `Note: ${note}`);
  if (advice.length > notes.length) notes.push(`And ${advice.length - notes.length} more notes.`);

  if (result.status === "previewed") {
    const diff = clipToTokens(result.diff, BUDGET.diffTokens);
    const cut = diff.length < result.diff.length ? "\n[diff cut]" : "";
    return [`Dry run, nothing changed: ${size}.`, diff.replace(/\n$/, "") + cut, ...notes].join("\n");
  }
  if (files.length === 0) return "The file already has this content.";
  const folder = editor.cwd === undefined && files.length > 1 ? commonFolder(files) : "";
  const rows = files.map((file) => `${editor.nameOf(file.path).slice(folder.length)}: ${landing(file)}`);
  return [`Applied ${size}${folder && ` under ${folder}`}`, ...rows, ...notes].join("\n");
}

/** Every failure with its cause. `label` names an entry by its position. */
export function describeFailures(failures: Failure[], editor: BatchEditor, label?: (entry: number) => string): string {
  const rows = failures.map(({ entries, path: file, code, message }, at) => {
    const subject = [
      label && entries.map(label).join(", "),
      file && clipToTokens(editor.nameOf(file), BUDGET.pathTokens),
    ]
      .filter(Boolean)
      .join(" ");
    const cause = at < BUDGET.detailedFailures ? clipToTokens(message, BUDGET.causeTokens) : code;
    return subject ? `${subject}: ${cause}` : cause;
  });
  return ["Nothing changed.", ...rows].join("\n");
}

/** Lines are those of the new text, which is what the model reads next. */
function landing({ created, deleted, movedFrom, edits }: FileChange): string {
  if (deleted) return "deleted";
  if (movedFrom) return "moved";
  if (created) return "created";
  let shift = 0;
  const lines = new Set<number>();
  for (const { line, removedLines, addedLines } of edits) {
    lines.add(line + shift);
    shift += addedLines - removedLines;
  }
  const list = [...lines];
  return list.length > BUDGET.lines ? `${edits.length} in L${list[0]}-${list.at(-1)}` : `L${list.join(",")}`;
}

function commonFolder(files: FileChange[]): string {
  let folder = path.dirname(files[0]?.path ?? "");
  const holdsAll = (): boolean => files.every((file) => file.path.startsWith(folder + path.sep));
  while (!holdsAll() && folder !== path.dirname(folder)) folder = path.dirname(folder);
  return holdsAll() ? folder + path.sep : "";
}
