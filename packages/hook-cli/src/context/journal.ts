import { clipToTokens } from "@devflow/core/tokens";
import { numberOf, stringOf } from "../payload.js";
import { appendRecord, latestRecords } from "../records.js";
import { conversationFile } from "../state.js";
import type { EventContext, HookEvent } from "../types.js";

const MAX_READ_BYTES = 2 ** 20;
const COMMAND_TOKENS = 75;

export const promptsFile = (context: EventContext): string => conversationFile(context, "prompts.jsonl");
const commandsFile = (context: EventContext): string => conversationFile(context, "commands.jsonl");

/** Slash commands and the host's own notices are not what the user asked for. */
const NOT_A_REQUEST = /^\s*([/$][\w:-]+\s*$|\/(handoff|compact)\b|<(task-notification|system-reminder))/;

export function notePrompt(event: HookEvent<"prompt">): undefined {
  if (!NOT_A_REQUEST.test(event.text)) appendRecord(promptsFile(event), { text: event.text });
}

export function noteCommand(event: HookEvent<"command">): void {
  const { command, exitCode } = event;
  // A longer one is a script, and worth nothing when cut.
  if (exitCode !== undefined && clipToTokens(command, COMMAND_TOKENS) === command) {
    appendRecord(commandsFile(event), { command, exitCode });
  }
}

/** Oldest first. A repeat is left out, as two installs each note every message. */
export function readPrompts(context: EventContext): string[] {
  const records = [...latestRecords(promptsFile(context), "{", Number.POSITIVE_INFINITY)];
  const texts = records.flatMap(({ text }) => stringOf(text) ?? []).reverse();
  return texts.filter((text, at) => text !== texts[at - 1]);
}

/** The last exit code of each command, newest first. */
export function readCommands(context: EventContext): Map<string, number> {
  const latest = new Map<string, number>();
  for (const record of latestRecords(commandsFile(context), "{", MAX_READ_BYTES)) {
    const [command, exitCode] = [stringOf(record.command), numberOf(record.exitCode)];
    if (command && exitCode !== undefined && !latest.has(command)) latest.set(command, exitCode);
  }
  return latest;
}
