import path from "node:path";
import { createBatchEditor, type PastBatch } from "@devflow/batch-edit";
import { inputError } from "@devflow/core/errors";
import { checkoutRoot, undoableRuns, undoNotes } from "@devflow/harness/runs";
import { printResult } from "../../cli/output.js";
import { findProjectRoot } from "../../config/load.js";
import { plainText } from "../../ui/terminal.js";

interface UndoOptions {
  list?: boolean;
  json?: boolean;
}

async function undoInPlace({ id, time }: { id: string; time: string }, options: UndoOptions): Promise<void> {
  const { undoRun } = await import("@devflow/harness");
  const run = await undoRun({ root: process.cwd(), id });
  const { restored } = run;
  const files = restored.map((name) => path.join(checkoutRoot(process.cwd()), name));
  printResult(options, { undone: [{ time, files }], interrupted: [], run }, () =>
    plainText([`Undid run ${id}: ${restored.join(", ") || "no file had to change"}`, ...undoNotes(run)].join("\n")),
  );
}

export async function undoCommand(count: string, options: UndoOptions): Promise<void> {
  if (!/^[1-9]\d*$/.test(count)) {
    throw inputError("bad-count", `undo takes a number of batches, such as 2, not "${count}".`);
  }
  const editor = createBatchEditor({ roots: [findProjectRoot(process.cwd())], cwd: process.cwd() });
  const describe = ({ time, files }: PastBatch): string => `${time}  ${files.map(editor.nameOf).join(", ")}`;

  const runs = undoableRuns(process.cwd());
  const newestFirst = (batches: PastBatch[]): (PastBatch | (typeof runs)[number])[] =>
    runs.length > 0 ? [...batches, ...runs].sort((a, b) => b.time.localeCompare(a.time)) : batches;

  if (options.list) {
    const batches = editor.history();
    const rows = newestFirst(batches).map(
      (each, at) => `${at + 1}  ${"id" in each ? `${each.time}  run ${each.id}` : describe(each)}`,
    );
    const listed = { batches, ...(runs.length > 0 && { runs }) };
    return printResult(options, listed, () => rows.join("\n") || "There is no batch to undo here.");
  }
  const next = runs.length > 0 ? newestFirst(editor.history()).slice(0, Number(count)) : [];
  const run = next.find((each) => "id" in each);
  if (run && count !== "1")
    throw inputError("bad-count", `Run ${run.id} is undone on its own. Undo one step at a time.`);
  if (run) return undoInPlace(run, options);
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
