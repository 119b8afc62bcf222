import type { Answer } from "@devflow/workflow";
import { commandInQuestion, describeQuestion } from "../state/question.js";
import type { State } from "../state/types.js";

export interface RunQuestion {
  /** A `gate` or a `command` takes a yes or a no; a `question` takes a note. */
  kind: "gate" | "question" | "command";
  /** All that the user needs to see in order to answer. */
  text: string;
}

export type Reply = Omit<Answer, "dispatch">;

/** With no reply, the run stays paused. */
export type Ask = (question: RunQuestion, signal: AbortSignal) => Promise<Reply | undefined> | Reply | undefined;

export function questionOf(state: State): RunQuestion {
  const kind = commandInQuestion(state) ? "command" : (state.question?.kind ?? "question");
  return { kind, text: describeQuestion(state) ?? "" };
}

/** `yes` passes gates and lets a role decide its own questions. It never approves a command. */
export function unattendedReply(state: State): Reply | undefined {
  if (state.question?.kind === "gate") return { approved: true };
  if (commandInQuestion(state) || state.history.at(-1)?.role === "main") return undefined;
  return {
    approved: true,
    note: "Nobody is here to answer. Choose the most reasonable option and record it in decisions.",
  };
}
