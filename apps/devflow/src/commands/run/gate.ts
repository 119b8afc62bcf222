import { renderList } from "@devflow/handoff";
import type { Reply, RunQuestion } from "@devflow/harness";
import { viewRunInDetail } from "@devflow/harness";
import type { RunFolders } from "@devflow/harness/runs";
import { createRedactor } from "@devflow/workspace/secrets";
import { ask, yesOrNo } from "../../ui/terminal.js";

const HINTS = {
  gate: "y to approve, n to refuse, or say what to change",
  command: "y to run it, n to refuse, or say what to do instead",
  question: "Your answer",
};

/** Once there is a change, a gate is about that change and what the checks say of it. */
export async function gateMaterial(folders: RunFolders): Promise<{ patch: string; checks: string } | undefined> {
  const { diff, checks } = await viewRunInDetail(folders);
  return diff ? { patch: createRedactor(process.env)(diff), checks: renderList("Checks", checks) } : undefined;
}

export async function askUser({ kind, text }: RunQuestion, signal: AbortSignal): Promise<Reply | undefined> {
  for (;;) {
    const line = await ask(text, HINTS[kind], signal);
    if (line === undefined) return undefined;
    if (!line) continue;
    if (kind === "question") return { approved: true, note: line };
    const approved = yesOrNo(line);
    return approved === undefined ? { approved: false, note: line } : { approved };
  }
}
