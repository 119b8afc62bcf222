import { estimateTokens } from "@devflow/core/tokens";
import type { ModelRequest, Reply } from "@devflow/testkit/model-server";
import { describe, expect, test } from "vitest";
import { asksForHandoff, call, calls, DONE, FORMATS, lastText, setUp } from "./setup.js";

const HANDOFF = { text: "Summary: half done.\nNext step: edit b.ts." };
const TOO_LONG = { status: 400, text: "prompt is too long: 210000 tokens > 200000 maximum" };
const HOUR = 3_600_000;
const opening = (request?: ModelRequest) => request?.messages[0]?.text ?? "";
const isFresh = (request: ModelRequest) => opening(request).startsWith("Your work continues");

/** Reads about 900 tokens a round for `rounds` rounds, whichever conversation it is in. */
function reader(rounds: number, handoff: Reply = HANDOFF) {
  let round = 0;
  return (request: ModelRequest) => {
    if (asksForHandoff(request)) return handoff;
    return ++round > rounds ? DONE : calls(call("look", { id: String(round), size: 200 }));
  };
}

describe.each(FORMATS)("%s", (format) => {
  test("growth leads to a handoff and a fresh conversation on the same cached prefix", async () => {
    const { reopen, requests, events, tools, ledger, artifacts } = await setUp(reader(12), { format });
    let starts = 0;
    const agent = reopen({
      tools: tools.map((tool) => (tool.name === "look" ? { ...tool, onConversationStart: () => void starts++ } : tool)),
      rollover: { threshold: 4000, carry: () => `Plan for conversation ${starts}` },
    });
    expect(await agent.send("Fix the 缓存 bug.", { context: "Old material." })).toMatchObject({ status: "finished" });

    const fresh = requests.filter((request) => isFresh(request) && request.turn === 0);
    expect(fresh).toHaveLength(2);
    expect(events.filter(({ type }) => type === "rollover")).toHaveLength(2);
    expect(new Set(ledger.entries().map(({ conversation }) => conversation)).size).toBe(3);
    expect(ledger.totals().requests).toBe(requests.length);
    for (const [at, request] of fresh.entries()) {
      expect(request.messages).toHaveLength(1);
      expect(request.system).toBe(requests[0]?.system);
      expect(request.usage?.cacheRead).toBeGreaterThan(100);
      expect(opening(request)).toContain("Fix the 缓存 bug.");
      expect(opening(request)).toContain(HANDOFF.text);
      expect(opening(request)).toContain(`Plan for conversation ${at + 2}`);
      expect(opening(request)).not.toContain("Old material.");
    }
    // The handoff is asked for after the round's results, and reads the warm cache.
    const asked = requests.find(asksForHandoff);
    expect(asked?.messages.at(-2)?.role).toBe("tool");
    expect(asked?.usage?.cacheRead).toBeGreaterThan(3000);
    expect(opening(fresh[0])).toContain(asked?.messages.at(-2)?.text);
    const archive = /artifact (\S+\.txt)/.exec(opening(fresh[0]))?.[1] ?? "";
    expect(await artifacts.recall(archive, { pattern: "look1 ok|old material" })).toMatch(/Old material.*look1 ok/s);
  });
});

test("the default threshold follows from the model, and false turns rollover off", async () => {
  const script = (request: ModelRequest) =>
    asksForHandoff(request)
      ? HANDOFF
      : isFresh(request) || request.turn > 11
        ? DONE
        : calls(call("look", { id: String(request.turn), size: 2500 }));
  const { agent, reopen, requests } = await setUp(script);
  await agent.send("Do it.");
  expect(requests.filter(asksForHandoff)).toHaveLength(1);
  await reopen({ rollover: false, journal: undefined }).send("Do it.");
  expect(requests.filter(asksForHandoff)).toHaveLength(1);
});

test("even a threshold of one token leaves two working replies between rollovers", async () => {
  const { agent, requests } = await setUp(reader(6), { rollover: { threshold: 1 } });
  expect(await agent.send("Do it.")).toMatchObject({ status: "finished" });
  expect(requests.map((request) => (asksForHandoff(request) ? "H" : "w")).join("")).toBe("wwHwwHwwHw");
});

test("calls made in place of a handoff never run, and the program then writes its own", async () => {
  const { agent, requests, log } = await setUp(reader(3, calls(call("edit"), ...(DONE.calls ?? []))), {
    rollover: { threshold: 1000 },
  });
  expect(await agent.send("Do it.")).toMatchObject({ status: "finished" });
  expect(log).not.toContain("edit");
  expect(log).toContain("look3");
  expect(requests.filter(asksForHandoff)).toHaveLength(2);
  expect(opening(requests.find(isFresh))).toMatch(/Your last steps:\n\[call look] \{"id":"1"/);
});

test("an overlong handoff is held to its budget and keeps its next step", async () => {
  const text = `Summary: ${"very 长 ".repeat(5000)}\nNext step: edit b.ts.`;
  const { agent, requests } = await setUp(reader(3, { text }), { rollover: { threshold: 1000 } });
  await agent.send("Do it.");
  const handoff = /<your-handoff>(.*)<\/your-handoff>/s.exec(opening(requests.find(isFresh)))?.[1] ?? "";
  expect(estimateTokens(handoff)).toBeLessThan(1550);
  expect(handoff).toContain("Next step: edit b.ts.");
});

test("a window that overflows is survived without a handoff from the model", async () => {
  const { agent, requests, events } = await setUp([calls(call("edit", { id: "7" })), TOO_LONG, DONE]);
  expect(await agent.send("Do it.")).toMatchObject({ status: "finished" });
  expect(events).toContainEqual(expect.objectContaining({ type: "rollover", reason: "window" }));
  expect(opening(requests[2])).toMatch(/Do it\..*\[call edit] \{"id":"7"}/s);
});

test.each([
  ["the first request", [TOO_LONG], 1],
  ["the fresh conversation", [calls(call("look")), TOO_LONG], 3],
])("an overflow of %s stops and does not loop", async (_, script, count) => {
  const { agent, requests } = await setUp(script);
  expect(await agent.send("Do it.")).toMatchObject({ reason: "limit", message: expect.stringContaining("window") });
  expect(requests).toHaveLength(count);
});

describe("in a chat", () => {
  const PROPOSAL = "Shall I rename parse to read?";
  const chat = (size: number) => (request: ModelRequest) => {
    if (asksForHandoff(request)) return HANDOFF;
    if (isFresh(request)) return request.turn < 2 ? calls(call("look", { size })) : { text: "Renamed." };
    return request.turn < 4 ? calls(call("look", { size })) : { text: PROPOSAL };
  };

  test("a long wait hands off while the cache is warm, and a yes keeps its proposal over later rollovers", async () => {
    const { agent, reopen, requests } = await setUp(chat(2000), { endsWith: "text", rollover: { threshold: 90_000 } });
    await agent.send("Review the parser.");
    expect(await agent.beforeWait(1000)).toBe(false);
    expect(await agent.beforeWait(HOUR)).toBe(true);
    expect(await agent.beforeWait(HOUR)).toBe(false);
    expect(await reopen().resume()).toEqual({ status: "replied", text: PROPOSAL });
    expect(requests).toHaveLength(6);

    await reopen({ rollover: { threshold: 1000 }, maxRequests: 3 }).send("yes", { context: "Two files changed." });
    const [first, second] = requests.filter((request) => isFresh(request) && request.turn === 0).map(opening);
    const exchange = `<you-said>\n${PROPOSAL}\n</you-said>\n<user>\nyes\n</user>`;
    expect(first?.endsWith(`${exchange}\n\nTwo files changed.`)).toBe(true);
    expect(second).toContain(`Review the parser.\n</user>\n\n${exchange}`);
  });

  test("a small conversation is not worth a handoff", async () => {
    const { agent } = await setUp(chat(1), { endsWith: "text" });
    await agent.send("Review the parser.");
    expect(await agent.beforeWait(HOUR)).toBe(false);
  });

  test("a handoff that fails before a wait leaves the conversation as it was", async () => {
    const script = (request: ModelRequest) => (asksForHandoff(request) ? { status: 400 } : chat(2000)(request));
    const { agent, requests } = await setUp(script, { endsWith: "text", rollover: { threshold: 90_000 } });
    await agent.send("Review the parser.");
    expect(await agent.beforeWait(HOUR)).toBe(false);
    await agent.send("yes");
    expect(requests.at(-1)?.raw).not.toContain("Write a handoff");
    expect(lastText(requests.at(-1))).toBe("yes");
  });
});
