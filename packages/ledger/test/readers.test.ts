import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { scratchDir } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, NO_USAGE } from "../src/index.js";
import { claudeCodeReader } from "../src/transcripts/readers/claude-code.js";
import { fileWith, jsonl, read, recording } from "./recording.js";

const timestamp = "2026-03-01T09:00:00Z";
const codexUsage = (input) => ({
  input_tokens: input,
  cached_input_tokens: 600,
  output_tokens: 40,
  reasoning_output_tokens: 10,
});
const tokenCount = (input, total) => ({
  type: "event_msg",
  payload: { type: "token_count", info: { last_token_usage: codexUsage(input), total_token_usage: codexUsage(total) } },
});
const codexStart = [
  { type: "session_meta", payload: { cwd: "/repo" } },
  { type: "turn_context", payload: { model: "gpt-5.4", cwd: "/repo" } },
  { type: "event_msg", payload: { type: "token_count", info: null } },
  {
    type: "response_item",
    payload: {
      type: "custom_tool_call",
      call_id: "c",
      name: "apply_patch",
      input: "*** Begin Patch\n*** Update File: a.ts\n",
    },
  },
  { type: "response_item", payload: { type: "custom_tool_call_output", call_id: "c", output: "Done" } },
];
const claudeLine = (id, input, output, block) => ({
  type: "assistant",
  message: {
    id,
    model: "claude-opus-4-5",
    content: [block],
    usage: { input_tokens: input - 600, cache_read_input_tokens: 600, output_tokens: output },
  },
});
const editArguments = { file_path: "/repo/a.ts" };
const buddyLine = (messageId, fields, input?) => ({
  ...fields,
  providerData: { messageId, model: "glm", usage: input && { inputTokens: input } },
  message: input && { usage: { input_tokens: input, cache_read_input_tokens: 600, output_tokens: 40 } },
});
const geminiLine = (id, input, fields = {}) => ({
  id,
  type: "gemini",
  model: "gemini-2.5-pro",
  content: "Hm.",
  tokens: input && { input, cached: 600, output: 30, thoughts: 10 },
  ...fields,
});
const geminiCall = { id: "c", name: "replace", args: editArguments };
const piLine = (input, content) => ({
  type: "message",
  message: {
    role: "assistant",
    provider: "anthropic",
    model: "claude-opus-4-5",
    content,
    usage: input ? { input: input - 600, cacheRead: 600, output: 40 } : {},
  },
});
const journalLine = (input, content) => ({
  type: "response",
  time: timestamp,
  model: "openai/gpt-5.4",
  content,
  usage: { ...NO_USAGE, uncached: input - 600, cacheRead: 600, output: 40 },
});

/** Each holds the same two requests, with its format's traps. */
const SAMPLES = [
  [
    "claude-code",
    [
      { type: "file-history-snapshot" },
      claudeLine("a", 1000, 1, { type: "text", text: "Hm." }),
      claudeLine("a", 1000, 40, { type: "tool_use", id: "c", name: "Edit", input: editArguments }),
      { type: "progress", data: { message: claudeLine("echo", 5000, 9, {}) } },
      { type: "assistant", message: { id: "s", model: "<synthetic>", content: [], usage: { input_tokens: 0 } } },
      claudeLine("b", 1100, 40, { type: "text", text: "Done." }),
      claudeLine("a", 1000, 40, { type: "text", text: "" }),
    ],
  ],
  ["codex", [...codexStart, tokenCount(1000, 1000), tokenCount(1000, 1000), tokenCount(1100, 2100)]],
  [
    "codex",
    [
      ...codexStart,
      ...[1000, 1100].flatMap((input) => [
        { type: "token_usage_record", payload: { response_id: `r${input}`, usage: codexUsage(input) } },
        tokenCount(input, input),
      ]),
    ],
  ],
  [
    "codebuddy",
    [
      { type: "file-history-snapshot" },
      buddyLine("a", { type: "message", role: "assistant", content: [{ text: "Hm." }] }),
      buddyLine(
        "a",
        { type: "function_call", callId: "c", name: "Edit", arguments: JSON.stringify(editArguments) },
        1000,
      ),
      buddyLine("a", { type: "function_call_result", callId: "c", status: "completed", output: { text: "ok" } }),
      buddyLine("b", { type: "message", role: "assistant", content: [] }, 1100),
    ],
  ],
  [
    "gemini",
    [
      { projectHash: "p" },
      geminiLine("a", null),
      { $set: {} },
      geminiLine("a", 1000, { toolCalls: [geminiCall] }),
      geminiLine("a", 1000, {
        toolCalls: [
          { ...geminiCall, status: "success", result: [{ functionResponse: { response: { output: "ok" } } }] },
        ],
      }),
      geminiLine("b", 1100),
    ],
  ],
  [
    "pi",
    [
      { type: "session", cwd: "/repo" },
      piLine(0, []),
      piLine(1000, [{ type: "toolCall", id: "c", name: "edit", arguments: { path: "a.ts" } }]),
      piLine(1100, []),
    ],
  ],
  [
    "devflow",
    [
      { type: "devflow-journal", version: 1, run: "r", stage: "build", role: "developer" },
      journalLine(1000, [
        { type: "tool-call", toolCallId: "c", toolName: "replace_batch", input: { replacements: [editArguments] } },
      ]),
      { type: "running", id: "c" },
      journalLine(1100, []),
    ],
  ],
];

describe("formats", () => {
  test.each(SAMPLES)("%s counts each request once", async (format, lines) => {
    const analysis = await analyze([fileWith(jsonl(lines), "no-extension")]);
    expect(analysis).toMatchObject({
      requests: 2,
      inputTokens: 2100,
      usage: { cacheRead: 1200, output: 80 },
      transcripts: [{ format }],
      heaviest: [{ kind: "edit", subject: "/repo/a.ts", count: 1 }],
      skipped: { tornLines: 0, unknownLines: 0 },
    });
  });

  test("a field of any shape costs no more than its line", async () => {
    const paths = (value, path = []) =>
      typeof value === "object" && value
        ? Object.keys(value).flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])])
        : [];
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...SAMPLES),
        fc.nat(),
        fc.jsonValue({ maxDepth: 1 }),
        async ([, sample], pick, junk) => {
          const lines = JSON.parse(JSON.stringify(sample));
          const places = paths(lines);
          const place = places[pick % places.length];
          place.slice(0, -1).reduce((value, key) => value[key], lines)[place.at(-1)] = junk;
          const { inputTokens, replay, skipped } = await analyze([scratchDir({ "t.jsonl": jsonl(lines) })]);
          expect([inputTokens, replay.costSaved].every(Number.isFinite)).toBe(true);
          expect(skipped.unreadable.filter(({ reason }) => !/newer/.test(reason))).toEqual([]);
        },
      ),
      { numRuns: 120 },
    );
  });

  test("a line that is parsed only up to its bulky field reads as it does whole", async () => {
    const whole = [{ ...claudeCodeReader, shortcut: undefined }];
    const bulk = "é".repeat(2000);
    const [opening, text, call, , ...rest] = recording([[read("/a.ts")], []]);
    const content = [{ type: "tool_result", tool_use_id: "c0-0", content: `,"toolUseResult":${bulk}` }];
    const fields = Object.entries({
      type: "user",
      isSidechain: false,
      agentId: "x",
      message: { content },
      toolUseResult: { bulk },
      nested: { bulk, toolUseResult: 1, type: "progress", data: 1 },
    });
    const inAnyOrder = fc.shuffledSubarray(fields, { minLength: fields.length });
    await fc.assert(
      fc.asyncProperty(inAnyOrder, fc.boolean(), fc.boolean(), async (shuffled, isSidechain, torn) => {
        const line = JSON.stringify({ ...Object.fromEntries(shuffled), isSidechain });
        const own = (lines) => jsonl(lines.map((other) => ({ ...other, isSidechain, agentId: "x" })));
        const file = fileWith(`${own([opening, text, call])}${torn ? line.slice(0, -200) : line}\n${own(rest)}`);
        expect(await analyze([file])).toEqual(await analyze([file], { readers: whole }));
      }),
      { numRuns: 60 },
    );
  });

  test("one-hour cache writes cost more than five-minute ones", async () => {
    const usage = { cache_creation_input_tokens: 300_000, cache_creation: { ephemeral_1h_input_tokens: 100_000 } };
    const analysis = await analyze([
      fileWith(jsonl([{ type: "assistant", message: { id: "a", model: "claude-opus-4-5", usage } }])),
    ]);
    expect(analysis.cost).toBeCloseTo(0.2 * 6.25 + 0.1 * 10);
  });

  test("a response whose usage cannot be read is reported, not taken for free", async () => {
    const line = { type: "assistant", message: { id: "a", usage: { inputTokens: 900 } } };
    expect(await analyze([fileWith(jsonl([line]))])).toMatchObject({ requests: 0, skipped: { unmeteredResponses: 1 } });
  });

  test("a newer journal is refused", async () => {
    await expect(analyze([fileWith(jsonl([{ type: "devflow-journal", version: 2 }]))])).rejects.toThrow(
      /newer DevFlow/,
    );
  });
});

describe("files", () => {
  const lines = recording([[read("/a.ts")], [read("/b.ts")], []]);
  const text = jsonl(lines);

  test.each([
    ["BOM, CRLF and blank lines", `\uFEFF${text.replaceAll("\n", "\r\n\r\n")}`],
    ["no last line end", text.trimEnd()],
    ["gzip under any name", gzipSync(text)],
    ["gzip cut short", gzipSync(text).subarray(0, -8)],
  ])("%s reads as clean", async (_, content) => {
    const [clean, odd] = [await analyze([fileWith(text)]), await analyze([fileWith(content, "会话 1.JSONL")])];
    const namedAfterFiles = { transcripts: [], groups: [], by: {} };
    expect({ ...odd, ...namedAfterFiles }).toEqual({ ...clean, ...namedAfterFiles });
  });

  test("torn, unknown and overlong lines are counted and skipped", async () => {
    const huge = JSON.stringify({ type: "progress", data: "x".repeat(33 * 1024 * 1024) });
    const analysis = await analyze([fileWith(`{"type":"assi\n[1]\n${huge}\n${text}{"type":"novel"}\n{"ty`)]);
    expect(analysis).toMatchObject({ requests: 3, skipped: { tornLines: 4, unknownLines: 1 } });
  });

  test("a folder is searched once through, and what is no transcript is passed over", async () => {
    const dir = scratchDir({
      "p/s.jsonl": text,
      "p/other.json": "{}",
      "p/bad.gz": Buffer.from([0x1f, 0x8b, 9, 9, 9]),
      "notes.md": "hi",
    });
    mkdirSync(path.join(dir, "empty"));
    symlinkSync(dir, path.join(dir, "loop"), "junction");
    const analysis = await analyze([dir, path.join(dir, "p", "s.jsonl")]);
    expect(analysis).toMatchObject({
      requests: 3,
      skipped: { otherFiles: 1, copiedRequests: 0, unreadable: [{ file: expect.stringMatching(/bad.gz$/) }] },
    });
  });

  test("a named file that is missing or no transcript is an input error", async () => {
    await expect(analyze([path.join(scratchDir(), "gone")])).rejects.toMatchObject({ badInput: true, message: /gone/ });
    await expect(analyze([fileWith("hello\n")])).rejects.toMatchObject({ code: "unknown-format" });
  });

  test("a host's bookkeeping hides no conversation, and a named file with no conversation stops nothing", async () => {
    const titles = jsonl(Array(500).fill({ type: "summary", summary: "An earlier session" }));
    const analysis = await analyze([fileWith(""), fileWith(titles), fileWith(titles + text)]);
    expect(analysis).toMatchObject({ requests: 3, skipped: { emptyFiles: 2, otherFiles: 0, unknownLines: 0 } });
    await expect(analyze([fileWith('{"type":"order"}')])).rejects.toMatchObject({ code: "unknown-format" });
  });

  test("history that a resumed session copied is counted once", async () => {
    const resumed = recording([[read("/a.ts")], [read("/b.ts")], [], []]);
    const both = await analyze([scratchDir({ "a.jsonl": text, "b.jsonl": jsonl(resumed) })]);
    const alone = await analyze([fileWith(jsonl(resumed))]);
    expect(both).toMatchObject({ requests: 4, inputTokens: alone.inputTokens, skipped: { copiedRequests: 3 } });
    expect(both.replay.baselineCost).toBeCloseTo(alone.replay.baselineCost);
  });

  test("hundreds of subagents in one file are all counted, and their parent stays one conversation", async () => {
    const agents = Array.from({ length: 200 }, (_, at) =>
      recording([[], []], { prefix: `a${at}-` }).map((line) => ({ ...line, isSidechain: true, agentId: `a${at}` })),
    );
    const { requests, curves } = await analyze([fileWith(jsonl(lines.toSpliced(4, 0, ...agents.flat())))], {
      curves: 1,
    });
    expect([requests, curves[0].recorded.length]).toEqual([403, 3]);
  });

  test("subagents count, in a file of their own or among their parent's lines, and break no cache", async () => {
    const side = (prefix) =>
      recording([[read("/c.ts")], []], { fixed: 3000, prefix }).map((line) => ({ ...line, isSidechain: true }));
    const dir = scratchDir({
      "s.jsonl": jsonl(lines.toSpliced(3, 0, ...side("x"))),
      "s/subagents/agent-1.jsonl": jsonl(side("y")),
    });
    expect(await analyze([dir])).toMatchObject({
      requests: 7,
      subagents: { requests: 4 },
      cacheBreaks: { restart: { count: 0 }, changed: { count: 0 } },
    });
  });
});
