import { SeenLines } from "@devflow/code-map";
import { createHandoff } from "@devflow/handoff";
import { changesBetween, type Verdict } from "@devflow/workspace";
import { KNOWLEDGE_DIR } from "../knowledge/notes.js";
import { renderFinding } from "../state/fields.js";
import { lastChecks, lastCommit, lastReview, openFindings, outcomeIs } from "../state/history.js";
import { describeProof } from "../state/proof.js";
import type { Handler, RunProof, State } from "../state/types.js";
import { problemsWithAnswer, wholeChange } from "./acceptance.js";
import { Checker } from "./checker.js";
import type { Run, Stage } from "./stage.js";

const isCode = ({ file }: { file: string }): boolean => !file.startsWith(`${KNOWLEDGE_DIR}/`);

async function conclude(stage: Stage): Promise<{ outcome: string; summary: string; proof?: RunProof }> {
  const { state, dir, checker } = stage;
  const isAnswer = state.history.slice(-1).some((record) => outcomeIs(record, "answered"));
  if (isAnswer && (await problemsWithAnswer(stage)).length === 0)
    return { outcome: "answered", summary: "No change was needed." };
  if (!(await wholeChange(stage)).some(isCode)) return { outcome: "failed", summary: "Nothing was changed." };
  const open = openFindings(state).filter(({ blocking }) => blocking);
  if (open.length > 0) return { outcome: "failed", summary: `Unresolved:\n${open.map(renderFinding).join("\n")}` };

  const known = lastChecks(state);
  const isCurrent = known?.proof && !(await changesBetween(dir, known.run.tree, lastCommit(state))).some(isCode);
  const verdict = isCurrent ? known : await checker.prove();
  if (!verdict.proof) return { outcome: "failed", summary: verdict.text };
  const { level, reason } = verdict.proof;
  const unread = level === "unverified" ? [] : notAccepted(verdict, state);
  const isAccepted = level !== "unverified" && forReview(verdict).length > 0;
  const proof: RunProof =
    unread.length > 0
      ? { level: "unverified", reason: `No review accepted these changes to tests and checks: ${unread.join("; ")}.` }
      : { level, reason: isAccepted ? `${reason} The Reviewer accepted its changes to old tests or checks.` : reason };
  return { outcome: "completed", summary: describeProof(proof), proof };
}

const forReview = (verdict: Verdict | undefined): string[] => [
  ...(verdict?.proof?.changedTests.map(({ file, name }) => `${file} > ${name}`) ?? []),
  ...(verdict?.changedChecks ?? []),
];

/** Edits to old tests and checks count as accepted if they were before the Reviewer when it last approved. */
function notAccepted(verdict: Verdict, state: State): string[] {
  const review = lastReview(state);
  const earlier = review && outcomeIs(review, "approved") ? state.history.slice(0, state.history.indexOf(review)) : [];
  const shown = forReview(lastChecks({ ...state, history: earlier }));
  return forReview(verdict).filter((item) => !shown.includes(item));
}

/** The last word, by program. Whatever path led here: no change, a new failure or an open finding is not `completed`. */
export function concludeStage(run: Run): Handler {
  return async (job) => {
    const checker = new Checker(run, job);
    const { proof, ...ending } = await conclude({ ...run, ...job, checker, seen: new SeenLines() });
    const facts = { commit: lastCommit(job.state), checks: checker.latest, proof };
    return { type: "finished", handoff: createHandoff(ending), facts };
  };
}
