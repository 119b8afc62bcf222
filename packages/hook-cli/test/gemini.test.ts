import path from "node:path";
import { scratchRepo } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { gemini } from "../src/hosts/gemini.js";
import { handleHook } from "../src/index.js";

test("denies an edit of the recorded round in Gemini's own words, and no other", async () => {
  const args = { file_path: "a.txt", old_string: "one", new_string: "1" };
  const cwd = scratchRepo({
    "devflow.config.json": '{"hosts": {"gate": "strict"}}',
    "chat.jsonl": JSON.stringify({ id: "m1", type: "gemini", toolCalls: [{ name: "replace", args }] }),
  });
  const before = (session_id, tool_input) =>
    handleHook(
      gemini,
      {
        hook_event_name: "BeforeTool",
        session_id,
        cwd,
        transcript_path: path.join(cwd, "chat.jsonl"),
        tool_name: "replace",
        tool_input,
      },
      { inServer: true },
    );
  expect(JSON.parse(await before("main", args))).toEqual({
    decision: "deny",
    reason: expect.stringContaining("replace_batch"),
  });
  expect(await before("subagent", { ...args, old_string: "two" })).toBe("");
});
