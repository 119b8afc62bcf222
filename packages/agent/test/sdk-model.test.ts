import { createAnthropic } from "@ai-sdk/anthropic";
import { expect, test } from "vitest";
import { createAgent } from "../src/index.js";
import { call, calls, sampleTools, setUp } from "./setup.js";

test("an AI SDK model works with no ledger or tags, is cached, and is held to the budget", async () => {
  const { server, requests } = await setUp([calls(call("look")), { text: "Seen." }]);
  const model = createAnthropic({ baseURL: `${server.url.replace(/\/v1$/, "")}/v1`, apiKey: "key" })(
    "claude-sonnet-4-5",
  );
  const options = { model, system: "Look.", tools: sampleTools(), endsWith: "text" as const };
  expect(await createAgent({ ...options, budget: { maxCost: 1 } }).send("Go.")).toEqual({
    status: "replied",
    text: "Seen.",
  });
  expect(requests[1]?.raw).toContain("cache_control");
  expect(await createAgent({ ...options, budget: { maxCost: 1e-9 } }).send("Go.")).toMatchObject({ reason: "budget" });
});
