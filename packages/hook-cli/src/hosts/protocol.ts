// What Claude Code, CodeBuddy and Codex share: the envelope of a payload, and of a reply.
import path from "node:path";
import { fieldsOf, numberOf, stringOf } from "../payload.js";
import type { Decision, EventContext, EventDetail, Payload, RoundCall } from "../types.js";

export const BATCH_TOOL = "mcp__devflow__replace_batch";
const READ_TOOL = "mcp__devflow__read";
export const EDIT_TOOLS = ["Edit", "replace_in_file"];
const CHANGE_TOOLS = ["MultiEdit", "Write", "NotebookEdit", "Bash", "PowerShell", "write_to_file", "execute_command"];

export function guidance(editing: string): string {
  return `DevFlow: ${editing} Run the relevant checks in the same reply as the edit.`;
}

export const BATCH_GUIDANCE: string = guidance(
  "Use its search and read. Send all edits you can foresee, across files, in one replace_batch call.",
);

export function readContext(payload: Payload, startDir?: string): EventContext {
  return {
    session: stringOf(payload.session_id) ?? "",
    agent: stringOf(payload.agent_id),
    // The payload's cwd follows the shell's `cd`.
    dir: path.resolve(startDir || (stringOf(payload.cwd) ?? ".")),
    cwd: stringOf(payload.cwd),
    turn: stringOf(payload.prompt_id) ?? stringOf(payload.generation_id) ?? stringOf(payload.turn_id),
    mode: stringOf(payload.permission_mode),
  };
}

export function describeCall(tool: unknown, input: Payload): Omit<RoundCall, "id"> {
  const name = stringOf(tool) ?? "";
  const file = stringOf(input.file_path) ?? stringOf(input.filePath);
  if (!EDIT_TOOLS.includes(name))
    return { kind: name === BATCH_TOOL || CHANGE_TOOLS.includes(name) ? "change" : "other" };
  // Replacing every match is a batch already, and one that replace_batch can only do with a count.
  return file && !input.replace_all ? { kind: "edit", file } : { kind: "change" };
}

export function readBeforeTool(payload: Payload): EventDetail | undefined {
  const input = fieldsOf(payload.tool_input);
  if (payload.tool_name === BATCH_TOOL) return { kind: "batch", input };
  if (payload.tool_name === READ_TOOL)
    return { kind: "read", targets: [input.targets].flat().flatMap((target) => stringOf(target) ?? []) };
  const call = stringOf(payload.tool_use_id) ?? "";
  const { kind, file } = describeCall(payload.tool_name, input);
  if (file) return { kind: "edit", call, file: path.resolve(stringOf(payload.cwd) ?? ".", file), input };
  return kind === "change" ? { kind, call, input } : undefined;
}

export function commandOf(payload: Payload): string | undefined {
  return payload.tool_name === "Bash" ? stringOf(fieldsOf(payload.tool_input).command) : undefined;
}

/** Both streams as a terminal would have shown them, near enough. */
export function printedBy(response: Payload): string {
  return [stringOf(response.stdout), stringOf(response.stderr)].filter(Boolean).join("\n");
}

export function inputTokensOf(usage: Payload): number {
  const parts = [usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens];
  return parts.reduce<number>((sum, part) => sum + (numberOf(part) ?? 0), 0);
}

/** The events that concern the conversation rather than a tool. */
export function readLifecycle(payload: Payload): EventDetail | undefined {
  switch (payload.hook_event_name ?? (payload.cost ? "Status" : "")) {
    case "SessionStart":
      return { kind: "start", source: stringOf(payload.source) ?? "startup", model: stringOf(payload.model) };
    case "UserPromptSubmit":
      return payload.is_internal_continuation ? undefined : { kind: "prompt", text: stringOf(payload.prompt) ?? "" };
    case "Stop":
      return { kind: "reply", text: stringOf(payload.last_assistant_message) ?? "" };
    case "PreCompact":
      return { kind: "compact", automatic: payload.trigger === "auto" };
    case "Status": {
      const contextTokens = inputTokensOf(fieldsOf(fieldsOf(payload.context_window).current_usage));
      return { kind: "status", contextTokens, cost: numberOf(fieldsOf(payload.cost).total_cost_usd) };
    }
    default:
      return undefined;
  }
}

export function hookOutput(payload: Payload, fields: object): string {
  return JSON.stringify({ hookSpecificOutput: { hookEventName: payload.hook_event_name, ...fields } });
}

export function writeDecision({ kind, text }: Exclude<Decision, { kind: "output" }>, payload: Payload): string {
  if (kind === "text") return text;
  if (kind === "hold") return JSON.stringify({ decision: "block", reason: text });
  if (kind === "context") return hookOutput(payload, { additionalContext: text });
  return hookOutput(payload, { permissionDecision: kind, permissionDecisionReason: text });
}
