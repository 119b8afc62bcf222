// Reads stored chats without loading the engine.
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import type { AgentEvent, JournalEntry } from "@devflow/agent";
import { inputError } from "@devflow/core/errors";
import { JsonLog } from "@devflow/core/log";
import { readEntries, sumEntries } from "@devflow/ledger/entries";
import { chatsDir, checkoutRoot, journalsDir, listChatIds, startTimeOf } from "../state/folders.js";
import { titleOf } from "../state/title.js";
import { type UsageView, usageView } from "../state/view.js";
import type { Shown } from "./shown.js";

export type HistoryItem =
  { type: "user"; text: string } | Extract<AgentEvent, { type: "text" | "tool-call" | "tool-result" }> | Shown;

export interface ChatFolder {
  id: string;
  root: string;
  /** Usage, conversations and artifacts, laid out as a run's. */
  dir: string;
}

export interface ChatView {
  id: string;
  title: string;
  startedAt: string;
  updatedAt: string;
  /** The user's messages. */
  turns: number;
  usage: UsageView;
}

/** Each `clear` starts the next one. */
export const conversationName = (number: number): string => (number > 1 ? `chat-${number}` : "chat");

const journalOf = (dir: string, number: number): string =>
  path.join(journalsDir(dir), `${conversationName(number)}.jsonl`);

function itemsOf(entry: JournalEntry): HistoryItem[] {
  if (entry.type === "user") return [{ type: "user", text: entry.text }];
  if (entry.type === "result")
    return [{ type: "tool-result", id: entry.id, name: entry.name, text: entry.text, isError: entry.isError ?? false }];
  if (entry.type !== "response" || entry.handoff) return [];
  return entry.content.flatMap((part): HistoryItem[] => {
    if (part.type === "tool-call")
      return [{ type: "tool-call", id: part.toolCallId, name: part.toolName, input: part.input }];
    return part.type === "text" ? [{ type: "text", text: part.text }] : [];
  });
}

export function historyOf(dir: string, conversation: number): HistoryItem[] {
  return new JsonLog<JournalEntry>(journalOf(dir, conversation), { version: 1 }).read().flatMap(itemsOf);
}

/** Oldest first. A chat in which nothing was said is found only by its whole id, as an editor keeps that. */
function chatFolders(cwd: string, wanted?: string): ChatFolder[] {
  const root = checkoutRoot(cwd);
  return listChatIds(root)
    .map((id) => ({ id, root, dir: path.join(chatsDir(root), id) }))
    .filter(({ id, dir }) => id === wanted || existsSync(journalsDir(dir)));
}

/** The chat with this id or this end of an id; the latest if none is given. */
export function findChat(cwd: string, id?: string): ChatFolder {
  const found = chatFolders(cwd, id).findLast((chat) => chat.id.endsWith(id ?? ""));
  if (found) return found;
  const chats = chatsDir(checkoutRoot(cwd));
  throw inputError("no-chat", id ? `There is no chat "${id}" in ${chats}.` : "There is no chat to resume here.");
}

function viewOf({ id, dir }: ChatFolder): ChatView & { history: HistoryItem[] } {
  const numbers: number[] = [];
  while (existsSync(journalOf(dir, numbers.length + 1))) numbers.push(numbers.length + 1);
  const history = numbers.flatMap((number) => historyOf(dir, number));
  const said = history.filter((item) => item.type === "user");
  return {
    id,
    title: titleOf(said[0]?.text ?? ""),
    startedAt: new Date(startTimeOf(id)).toISOString(),
    updatedAt: statSync(numbers.length > 0 ? journalOf(dir, numbers.length) : dir).mtime.toISOString(),
    turns: said.length,
    usage: usageView(sumEntries(readEntries(path.join(dir, "usage.jsonl")))),
    history,
  };
}

/** Newest first. */
export function listChats(cwd: string): ChatView[] {
  return chatFolders(cwd)
    .reverse()
    .map((folder) => {
      const { history: _, ...view } = viewOf(folder);
      return view;
    });
}

/** With all of its history, from before a `clear` too. */
export function viewChat(cwd: string, id?: string): ChatView & { dir: string; history: HistoryItem[] } {
  const folder = findChat(cwd, id);
  return { ...viewOf(folder), dir: folder.dir };
}
