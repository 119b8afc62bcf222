import { readdirSync } from "node:fs";
import { inputError } from "@devflow/core/errors";
import { listChats, viewChat } from "@devflow/harness/chats";
import { chatsDir, checkoutRoot } from "@devflow/harness/runs";
import { printResult } from "../../cli/output.js";
import { count, dollars, table } from "../../ui/format.js";
import { plainText } from "../../ui/terminal.js";
import type { OutputFlags } from "./print.js";

const RECALLED_CHATS = 5;

export function list(words: string[], flags: OutputFlags): void {
  if (words.length > 0) throw inputError("bad-option", "--list and --json list the chats, and take no message.");
  const chats = listChats(process.cwd());
  const rows = chats.map(({ id, turns, usage, title }) => [id, count(turns), dollars(usage.cost), title]);
  printResult(flags, chats, () =>
    rows.length > 0
      ? `${plainText(table([["Chat", "Turns", "Cost", "First message"], ...rows], 4))}\n\nGo on with "devflow chat --resume ID"; the end of an id will do.`
      : "There is no chat yet.",
  );
}

/** What the user said in the latest chats, oldest first, and last of all in this one. */
export function earlierMessages(root: string, current: string): string[] {
  const others = readdirSync(chatsDir(checkoutRoot(root))).filter((id) => id !== current);
  return [...others.sort(), current].slice(-RECALLED_CHATS).flatMap((id) => {
    try {
      return viewChat(root, id).history.flatMap((item) => (item.type === "user" ? item.text : []));
    } catch {
      // An empty or damaged chat must not keep a new one from starting.
      return [];
    }
  });
}
