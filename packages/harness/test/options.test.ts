import { replayModel } from "@devflow/agent";
import { expect, test } from "vitest";
import { builtInRoles, createChat, defineRole, resumeRun, startRun } from "../src/index.js";
import { call, handoff, serve, textOf, turn } from "./served.js";

const ANSWER = turn(handoff("answered"));
const withRole = (role) => ({ plugins: [{ roles: [defineRole({ prompt: "Judge.", ...role })] }] });

test("a mistake in the options is named, and costs no request", async () => {
  const { run, server, given } = await serve({});
  for (const [options, fault] of [
    [{ maxcost: 1 }, "maxcost"],
    [{ maxCost: Number.NaN }, "maxCost"],
    [{ config: { maxcost: 1 } }, "maxcost"],
    [{ yes: "false" }, "yes"],
    [{ root: undefined }, "root"],
    [{ ladder: "a,b" }, "ladder"],
    [{ gates: ["desing"] }, 'no gate "desing"'],
    [{ model: {} }, "AI SDK model"],
    [withRole({ name: "reviewer" }), "approved, defects"],
    [withRole({ name: "recheck" }), "another name"],
  ])
    await expect(run(options)).rejects.toThrow(fault);
  await expect(resumeRun({ ...given, answer: { approved: "no" } })).rejects.toThrow("answer.approved");
  await expect(createChat({ ...given, maxcost: 1 })).rejects.toThrow("maxcost");
  expect(() => withRole({ name: "docs", abilities: ["write"] })).toThrow('no ability "write"');
  expect(server.requests).toEqual([]);
});

test("every built-in role can stand in for itself, and an env of keys alone still finds programs", async () => {
  const { run, server } = await serve({ solo: [turn(call("shell", { command: "echo PATH=$PATH" })), ANSWER] });
  const result = await run({ plugins: [{ roles: [...builtInRoles] }], env: { OPENAI_COMPATIBLE_API_KEY: "a-key" } });
  expect(result.status).toBe("answered");
  expect(textOf(server.requests[1])).toContain(process.env.PATH.split(":")[0]);
});

test("an AI SDK model plays a run", async () => {
  const parts = [
    { type: "tool-call", toolCallId: "1", toolName: "handoff", input: JSON.stringify(ANSWER.calls[0].arguments) },
    {
      type: "finish",
      finishReason: { unified: "tool-calls" },
      usage: { inputTokens: { total: 9 }, outputTokens: { total: 1 } },
    },
  ];
  const model = { provider: "own", modelId: "m", doStream: async () => ({ stream: ReadableStream.from(parts) }) };
  expect((await startRun({ ...(await serve({})).given, model })).status).toBe("answered");
});

test("a listener that throws on streamed text pauses the run, and the reply is paid for once", async () => {
  const { run, server, given } = await serve({ solo: [{ text: "Looking.", ...ANSWER }] });
  const onEvent = ({ type }) => {
    if (type === "text") throw new Error("The socket is closed.");
  };
  expect(await run({ onEvent })).toMatchObject({ status: "paused", reason: "The socket is closed." });
  expect([(await resumeRun(given)).status, server.requests.length]).toEqual(["answered", 1]);
});

test("only true or false answers a question", async () => {
  const { run } = await serve({ solo: [turn(handoff("question"))] });
  await expect(run({ yes: false, ask: () => ({ approved: "no" }) })).rejects.toThrow("true or false");
});

test("a chat takes one call at a time, and none once it is closed", async () => {
  const { given } = await serve({});
  const chat = await createChat({ ...given, model: replayModel({ replies: [{ text: "One." }, { text: "Two." }] }) });
  const results = await Promise.allSettled([chat.send("First"), chat.send("Second"), chat.undo()]);
  expect(results.map(({ value, reason }) => value?.text ?? reason.code)).toEqual(["One.", "agent-busy", "agent-busy"]);
  const cutShort = chat.send("Third");
  await chat.close();
  expect(await cutShort).toMatchObject({ status: "stopped", reason: "aborted" });
  await expect(chat.send("Fourth")).rejects.toThrow("is closed");
  expect(chat.usage().requests).toBe(1);
});
