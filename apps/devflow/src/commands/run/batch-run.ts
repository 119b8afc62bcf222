import { inputError } from "@devflow/core/errors";
import { answerOnTemporal, type Reply } from "@devflow/harness";
import { findBatchRun } from "@devflow/harness/batch";
import { findRun } from "@devflow/harness/runs";
import { printResult } from "../../cli/output.js";
import { connect } from "../../config/temporal.js";
import { say } from "../../ui/terminal.js";

function isHere(id: string): boolean {
  try {
    return Boolean(findRun(process.cwd(), id));
  } catch {
    return false;
  }
}

/**
 * Lets `approve` and its like reach a batch's run from any folder. For one on this machine it changes to the run's
 * repository. True if the run is on Temporal, and has got its answer there.
 */
export async function reachBatchRun(
  id: string | undefined,
  flags: { json?: boolean },
  answer?: Reply,
): Promise<boolean> {
  const found = id && !isHere(id) ? findBatchRun(id) : undefined;
  if (!found?.temporal) {
    if (!found?.folder) return false;
    process.chdir(found.folder);
    say(`The run is in ${found.folder}`);
    return false;
  }
  const { run, batch } = found;
  if (!answer)
    throw inputError("on-temporal", `Run ${run} is on Temporal. Use "devflow batch --resume ${batch}", or --abort.`);
  await answerOnTemporal({ id: run, answer, connect });
  const text = `Sent to run ${run}. To follow it: devflow batch --resume ${batch}`;
  printResult(flags, { id: run, status: "running", batch }, () => text);
  return true;
}
