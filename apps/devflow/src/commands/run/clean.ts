import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { inputError } from "@devflow/core/errors";
import { checkoutRoot, findRun, listRunIds, runFolders } from "@devflow/harness/runs";
import { hasEnded, RunStore } from "@devflow/workflow";
import { printResult } from "../../cli/output.js";
import type { OutputFlags } from "./print.js";

/** Never touches a branch, or a run whose work has not been handed over. */
export async function clean(id: string | undefined, flags: OutputFlags & { records?: boolean }): Promise<void> {
  const root = checkoutRoot(process.cwd());
  const cleaned: string[] = [];
  for (const folders of id ? [findRun(root, id)] : listRunIds(root).map((each) => runFolders(root, each))) {
    if (!hasEnded(await new RunStore(folders.dir).read()) || !existsSync(folders.summary)) {
      if (id) throw inputError("run-unfinished", `Run ${folders.id} has not ended. Resume or abort it first.`);
      continue;
    }
    const present = [folders.work, ...(flags.records ? [folders.dir] : [])].filter((dir) => existsSync(dir));
    for (const dir of present) await rm(dir, { recursive: true, force: true });
    if (present.length > 0) cleaned.push(folders.id);
  }
  printResult(flags, { cleaned }, () =>
    cleaned.length > 0 ? `Cleaned ${cleaned.join(", ")}.` : "There is nothing to clean.",
  );
}
