import { checkVersion } from "@devflow/core/version";
import { asObject, asObjects, asString, asTime, asUsage } from "./fields.js";
import type { JsonObject, LineReader, TranscriptEvent, TranscriptReader } from "./types.js";

const JOURNAL_VERSION = 1;

/** The agent's journals. They live in a project's runs, so the caller says where. */
export const devflowReader: TranscriptReader = {
  name: "devflow",
  recognises: (line) => line.type === "devflow-journal",
  replayed: false,
  open: openJournal,
};

function openJournal(): LineReader {
  let journal = "";
  let responses = 0;
  return (line) => {
    if (!journal && line.type !== "devflow-journal") return undefined;
    const text = asString(line.text);
    switch (line.type) {
      case "devflow-journal": {
        checkVersion("This journal", line.version, JOURNAL_VERSION);
        const [stage, role] = [asString(line.stage), asString(line.role)];
        journal = `${asString(line.run)} ${stage} ${role}`;
        return [
          { type: "thread", id: "", subagent: role === "explorer", stage, role },
          { type: "session", id: asString(line.run) },
        ];
      }
      case "start":
        return responses > 0 ? [{ type: "restart" }] : [];
      case "user":
        return [
          { type: "note", text: asString(line.context) },
          { type: "user", text },
        ];
      case "note":
        return [{ type: "note", text }];
      case "response":
        return readResponse(line, `${journal} ${responses++}`);
      case "result":
        return [{ type: "result", id: asString(line.id), text, isError: line.isError === true }];
      default:
        return typeof line.type === "string" ? [] : undefined;
    }
  };
}

function readResponse(line: JsonObject, id: string): TranscriptEvent[] {
  const blocks = asObjects(line.content).map(
    (block): TranscriptEvent =>
      block.type === "tool-call"
        ? { type: "call", id: asString(block.toolCallId), name: asString(block.toolName), input: block.input }
        : { type: block.type === "reasoning" ? "reasoning" : "text", text: asString(block.text) },
  );
  const usage = asUsage(asObject(line.usage));
  return [{ type: "response", id, time: asTime(line.time), model: asString(line.model), usage }, ...blocks];
}
