import type { Command } from "commander";
import { examples } from "../../cli/output.js";

export function declareEditCommands(program: Command): void {
  program
    .command("undo")
    .description("revert the last run in place or replace_batch edits here; later changes are never overwritten")
    .argument("[count]", "how many runs or batches to revert", "1")
    .option("--list", "show the batches that can be undone, and change nothing")
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples("devflow undo", "devflow undo --list", "devflow undo 3"))
    .action(async (count, options) => (await import("./undo.js")).undoCommand(count, options));
}
