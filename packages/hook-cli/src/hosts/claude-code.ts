import path from "node:path";
import { fieldsOf, listOf, numberOf, stringOf } from "../payload.js";
import { latestRecords } from "../records.js";
import type { EventDetail, HookEvent, HostAdapter, Payload } from "../types.js";
import { notedTools } from "./claude-notes.js";
import {
  BATCH_GUIDANCE,
  BATCH_TOOL,
  commandOf,
  describeCall,
  hookOutput,
  printedBy,
  readBeforeTool,
  readContext,
  readLifecycle,
  writeDecision,
} from "./protocol.js";

const MAX_TRANSCRIPT_BYTES = 64 * 2 ** 20;

export const claudeCode: HostAdapter = {
  name: "claude-code",
  guidance: BATCH_GUIDANCE,
  rules: "claude-code",
  hasMod: true,

  read(payload): HookEvent | undefined {
    const detail = readDetail(payload);
    return detail && { ...readContext(payload, process.env.CLAUDE_PROJECT_DIR), ...detail };
  },

  write(decision, payload): string {
    if (decision.kind !== "output") return writeDecision(decision, payload);
    if (payload.hook_event_name === "ModFailure") return `Exit code ${decision.exitCode}\n${decision.text}`;
    // Given the path of saved output, the host would wrap the folded text as a preview of it.
    const { persistedOutputPath: _path, persistedOutputSize: _size, ...response } = fieldsOf(payload.tool_response);
    return hookOutput(payload, { updatedToolOutput: { ...response, stdout: decision.text, stderr: "" } });
  },

  server: async (dir) => (await import("./project-server.js")).approvedServer("claude-code", dir),

  /** No payload lists tools. The mod notes each agent's, and its transcript records those of its requests. */
  hasTool(payload, tool): boolean {
    const noted = notedTools(readContext(payload));
    if (noted) return noted.includes(tool === "batch" ? BATCH_TOOL : "Edit");
    const file = transcriptOf(payload);
    for (const { type, shape } of latestRecords(file, '"type":"api-request-shape"', MAX_TRANSCRIPT_BYTES)) {
      const tools = type === "api-request-shape" ? listOf(fieldsOf(shape).tools) : [];
      if (tools.length === 0) continue;
      const has = (wanted: string): boolean => tools.some(({ name }) => name === wanted);
      return tool === "batch" ? has(BATCH_TOOL) : has("Edit") || (has("ToolSearch") && isDeferred("Edit", payload));
    }
    return isMainAgent(payload);
  },

  holdable: async (context, payload, fromTokens) =>
    (await import("./claude-compaction.js")).conversationIfSafeToHold(context, transcriptOf(payload), fromTokens),
};

/** Whether the agent was last told that it can load this tool. */
function isDeferred(tool: string, payload: Payload): boolean {
  const file = transcriptOf(payload);
  for (const { attachment } of latestRecords(file, '"type":"deferred_tools_delta"', MAX_TRANSCRIPT_BYTES)) {
    const { type, addedNames, removedNames } = fieldsOf(attachment);
    if (type !== "deferred_tools_delta") continue;
    if ([removedNames].flat().includes(tool)) return false;
    if ([addedNames].flat().includes(tool)) return true;
  }
  return false;
}

const isMainAgent = (payload: Payload): boolean => !stringOf(payload.agent_type) && !stringOf(payload.agent_id);

/** A subagent's payload names its parent's transcript. */
function transcriptOf(payload: Payload): string | undefined {
  const [transcript, agent] = [stringOf(payload.transcript_path), stringOf(payload.agent_id)];
  return transcript && agent
    ? path.join(transcript.replace(/\.jsonl$/, ""), "subagents", `agent-${agent}.jsonl`)
    : transcript;
}

function readDetail(payload: Payload): EventDetail | undefined {
  const command = commandOf(payload);
  switch (payload.hook_event_name) {
    case "PreToolUse":
      return readBeforeTool(payload);
    case "PostToolBatch": {
      const kinds = listOf(payload.tool_calls).map(
        (call) => describeCall(call.tool_name, fieldsOf(call.tool_input)).kind,
      );
      return { kind: "round-end", editsOnly: kinds.length > 0 && kinds.every((kind) => kind === "edit") };
    }
    case "PostToolUse": {
      const response = fieldsOf(payload.tool_response);
      if (!command || response.interrupted || response.isImage || response.backgroundTaskId) return undefined;
      const file = stringOf(response.persistedOutputPath);
      // Where the host explains a code, as for a grep without a match, that code was not 0.
      const exitCode = response.returnCodeInterpretation ? undefined : 0;
      return { kind: "command", command, exitCode, output: file ? { file } : printedBy(response) };
    }
    case "PostToolUseFailure":
    case "ModFailure": {
      if (payload.tool_name === BATCH_TOOL) return { kind: "refused" };
      const [, code, printed] = /^Exit code (\d+)\n?(.*)/s.exec(stringOf(payload.error) ?? "") ?? [];
      // Only the mod can replace the output of a failed command.
      const output = payload.hook_event_name === "ModFailure" ? printed : undefined;
      return command && code ? { kind: "command", command, exitCode: Number(code), output } : undefined;
    }
    case "ModPrompt":
      return {
        kind: "mod",
        firstPrompt: stringOf(payload.first_prompt),
        permissions: listOf(payload.permissions),
      };
    case "ModPause":
      return {
        kind: "pause",
        model: stringOf(payload.model) ?? "",
        contextTokens: numberOf(payload.context_tokens) ?? 0,
      };
    default:
      return readLifecycle(payload);
  }
}
