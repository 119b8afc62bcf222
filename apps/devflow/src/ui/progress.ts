import { styleText } from "node:util";
import type { Progress, Report } from "@devflow/harness/runs";
import cliTruncate from "cli-truncate";
import { count, dollars } from "./format.js";
import { plainText } from "./terminal.js";

const LINE_WIDTH = 120;
const CLEAR_LINE = "\r\u001b[2K";

/** A tool call in a few words: its files, command or question. */
function describeCall(name: string, input: unknown): string {
  const subjects = (value: unknown): string[] => {
    if (typeof value === "string") return [value];
    if (Array.isArray(value)) return value.flatMap(subjects);
    if (!value || typeof value !== "object") return [];
    const { file_path, outcome, command, ...rest } = value as Record<string, unknown>;
    return subjects(file_path ?? outcome ?? command ?? Object.values(rest).find((item) => subjects(item).length > 0));
  };
  return `${name} ${[...new Set(subjects(input))].join(", ")}`;
}

export function oneLine(text: string, width = process.stderr.columns || LINE_WIDTH): string {
  return cliTruncate(plainText(text.slice(0, 1000)).replaceAll(/(?<=\S)\s+/g, " "), width - 1);
}

/** The line that an event leaves in the log, if any. */
export function logLine(event: Progress): string | undefined {
  switch (event.type) {
    case "run":
      return `Run ${event.id}`;
    case "stage-start":
      return `[${event.stage}]`;
    case "stage-end":
      return `  -> ${event.outcome}: ${event.summary}`;
    case "command":
      return `  $ ${event.command}`;
    case "tool-call":
      return `  ${describeCall(event.name, event.input)}`;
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

interface ProgressView {
  report: Report;
  /** Takes the live line away, before a prompt or the result. */
  clear(): void;
}

/** A plain log on stderr. On a terminal, a live line below it shows the stage, action, context size and cost. */
export function showProgress(): ProgressView {
  const { stderr } = process;
  const live = { stage: "", action: "", context: 0, spent: "" };
  const clear = (): void => void (stderr.isTTY && stderr.write(CLEAR_LINE));
  return {
    clear,
    report(event): void {
      if (event.type === "text") return;
      if (event.type === "stage-start") Object.assign(live, { stage: event.stage, action: "starting", context: 0 });
      if (event.type === "request")
        Object.assign(live, { action: "waiting for the model", context: event.contextTokens });
      if (event.type === "tool-call") live.action = event.name;
      if (event.type === "command") live.action = event.command;
      if (event.type === "usage") {
        live.spent = `${event.requests} requests, ${event.cost === undefined ? `${count(event.inputTokens + event.outputTokens)} tokens` : dollars(event.cost)}`;
      }
      const line = logLine(event);
      clear();
      if (line) stderr.write(`${event.type === "note" ? plainText(line) : oneLine(line)}\n`);
      const status = [live.stage, live.context > 0 && `context ${count(live.context)}`, live.spent, live.action]
        .filter(Boolean)
        .join(" | ");
      if (stderr.isTTY && status) stderr.write(styleText("dim", oneLine(status), { stream: stderr }));
    },
  };
}
