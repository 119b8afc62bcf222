import type { Progress } from "@devflow/harness/runs";
import cliTruncate from "cli-truncate";
import { count } from "./format.js";
import { plainText } from "./terminal.js";

const LINE_WIDTH = 120;

/** What a tool call is about: its files, command or question. */
export function subjectOf(input: unknown): string {
  const subjects = (value: unknown): string[] => {
    if (typeof value === "string") return [value];
    if (Array.isArray(value)) return value.flatMap(subjects);
    if (!value || typeof value !== "object") return [];
    const { file_path, outcome, command, blocks, ...rest } = value as Record<string, unknown>;
    if (typeof blocks === "string") return blocks.match(/(?<=^@@ ).*/gm) ?? [];
    return subjects(file_path ?? outcome ?? command ?? Object.values(rest).find((item) => subjects(item).length > 0));
  };
  return [...new Set(subjects(input))].join(", ");
}

export function oneLine(text: string, width = process.stderr.columns || LINE_WIDTH): string {
  return cliTruncate(plainText(text.slice(0, 1000)).replaceAll(/(?<=\S)\s+/g, " "), width - 1);
}

export const describeExit = ({ exitCode, timedOut }: { exitCode: number; timedOut: boolean }): string =>
  timedOut ? "timed out" : `exit ${exitCode}`;

/** An event in words, if it needs any. */
export function describeEvent(event: Progress): string | undefined {
  switch (event.type) {
    case "run":
      return `Run ${event.id}`;
    case "stage-start":
      return `[${event.stage}]`;
    case "stage-end":
      return `  -> ${event.outcome}: ${event.summary}`;
    case "command":
      return `  $ ${event.command}`;
    case "command-result":
      return event.exitCode === 0 ? undefined : `  ! ${describeExit(event)}: ${event.command}`;
    case "tool-call":
      return `  ${event.name} ${subjectOf(event.input)}`;
    case "tool-result":
      return event.isError ? `  ! ${event.text}` : undefined;
    case "retry":
      return `  Retrying in ${Math.ceil(event.delayMs / 1000)} s: ${event.message}`;
    case "rollover":
      return `  Fresh conversation: ${count(event.fromTokens)} -> ${count(event.toTokens)} tokens`;
    case "note":
      return `  Note: ${event.text}`;
    default:
      return undefined;
  }
}

/** The line that an event leaves in a plain log, if any. Only a note is never cut. */
export function logLine(event: Progress): string | undefined {
  const line = describeEvent(event);
  return line && (event.type === "note" ? line : oneLine(line));
}
