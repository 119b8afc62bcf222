import { setTimeout as sleep } from "node:timers/promises";
import { defineTool } from "@devflow/core/tool";
import { expect, test } from "vitest";
import * as z from "zod";
import { isOverflowMessage } from "../src/custom-model.js";
import { probeModel, resolveModel } from "../src/index.js";
import { asksForHandoff, call, calls, DONE, KEYS, lastText, MODELS, sampleTools, setUp } from "./setup.js";
import { against, chat, claudeEvents, failure, sse } from "./vendor.js";

const withTool = (handler, effect = "command") => [
  defineTool({ name: "own", description: "Own.", effect, schema: z.looseObject({}), handler }),
  ...sampleTools(),
];

test.each([
  ["one call", () => call("look"), 7],
  ["a cycle of calls", (turn) => call("look", { id: String(turn % 3) }), 9],
  ["a call whose timing varies", () => call("own"), 7],
  ["a call whose result never settles", () => call("own", { counts: true }), 25],
  ["an invalid handoff in new words", (turn) => call("done", { words: `try ${turn}` }), 7],
  ["an edit that fails in new ways", (turn) => call("edit", { id: String(turn), fail: true }), 12],
])("a model that repeats %s is told once, then stopped", async (_, next, count) => {
  let runs = 0;
  const tools = withTool(({ counts }) => ({ text: `1 failed in ${++runs}.5 ${counts ? "tries" : "ms"}` }));
  const { agent, requests } = await setUp(({ turn }) => calls(next(turn)), { tools });
  expect(await agent.send("Do it.")).toMatchObject({ status: "stopped", reason: "no-progress" });
  expect(requests).toHaveLength(count);
  expect(requests.filter((request) => lastText(request).includes("nothing new"))).toHaveLength(1);
});

test("the same failing check between different edits is progress", async () => {
  const next = ({ turn }) =>
    turn === 20 ? DONE : calls(turn % 2 ? call("run", { fail: true, size: 5 }) : call("edit", { id: String(turn) }));
  expect(await (await setUp(next)).agent.send("Do it.")).toMatchObject({ status: "finished" });
});

test.each([
  ["stops at once", () => Promise.reject(new Error("ENOSPC: no space left on device, write")), "stopped"],
  [
    "in a command's output is the model's business",
    () => ({ text: "test: ENOSPC is handled", isError: true }),
    "finished",
  ],
])("a full disk %s", async (_, handler, status) => {
  const { agent } = await setUp([calls(call("own")), DONE], { tools: withTool(handler) });
  expect((await agent.send("Do it.")).status).toBe(status);
  expect((await agent.resume()).status).toBe("finished");
});

test("a stream of keep-alives is given up and asked for again", async () => {
  const stalls = (response) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    const timer = setInterval(
      () => response.write(': waiting\n\ndata: {"choices":[{"delta":{"content":""}}]}\n\n'),
      20,
    );
    response.on("close", () => clearInterval(timer));
  };
  const { outcome, events } = await against("openai-compatible/m", [stalls], { stallMs: 300 });
  expect(outcome.message).toMatch(/no progress for 0.3 seconds. Tried 2 times/);
  expect(events.filter(({ type }) => type === "retry")).toHaveLength(1);
});

test("a refusal is shown and charged, and its calls never run", async () => {
  const stop = {
    stop_reason: "refusal",
    stop_details: { type: "refusal", category: "cyber", explanation: "Declined." },
  };
  const { outcome, log, first } = await against(MODELS.anthropic, [sse(...claudeEvents("edit", stop))], { env: KEYS });
  expect(outcome).toMatchObject({ reason: "provider", message: "The model refused to go on (cyber). Declined." });
  expect([log, first.usage.cacheRead]).toEqual([[], 400]);
});

test("a reply that ends because the window is full rolls over", async () => {
  const replies = [
    claudeEvents("look"),
    claudeEvents("edit", { stop_reason: "model_context_window_exceeded" }),
    claudeEvents("done"),
  ];
  const { outcome, events, log } = await against(
    MODELS.anthropic,
    replies.map((reply) => sse(...reply)),
    { env: KEYS },
  );
  expect([outcome.status, log]).toEqual(["finished", ["look", "/look"]]);
  expect(events).toContainEqual(expect.objectContaining({ type: "rollover", reason: "window" }));
});

test.each([
  "Range of input length should be [1, 30720]",
  "Input is too long for requested model.",
  "The input token count (9000) exceeds the maximum number of tokens allowed (8000)",
  "Please reduce the length of the messages or completion.",
  "Your request exceeded model token limit: 8192",
  "the request exceeds the available context size",
  "Prompt exceeds max length",
  "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096",
  "The decoder prompt (length 9000) is longer than the maximum model length of 8192",
])("%j means that the window is full", (message) => expect(isOverflowMessage(message)).toBe(true));

test("a server that cuts prompts is reported, and the work stops before it goes blind", async () => {
  const usage = { uncached: 4096, cacheRead: 0, cacheWrite: 0 };
  const next = ({ turn }) => ({ ...calls(call("look", { id: String(turn), size: 600 })), usage });
  const { agent, events, requests } = await setUp(next, { format: "chat" });
  expect(await agent.send("Do it.")).toMatchObject({
    reason: "provider",
    message: expect.stringContaining("truncate"),
  });
  expect(events.filter(({ type }) => type === "note")).toHaveLength(1);
  expect(requests.length).toBeLessThan(9);
});

test("calls that arrive as text are named as the cause", async () => {
  const { agent } = await setUp([{ text: "<function=edit>\n</function>\n</tool_call>" }], { format: "chat" });
  expect((await agent.send("Do it.")).message).toContain("tool parser");
});

test("a rate limit with no stated pause is waited out for over a minute", async () => {
  const { agent, events } = await setUp([{ status: 429, text: "Slow down" }]);
  await agent.send("Do it.");
  // The pauses here are a 500th of the default ones.
  expect(events.reduce((sum, { delayMs = 0 }) => sum + delayMs * 500, 0)).toBeGreaterThan(120_000);
});

test("a pause in an error's text is kept, if it is within the longest wait", async () => {
  const answers = [failure(429, "You exceeded your current quota. Please retry in 0.05s."), chat("done")];
  expect((await against("openai-compatible/m", answers)).events).toContainEqual(
    expect.objectContaining({ delayMs: 50 }),
  );
  expect((await against("openai-compatible/m", answers, { agent: { maxWaitMs: 10 } })).outcome.reason).toBe("provider");
});

test("a long check keeps the cache warm only while that costs less than writing it again", async () => {
  const { reopen, server, requests, ledger } = await setUp([calls(call("own")), { text: "." }], { endsWith: "text" });
  // The cache is due 30 seconds before it expires.
  const prices = { [MODELS.anthropic]: { cacheLifetimeSeconds: 30.01 } };
  const model = resolveModel({ model: MODELS.anthropic, baseUrl: server.url, env: KEYS, prices });
  const check = async () => {
    while (requests.length < 6) await sleep(10);
    return sleep(200, { text: "passed" });
  };
  await reopen({ model, tools: withTool(check) }).send("word ".repeat(8000));
  const warming = requests.slice(1, -1);
  expect(warming.map(({ body, usage }) => [body.max_tokens, usage.uncached + usage.cacheWrite])).toEqual(
    Array(5).fill([16, 0]),
  );
  expect(ledger.totals().requests).toBe(7);
});

test("a fresh conversation that reads much again goes on for longer", async () => {
  const script = (request) => {
    if (asksForHandoff(request)) return { text: "Half done." };
    const isFresh = request.raw.includes("Your work continues");
    if (isFresh && request.turn === 20) return DONE;
    return calls(
      call("look", { id: `${isFresh}${request.turn}`, size: !isFresh ? 800 : request.turn < 2 ? 4400 : 350 }),
    );
  };
  const { agent, requests } = await setUp(script, { maxRequests: 50 });
  expect(await agent.send("Do it.")).toMatchObject({ status: "finished" });
  expect(requests.filter(asksForHandoff)).toHaveLength(1);
});

test.each([
  [[calls(call("ping")), { text: "Done." }], MODELS.anthropic, "ok ok ok ok ok", 2],
  [[{ text: "Hi.", usage: { uncached: 0, cacheRead: 0, cacheWrite: 0 } }], MODELS.chat, "ok fail warn warn warn", 2],
  [[{ status: 503 }], MODELS.anthropic, "fail", 1],
])("a probe of %j on %s finds %s", async (script, model, statuses, count) => {
  const { server, requests } = await setUp(script);
  const findings = await probeModel(resolveModel({ model, baseUrl: server.url, env: KEYS }));
  expect([findings.map(({ status }) => status).join(" "), requests.length]).toEqual([statuses, count]);
});
