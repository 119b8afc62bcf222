import { createHandoff } from "@devflow/handoff";
import { changesBetween } from "@devflow/workspace";
import { KNOWLEDGE_DIR } from "../knowledge/notes.js";
import { renderFinding } from "../state/fields.js";
import { lastChecks, lastCommit, openFindings, outcomeIs } from "../state/history.js";
import type { Handler } from "../state/types.js";
import { problemsWithAnswer, wholeChange } from "./acceptance.js";
import { Checker } from "./checker.js";
import type { Run, Stage } from "./stage.js";

const isCode = ({ file }: { file: string }): boolean => !file.startsWith(`${KNOWLEDGE_DIR}/`);

async function conclude(stage: Stage): Promise<{ outcome: string; summary: string }> {
  const { state, dir, checker } = stage;
  const isAnswer = state.history.slice(-1).some((record) => outcomeIs(record, "answered"));
  if (isAnswer && (await problemsWithAnswer(stage)).length === 0)
    return { outcome: "answered", summary: "No change was needed." };
  if (!(await wholeChange(stage)).some(isCode)) return { outcome: "failed", summary: "Nothing was changed." };
  const open = openFindings(state).filter(({ blocking }) => blocking);
  if (open.length > 0) return { outcome: "failed", summary: `Unresolved:\n${open.map(renderFinding).join("\n")}` };

  const known = lastChecks(state);
  const isCurrent = known && !(await changesBetween(dir, known.run.tree, lastCommit(state))).some(isCode);
  const { status, text } = isCurrent ? known : await checker.check();
  if (status === "failed") return { outcome: "failed", summary: text };
  return {
    outcome: "completed",
    summary: status === "passed" ? "The change passes the checks." : "The change is unverified.",
  };
}

/** The last word, by program. Whatever path led here: no change, a new failure or an open finding is not `completed`. */
export function concludeStage(run: Run): Handler {
  return async (job) => {
    const checker = new Checker(run, job);
    const handoff = createHandoff(await conclude({ ...run, ...job, checker }));
    return { type: "finished", handoff, facts: { commit: lastCommit(job.state), checks: checker.latest } };
  };
}
