import { inputError } from "@devflow/core/errors";
import { joinSections } from "../state/sections.js";
import type { HistoryItem } from "./stored.js";

/** A conversation's task, as a run takes it. The model's last reply, often its plan, is not the user's own words. */
export function taskOf(history: HistoryItem[], extra = ""): { requirement: string; ownWords: string } {
  const said = history.map((item) => item.type === "user" && item.text);
  const ownWords = joinSections([...said, extra.trim()]);
  if (!ownWords) throw inputError("empty-input", "There is no task yet. Say what to do first.");
  const reply = history.findLast(({ type }) => type === "text");
  const plan = reply?.type === "text" && `That was said in a chat, whose agent last replied:\n${reply.text}`;
  return { requirement: joinSections([...said, plan, extra.trim()]), ownWords };
}
