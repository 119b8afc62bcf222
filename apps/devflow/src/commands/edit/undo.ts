import { createBatchEditor, type PastBatch } from "@devflow/batch-edit";
import { inputError } from "@devflow/core/errors";
import { printResult } from "../../cli/output.js";
import { findProjectRoot } from "../../config/load.js";

interface UndoOptions {
  list?: boolean;
  json?: boolean;
}

export async function undoCommand(count: string, options: UndoOptions): Promise<void> {
  if (!/^[1-9]\d*$/.test(count)) {
    throw inputError("bad-count", `undo takes a number of batches, such as 2, not "${count}".`);
  }
  const editor = createBatchEditor({ roots: [findProjectRoot(process.cwd())], cwd: process.cwd() });
  const describe = ({ time, files }: PastBatch): string => `${time}  ${files.map(editor.nameOf).join(", ")}`;

  if (options.list) {
    const batches = editor.history();
    const rows = batches.map((batch, at) => `${at + 1}  ${describe(batch)}`);
    return printResult(options, { batches }, () => rows.join("\n") || "There is no batch to undo here.");
  }
  // Undoing an interrupted batch is what the user asked for; the one before it must then stay.
  const interrupted = (await editor.recover()).filter(({ outcome }) => outcome === "rolled-back");
  const left = Number(count) - interrupted.length;
  const undone = left > 0 ? await editor.undo(left) : [];
  printResult(options, { undone, interrupted }, () =>
    [
      ...interrupted.map(({ files, kept }) => {
        const note = kept.length > 0 ? ` (changed since, and kept: ${kept.map(editor.nameOf).join(", ")})` : "";
        return `Rolled back an interrupted batch: ${files.map(editor.nameOf).join(", ")}${note}`;
      }),
      ...undone.map((batch) => `Undid ${describe(batch)}`),
    ].join("\n"),
  );
}
