import { describe, expect, test } from "vitest";
import { modelKeyVariables, resolveModel } from "../src/index.js";
import { call, calls, DONE, FORMATS, KEYS, lastText, setUp, toolTexts } from "./setup.js";

const stop = (reason: string, message: RegExp) => ({
  status: "stopped",
  reason,
  message: expect.stringMatching(message),
});
const FINISHED = { status: "finished", value: "all done" };

describe.each(FORMATS)("%s", (format) => {
  test("a 429 is retried after the pause that it asks for", async () => {
    const limited = { status: 429, headers: { "retry-after": "0.05" } };
    const { agent, events, ledger } = await setUp([limited, { status: 503 }, DONE], { format });
    expect(await agent.send("Do it.")).toEqual(FINISHED);
    expect(events.filter(({ type }) => type === "retry")).toMatchObject([{ delayMs: 50 }, { attempt: 2 }]);
    expect(ledger.totals().requests).toBe(1);
  });

  test("a lasting 429 stops after bounded retries, and resume loses nothing", async () => {
    const limited = Array.from({ length: 7 }, () => ({ status: 429, text: "Slow down" }));
    const { agent, reopen, log } = await setUp([calls(call("edit")), ...limited, DONE], { format });
    expect(await agent.send("Do it.")).toEqual(stop("provider", /answered 429: Slow down\. Tried 7 times/));
    expect(await reopen().resume()).toEqual(FINISHED);
    expect(log).toEqual(["edit", "/edit"]);
  });

  test("a wrong key is not retried, and is not repeated in the message", async () => {
    const key =
      format === "anthropic" ? KEYS.ANTHROPIC_API_KEY : format === "responses" ? KEYS.OPENAI_API_KEY : "[key]";
    const { agent, requests } = await setUp([{ status: 401, text: `Bad key ${key}` }], { format });
    expect(await agent.send("Do it.")).toEqual(stop("provider", /401: Bad key \[key]\. Check \w+_API_KEY/));
    expect(requests).toHaveLength(1);
  });

  test("a reply that breaks off is sent again, and none of its calls run", async () => {
    const broken = { text: "Editing now.", ...calls(call("edit"), call("look", { id: "x".repeat(3000) })), drop: true };
    const { agent, log, requests } = await setUp([broken, DONE], { format });
    expect(await agent.send("Do it.")).toEqual(FINISHED);
    expect(log).toEqual([]);
    expect(requests[1]?.raw).toBe(requests[0]?.raw);
  });

  test("malformed arguments go back with the reason, are charged, and cannot go on for ever", async () => {
    const { agent, requests, ledger } = await setUp([calls(call("edit", '{"id": '), call("edit", "[1]"))], { format });
    expect(await agent.send("Do it.")).toEqual(stop("protocol", /last 4 replies held no usable tool call/));
    expect(toolTexts(requests[1])).toEqual([
      expect.stringContaining("must be one JSON object"),
      expect.stringContaining("not an object"),
    ]);
    expect(ledger.totals().requests).toBe(4);
  });

  test("of a cut-off reply, the whole calls run and the cut one does not", async () => {
    const cut = { ...calls(call("edit", { id: "1" }), call("edit", '{"id": "2')), cutOff: true };
    const { agent, log, requests } = await setUp([cut, DONE], { format });
    expect(await agent.send("Do it.")).toEqual(FINISHED);
    expect(log).toEqual(["edit1", "/edit1"]);
    expect(toolTexts(requests[1])?.[1]).toContain("output limit");
    expect(lastText(requests[1])).toContain("less in each reply");
  });
});

test("an unreachable endpoint is named after a few tries", async () => {
  const { agent, server, events } = await setUp([DONE]);
  await server.close();
  expect(await agent.send("Do it.")).toEqual(stop("provider", /^Cannot reach http:\/\/127\S+ connect ECONNREFUSED/));
  expect(events.filter(({ type }) => type === "retry")).toHaveLength(3);
});

test.each([
  [{ status: 429, headers: { "retry-after": "3600" } }, /asks to wait 60 minutes/],
  [{ status: 429, text: "You exceeded your current quota" }, /current quota/],
  [{ status: 404, text: "No such model" }, /Check the model's name/],
])("a failure that a retry cannot mend stops at once: %o", async (reply, message) => {
  const { agent, requests } = await setUp([reply]);
  expect(await agent.send("Do it.")).toEqual(stop("provider", message));
  expect(requests).toHaveLength(1);
});

test("a message larger than the window is refused at no cost, and the next one works", async () => {
  const { agent, requests } = await setUp([DONE], { format: "chat" });
  expect(await agent.send("word ".repeat(200_000))).toEqual(stop("limit", /250000 tokens.*window holds 128000/));
  expect(await agent.send("Do it.")).toEqual(FINISHED);
  expect(requests.map(({ messages }) => messages.length)).toEqual([1]);
});

test("a cut-off answer is continued and returned whole", async () => {
  const { agent } = await setUp([{ text: "First ha", cutOff: true }, { text: "lf, second half." }], {
    endsWith: "text",
  });
  expect(await agent.send("Explain.")).toEqual({ status: "replied", text: "First half, second half." });
});

test("a model that only talks is reminded three times, and can be resumed", async () => {
  const talk = Array.from({ length: 4 }, () => ({ text: "Done, I believe." }));
  const { agent, requests } = await setUp([...talk, DONE]);
  expect(await agent.send("Do it.")).toEqual(stop("protocol", /never handed off/));
  expect(await agent.resume()).toEqual(FINISHED);
  expect(requests.slice(1).map(lastText)).toEqual(Array(4).fill(expect.stringContaining("hands off")));
});

test("a model that works for ever is warned, then stopped", async () => {
  const { agent, requests } = await setUp([calls(call("look"))], { maxRequests: 6 });
  expect(await agent.send("Do it.")).toEqual(stop("limit", /within 6 requests/));
  expect(requests).toHaveLength(6);
  expect(lastText(requests[3])).toContain("Only 3 replies are left");
});

test.each([{ maxTokens: 2500 }, { maxCost: 0.007 }])("the budget %o is checked before each request", async (budget) => {
  const usage = { uncached: 1000, cacheRead: 0, cacheWrite: 0, output: 10 };
  const { agent, reopen, requests } = await setUp(
    ({ turn }) => ({ ...(turn < 3 ? calls(call("look")) : DONE), usage }),
    { budget },
  );
  expect(await agent.send("Do it.")).toEqual(stop("budget", /limit of/));
  expect(await reopen().resume()).toMatchObject({ reason: "budget" });
  expect(requests).toHaveLength(2);
  expect(await reopen({ budget: { maxTokens: 10_000 } }).resume()).toEqual(FINISHED);
  expect(requests).toHaveLength(4);
});

test("an endpoint that reports no usage is still held to the budget", async () => {
  const usage = { uncached: 0, cacheRead: 0, cacheWrite: 0, output: 0 };
  const { agent } = await setUp(({ turn }) => ({ ...calls(call("look", { id: String(turn) })), usage }), {
    format: "chat",
    budget: { maxTokens: 2000 },
  });
  expect(await agent.send("Do it.")).toMatchObject({ reason: "budget" });
});

test.each([
  [{ model: "sonnet" }, /PROVIDER\/NAME.*anthropic, openai, openai-compatible/],
  [{ model: "anthropic/" }, /not a model name/],
  [{ model: "anthropic/x", env: { ANTHROPIC_API_KEY: " " } }, /Set ANTHROPIC_API_KEY/],
  [{ model: "anthropic/x", env: { ANTHROPIC_API_KEY: "sk-“x”" } }, /Copy the key again/],
  [{ model: "anthropic/x", effort: "huge" }, /low, medium, high/],
  [{ model: "openai-compatible/x" }, /need --base-url/],
  [{ model: "openai-compatible/x", baseUrl: "localhost:11434" }, /must start with http/],
  [{ model: "openai-compatible/x", baseUrl: "http://me:secret@localhost" }, /^A base URL cannot hold/],
])("resolveModel refuses %o", (options, message) => {
  expect(() => resolveModel({ env: KEYS, ...options })).toThrow(
    expect.objectContaining({ badInput: true, message: expect.stringMatching(message) }),
  );
});

test("every provider's key variable is known", () => {
  const plugin = { name: "own", keyVariable: "OWN_KEY", create: () => expect.unreachable() };
  expect(modelKeyVariables([plugin])).toEqual(
    expect.arrayContaining([
      "OWN_KEY",
      ...Object.keys(KEYS),
      "OPENAI_COMPATIBLE_API_KEY",
      "GEMINI_API_KEY",
      "AWS_SESSION_TOKEN",
    ]),
  );
});
