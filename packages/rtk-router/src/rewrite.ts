import type { Classification } from "./classify/types.js";
import { rtkSuspicion } from "./fold/clues.js";
import { type Decision, type FoldJob, whyNative } from "./fold/decide.js";
import { excerptOf } from "./fold/excerpt.js";
import type { FoldOptions } from "./fold/options.js";
import { openRtk } from "./fold/rtk.js";
import { Conversation } from "./state/conversation.js";

interface RewritePlan {
  /** What to run instead. Absent: the command itself. */
  command?: string;
  refusal?: string;
  /** A fallback without `text` asks for the native command to be run. */
  review?(job: FoldJob): Promise<Decision>;
}

interface Request {
  command: string;
  verdict: Classification;
  conversation: string;
  cwd: string;
}

/** The `rtk-rewrite` backend. It leaves no raw output, so its result can only be judged by its looks. */
export async function planRewrite(
  { command, verdict, conversation, cwd }: Request,
  options: FoldOptions & { stateDir: string; maxTokens: number },
): Promise<RewritePlan> {
  if (options.backend !== "rtk-rewrite") return {};
  const rtk = openRtk(options.stateDir, options.rtk);

  async function review({ raw, exitCode, expect }: FoldJob): Promise<Decision> {
    const excerpt = await excerptOf(raw, options.maxTokens, expect);
    const text = excerpt.text(false);
    const looks = excerpt.isCut ? "truncated" : rtkSuspicion(text, exitCode);
    const doubt = looks ?? (expect?.some((term) => !text.includes(term)) ? "clue-missing" : undefined);
    try {
      rtk.judgeRewrite(looks === undefined);
      const state = new Conversation(options.stateDir, conversation);
      if (doubt && verdict.kind === "search") state.noteBroadSearch(command);
      if (doubt === "clue-missing") state.noteMissedClue();
    } catch {
      // The command has run, so its output matters more than the bookkeeping.
    }
    if (!doubt) return { outcome: "adopted", reason: "folded", backend: "rtk-rewrite" };

    const decision: Decision = { outcome: "fallback", reason: doubt, backend: "rtk-rewrite" };
    // Only what reads is safe to repeat: a test or a build may have side effects.
    if (verdict.kind === "search" || verdict.kind === "read") return decision;
    const note = `[rtk's output may be incomplete (${doubt}); put DEVFLOW_NATIVE=1 before the command to see all of it]`;
    return { ...decision, text: `${text.trimEnd()}\n${note}\n` };
  }

  try {
    if (whyNative(verdict, conversation, options)) return {};
    const answer = await rtk.rewrite(command, cwd);
    return "refusal" in answer ? answer : { command: answer.text, review };
  } catch {
    return { refusal: "error" };
  }
}
