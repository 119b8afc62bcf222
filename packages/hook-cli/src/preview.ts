// The host shows a batch only as its arguments, which do not say what the lines that they name hold now.
import { readContext } from "./hosts/protocol.js";
import { fieldsOf } from "./payload.js";
import { conversationFile, writeState } from "./state.js";
import type { Payload } from "./types.js";

const MAX_LINES = 300;

/** What a batch would change. Nothing if it would be refused. */
export type Preview = (input: Payload, payload: Payload) => Promise<string | undefined>;

/** Leaves a batch's diff for Claude Code's mod, which shows it to the user. */
export async function notePreview(payload: Payload, preview: Preview): Promise<void> {
  const input = fieldsOf(payload.tool_input);
  const diff = input.resume
    ? "This also applies the entries held from the last batch, so no diff can be shown."
    : ((await preview(input, payload)) ?? "");
  // A file's own control codes must not redraw what the user is about to approve.
  const all = diff.replaceAll(/[^\P{Cc}\n\t]/gu, "").match(/.+/g) ?? [];
  const lines = all.length > MAX_LINES ? [...all.slice(0, MAX_LINES), `[${all.length - MAX_LINES} more lines]`] : all;
  writeState(
    conversationFile(readContext(payload), "preview.json"),
    JSON.stringify({ call: payload.tool_use_id, lines }),
  );
}
