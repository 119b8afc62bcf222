import { codeOf } from "@devflow/core/errors";
import { findChat, listChats } from "@devflow/harness/chats";
import { findRun } from "@devflow/harness/runs";
import { printResult } from "../../cli/output.js";
import { writeChatPage } from "../../report/chat-page.js";
import { writeRunPage } from "../../report/run-page.js";
import type { OutputFlags } from "./print.js";

interface ReportFlags extends OutputFlags {
  out?: string;
  chat?: boolean;
}

async function write(wanted: string | undefined, { out, chat }: ReportFlags): Promise<{ id: string; file: string }> {
  const cwd = process.cwd();
  if (!chat) {
    try {
      const folders = findRun(cwd, wanted);
      return { id: folders.id, file: await writeRunPage(folders, out) };
    } catch (error) {
      if (codeOf(error) !== "no-run" || !listChats(cwd).some(({ id }) => id.endsWith(wanted ?? ""))) throw error;
    }
  }
  const { id, root } = findChat(cwd, wanted);
  return { id, file: await writeChatPage(root, id, out) };
}

export async function report(id: string | undefined, flags: ReportFlags): Promise<void> {
  const written = await write(id, flags);
  printResult(flags, written, () => written.file);
}
