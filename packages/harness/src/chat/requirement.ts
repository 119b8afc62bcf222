import { inputError } from "@devflow/core/errors";
import { joinSections } from "../state/sections.js";
import type { HistoryItem } from "./stored.js";

/** A turn that changed files and ended with a reply has dealt with what was said before it, even if it was undone. */
function sortMessages(history: HistoryItem[]): { settled: string[]; open: string[] } {
  const [settled, open]: [string[], string[]] = [[], []];
  let hasEdited = false;
  for (const [at, item] of history.entries()) {
    hasEdited ||= item.type === "edit";
    if (item.type !== "user") continue;
    if (hasEdited && history[at - 1]?.type === "text") {
      settled.push(...open.splice(0));
      hasEdited = false;
    }
    open.push(item.text);
  }
  return { settled, open };
}

/** A conversation's latest task, as a run takes it. The model's last reply, often its plan, is not the user's own words. */
export function taskOf(history: HistoryItem[], extra = ""): { requirement: string; ownWords: string } {
  const added: HistoryItem[] = extra.trim() ? [{ type: "user", text: extra.trim() }] : [];
  const { settled, open } = sortMessages([...history, ...added]);
  const ownWords = joinSections(open);
  if (!ownWords) throw inputError("empty-input", "There is no task yet. Say what to do first.");
  const reply = history.findLast(({ type }) => type === "text");
  const requirement = joinSections([
    ownWords,
    settled.length > 0 &&
      `Earlier messages, done or taken back since. They are background, not the task:\n${joinSections(settled).replaceAll(/^/gm, "> ")}`,
    reply?.type === "text" && `That was said in a chat, whose agent last replied:\n${reply.text}`,
  ]);
  return { requirement, ownWords };
}
