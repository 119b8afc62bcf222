// The checks that follow a refused batch in the same reply would run on the old code, and a commit would lack the edits.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { conversationFile, writeState } from "../state.js";
import type { EventContext } from "../types.js";

const refusalFile = (context: EventContext): string => conversationFile(context, "refused");

export function noteRefusal(context: EventContext): undefined {
  writeState(refusalFile(context), context.turn ?? "");
}

/** An interrupted round has no end, so a refusal also lapses with the user's next message. */
export function followsRefusal(context: EventContext): boolean {
  const file = refusalFile(context);
  return existsSync(file) && readFileSync(file, "utf8") === context.turn;
}

export function forgetRefusal(context: EventContext): void {
  rmSync(refusalFile(context), { force: true });
}
