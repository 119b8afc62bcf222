import { describeChange, diffRun, type RunDiff } from "@devflow/harness/diff";
import { printResult } from "../../cli/output.js";
import { colourPatch } from "../../ui/diff-text.js";
import { counted } from "../../ui/format.js";
import { plainText, say } from "../../ui/terminal.js";
import type { OutputFlags } from "./print.js";

function statOf({ files }: RunDiff): string {
  const total = (side: "added" | "removed"): number => files.reduce((sum, file) => sum + file[side], 0);
  const last = `${counted(files.length, "file")} changed (+${total("added")} -${total("removed")})`;
  return plainText([...files.map(describeChange), last].join("\n"));
}

export async function diff(id: string | undefined, flags: OutputFlags & { stat?: boolean }): Promise<void> {
  const result = await diffRun({ root: process.cwd(), id });
  if (!result.diff && !flags.json) say(`Run ${result.id} has changed nothing.`);
  else if (flags.stat || flags.json)
    printResult(flags, flags.stat ? { ...result, diff: undefined } : result, () => statOf(result));
  // A pipe gets the patch as it is, for `git apply`.
  else process.stdout.write(process.stdout.isTTY ? colourPatch(result.diff) : result.diff);
}
