import { writeAtomic } from "@devflow/core/files";
import { deliver, diffBetween } from "@devflow/workspace";
import type { Config } from "../state/config.js";
import type { RunFolders } from "../state/folders.js";
import { baseCommit } from "../state/history.js";
import type { State } from "../state/types.js";
import { writeSummary } from "./summary.js";

/** Leaves the summary in the run's folder, and the work, finished or not, on a branch of the user's repository. */
export async function handOver(
  folders: RunFolders,
  { config, redact }: { config: Config; redact(text: string): string },
  state: State,
): Promise<void> {
  const { input, history, status } = state;
  const hasWork = !input.reviewBase && history.length > 0 && status !== "answered";
  const patch = hasWork && (await diffBetween(folders.clone, baseCommit(state), "HEAD"));
  if (patch) {
    await deliver(folders.root, folders.clone, folders.branch, input.commit);
    await writeAtomic(folders.patch, redact(`${patch}\n`));
  }
  // Last, because the summary marks the run as handed over: from then on `clean` may remove the clone.
  await writeAtomic(folders.summary, redact(await writeSummary({ folders, dir: folders.clone, config }, state)));
}
