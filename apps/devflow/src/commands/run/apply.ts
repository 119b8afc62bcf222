import { type AppliedRun, type ApplyOptions, applyRun } from "@devflow/harness/apply";
import { printResult } from "../../cli/output.js";
import type { OutputFlags } from "./print.js";

function describe({ branch, applied, files, lockfiles }: AppliedRun): string {
  if (files.length === 0)
    return applied === "merged"
      ? `${branch} is in your history already.`
      : `Your files already have the change of ${branch}.`;
  const done = {
    merged: `Merged ${branch}.`,
    squashed: `Committed the change of ${branch} as one commit.`,
    patched: `Applied the change of ${branch} to your working tree, uncommitted: the run began from work that HEAD lacks.`,
  }[applied];
  return lockfiles.length > 0 ? `${done}\nIt changes ${lockfiles.join(", ")}: install your packages again.` : done;
}

export async function apply(
  id: string | undefined,
  flags: OutputFlags & Pick<ApplyOptions, "force" | "squash" | "message">,
): Promise<void> {
  const interrupt = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => interrupt.abort());
  const result = await applyRun({ ...flags, root: process.cwd(), id, signal: interrupt.signal });
  printResult(flags, result, () => describe(result));
}
