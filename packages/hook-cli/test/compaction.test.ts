import { randomUUID } from "node:crypto";
import path from "node:path";
import { hostLaunch } from "@devflow/batch-edit/host-rules";
import { scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { afterEach, expect, test, vi } from "vitest";
import { readConversation } from "../src/hosts/claude-transcript.js";
import { claudeCode, claudeWindowFor, codebuddy, codex } from "../src/index.js";
import { session } from "./session.js";

vi.mock("node:timers/promises", () => ({ setTimeout: async () => {} }));
vi.mock("@devflow/batch-edit/host-rules", async (original) => ({
  ...(await original()),
  hostLaunch: vi.fn(() => ({ args: ["claude"], exact: true })),
}));
afterEach(() => void vi.unstubAllEnvs());

const OURS = { autoCompactWindow: claudeWindowFor(92_000) };
const user = (content) => ({ type: "user", message: { content } });
const result = (id, content = "ok") => user([{ type: "tool_result", tool_use_id: id, content }]);
const call = (id, tokens, callId = id, more = {}) => ({
  type: "assistant",
  message: {
    id,
    model: "claude-opus-4-5",
    content: [{ type: "tool_use", id: callId }],
    usage: { input_tokens: 1000, cache_read_input_tokens: tokens - 1000, output_tokens: 100 },
    ...more,
  },
});
const round = (id, tokens, more) => [call(id, tokens, id, more), result(id)];
const SHORT = [user("go"), ...round("a", 20_000), ...round("b", 100_000)];
const lines = (records) =>
  records.map((record, at) => JSON.stringify({ parentUuid: at === 0 ? null : randomUUID(), ...record })).join("\n");

function conversation({ records = SHORT, settings = OURS, isDue = () => false, host = claudeCode } = {}) {
  const s = session({
    host,
    files: { "t.jsonl": lines(records), ".claude/settings.local.json": JSON.stringify(settings) },
    options: { summaryInstructions: "Be brief.", earlyCompaction: { fromTokens: 92_000, isDue } },
  });
  const file = path.join(s.dir, "t.jsonl");
  const ask = (more = {}) => s.raw({ hook_event_name: "PreCompact", trigger: "auto", transcript_path: file, ...more });
  return { dir: s.dir, file, ask };
}

test("a compaction that is not due is held, once for each response", async () => {
  const { ask, dir } = conversation();
  expect(JSON.parse(await ask()).decision).toBe("block");
  expect(await ask()).toBe("Be brief.");
  writeFiles(dir, { "t.jsonl": lines([...SHORT, ...round("c", 101_000)]) });
  expect(JSON.parse(await ask()).decision).toBe("block");
});

test("a compaction is held at the point that an install for the user set", async () => {
  const home = scratchDir({ ".claude/settings.json": JSON.stringify(OURS) });
  vi.stubEnv("HOME", home).stubEnv("USERPROFILE", home);
  expect(JSON.parse(await conversation({ settings: {} }).ask()).decision).toBe("block");
});

test.each([
  ["one that is due", { isDue: () => true }],
  ["a manual one", {}, { trigger: "manual" }],
  ["one with no trigger", {}, { trigger: undefined }],
  ["a rule that throws", { isDue: () => Promise.reject(new Error("broken")) }],
  ["a missing transcript", {}, { transcript_path: "gone.jsonl" }],
  ["a subagent without a transcript", {}, { agent_id: "a1" }],
  ["a call with no result yet", { records: [...SHORT, call("c", 101_000, "c1"), result("c1"), call("c", 101_000)] }],
  ["a reply with no message after it", { records: [...SHORT, call("c", 101_000, "c", { content: [] })] }],
  ["an ask well before our point", { records: [user("go"), ...round("a", 60_000)] }],
  ["another maker's model", { records: [user("go"), ...round("a", 100_000, { model: "our-coder" })] }],
  ["the host's own point", { settings: {} }],
  ["the user's point", { settings: { autoCompactWindow: 130_000 } }],
  ["the user's point for one model", { settings: { ...OURS, models: { opus: { autoCompactWindow: 130_000 } } } }],
  ["codebuddy", { host: codebuddy }],
])("%s goes ahead, steered", async (_, setup, payload) => {
  expect(await conversation(setup).ask(payload)).toBe("Be brief.");
});

test("nothing is held in codex, under a smaller window, or where the host's flags cannot be seen", async () => {
  expect(await conversation({ host: codex }).ask()).toBe("");
  hostLaunch.mockReturnValueOnce({ args: [], exact: true });
  expect(await conversation().ask()).toBe("Be brief.");
  vi.stubEnv("CLAUDE_CODE_MAX_CONTEXT_TOKENS", "128000");
  expect(await conversation().ask()).toBe("Be brief.");
});

test("a conversation is counted from its last compaction, with every result of its last response", () => {
  const longCache = { usage: { input_tokens: 30_000, cache_creation: { ephemeral_1h_input_tokens: 5 } } };
  const records = [
    ...SHORT,
    { type: "system", subtype: "compact_boundary" },
    ...round("c", 0, longCache),
    call("d", 90_000, "d1"),
    result("d1", "word".repeat(10_000)),
    call("d", 90_000, "d2"),
    result("d2"),
    { type: "attachment", attachment: { type: "prompt_snapshot", text: "word".repeat(50_000) } },
    call("error", 0, "", { content: [], usage: { input_tokens: 0 } }),
  ];
  expect(readConversation(conversation({ records }).file)).toMatchObject({
    startTokens: 30_000,
    requests: 2,
    longCache: true,
    contextTokens: expect.closeTo(105_000, -3),
  });
});
