import type { RunView } from "@devflow/harness/runs";
import { EXIT, printEvent, printResult } from "../../cli/output.js";
import { describeRun } from "../../ui/run-text.js";
import { bad, bold, care, good } from "../../ui/style.js";
import { plainText } from "../../ui/terminal.js";

export interface OutputFlags {
  json?: boolean;
  events?: boolean;
}

const EXIT_CODES = {
  completed: EXIT.done,
  answered: EXIT.done,
  failed: EXIT.failed,
  paused: EXIT.paused,
  running: EXIT.paused,
};

/** Marks the summary's headings and the outcome, where stdout takes colour. */
function highlight(text: string, { id, status, proof }: RunView): string {
  const paint = status === "failed" ? bad : EXIT_CODES[status] === EXIT.done && proof !== "unverified" ? good : care;
  const mark = (line: string): string =>
    line.startsWith(`Run ${id}: `) ? bold(paint(line)) : /^#+ /.test(line) ? bold(line) : line;
  return text.split("\n").map(mark).join("\n");
}

export function printRun(view: RunView, flags: OutputFlags, closing?: string): void {
  if (flags.events) printEvent({ type: "result", ...view });
  else printResult(flags, view, () => highlight(plainText(describeRun(view, closing)), view));
}

/** For a command that drove the run: its exit code tells how that went. */
export function printOutcome(view: RunView, flags: OutputFlags, closing?: string): void {
  printRun(view, flags, closing);
  if (flags.json && view.reason) console.error(plainText(`devflow: ${view.status}: ${view.reason}`));
  process.exitCode = EXIT_CODES[view.status];
}
