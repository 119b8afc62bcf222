import { fieldsOf, numberOf, stringOf } from "../payload.js";
import { latestRecords } from "../records.js";
import type { EventDetail, HookEvent, HostAdapter, Payload } from "../types.js";
import { commandOf, readContext, readLifecycle, writeDecision } from "./protocol.js";

const MAX_TRANSCRIPT_BYTES = 8 * 2 ** 20;

/** `apply_patch` already batches, so Codex has no gate. */
export const codex: HostAdapter = {
  name: "codex",
  guidance: `Use DevFlow's search and read, if offered. Send all edits in one apply_patch call, and the checks in the same reply. \
Still write tests and docs, compactly. Sum up in two or three sentences, with anything flawed or unchecked.`,
  brief: true,

  read(payload): HookEvent | undefined {
    const detail = payload.hook_event_name === "PostToolUse" ? readCommand(payload) : readLifecycle(payload);
    return detail && { ...readContext(payload), ...detail };
  },

  write(decision, payload): string | undefined {
    // Its summariser is steered by the setting `compact_prompt`.
    if (decision.kind === "text") return undefined;
    if (decision.kind !== "output") return writeDecision(decision, payload);
    // Despite its name, this replaces the result and the turn goes on.
    return JSON.stringify({
      continue: false,
      stopReason: `Process exited with code ${decision.exitCode}\n${decision.text}`,
    });
  },
};

function readCommand(payload: Payload): EventDetail | undefined {
  const [command, call] = [commandOf(payload), stringOf(payload.tool_use_id)];
  if (!command || !call) return undefined;
  const exitCode = exitCodeOf(call, stringOf(payload.transcript_path));
  // A replacement takes the place of the exit code too. In code mode, output goes to the model's script instead.
  const canFold = exitCode !== undefined && !call.startsWith("exec-");
  return { kind: "command", call, command, exitCode, output: canFold ? stringOf(payload.tool_response) : undefined };
}

/** The payload has none. */
function exitCodeOf(call: string, transcript: string | undefined): number | undefined {
  for (const record of latestRecords(transcript, JSON.stringify(call), MAX_TRANSCRIPT_BYTES)) {
    const { item, type } = fieldsOf(record.payload);
    if (fieldsOf(item).id === call) return numberOf(fieldsOf(item).exit_code);
    if (type === "function_call") break;
  }
  return undefined;
}
