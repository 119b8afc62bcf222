import path from "node:path";
import { chatDiff, type HistoryItem } from "@devflow/harness";
import { viewChat } from "@devflow/harness/chats";
import { createRedactor } from "@devflow/workspace/secrets";
import { patchOf } from "../ui/diff-text.js";
import { counted, dollars } from "../ui/format.js";
import { subjectOf } from "../ui/progress.js";
import { diffFiles } from "./diff-section.js";
import { type Html, html } from "./html.js";
import { renderPage } from "./page.js";
import { tokensSection } from "./run-page.js";
import { writePage } from "./write-page.js";

function conversation(history: HistoryItem[]): Html {
  const results = new Map(history.flatMap((item) => (item.type === "tool-result" ? [[item.id, item]] : [])));
  const items = history.map((item) => {
    if (item.type === "user") return html`<p class="lines outcome hunk"><strong>You: ${item.text}</strong></p>`;
    if (item.type === "text") return html`<p class="lines">${item.text}</p>`;
    if (item.type !== "tool-call") return false;
    const result = results.get(item.id);
    const failed = result?.isError && html` <span class="tag bad">Failed</span>`;
    return html`<details><summary><code>${item.name}</code> ${subjectOf(item.input)}${failed}</summary><pre>${result?.text}</pre></details>`;
  });
  return html`${items}`;
}

/** Writes one offline page for a chat, and returns its path. */
export async function writeChatPage(root: string, id: string, out?: string): Promise<string> {
  const chat = viewChat(root, id);
  const patch = createRedactor(process.env)(patchOf(await chatDiff(root, id)));
  const body = html`<p class="note">Chat ${chat.id}</p>
<p><strong>Cost: ${dollars(chat.usage.cost)}</strong> for ${counted(chat.turns, "turn")}. Go on with <code>devflow chat --resume ${chat.id}</code></p>
<section><h2>Diff</h2>${patch ? diffFiles(patch) : html`<p>Nothing changed.</p>`}</section>
<section><h2>Conversation</h2>${conversation(chat.history)}</section>${await tokensSection(chat.dir, chat)}`;
  const file = path.resolve(out ?? path.join(chat.dir, "report.html"));
  await writePage(file, await renderPage(chat.title, body));
  return file;
}
