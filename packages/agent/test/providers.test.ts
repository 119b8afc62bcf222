import { describe, expect, test } from "vitest";
import { resolveModel } from "../src/index.js";
import { DONE, KEYS, setUp } from "./setup.js";
import { against, awsEvents, chat, claudeEvents, failure, gemini, sse, whole } from "./vendor.js";

const FINISHED = { status: "finished" };
const marks = ({ body }) => JSON.stringify(body).split('"cache_control"').length - 1;
const assistant = ({ body }) => body.messages.find(({ role }) => role === "assistant");

describe.each(["openrouter", "openai-compatible"])("OpenRouter's models as %s", (provider) => {
  const env = { OPENROUTER_API_KEY: "or-key" };

  test("Claude is asked to cache, and the reported cost and cache writes are recorded", async () => {
    const usage = { cost: 0.004, prompt_tokens_details: { cached_tokens: 100, cache_write_tokens: 300 } };
    const { sent, first } = await against(
      `${provider}/anthropic/claude-sonnet-5.5`,
      [chat("look", { usage }), chat("done")],
      { env },
    );
    expect(sent.map(marks)).toEqual([2, 3]);
    expect(first).toMatchObject({ cost: 0.004, usage: { uncached: 100, cacheRead: 100, cacheWrite5m: 300 } });
  });

  test("reasoning blocks go back whole", async () => {
    const block = { type: "reasoning.text", format: "anthropic-claude-v1", index: 0 };
    const before = [{ text: "Read " }, { text: "it." }, { signature: "sig" }].map((piece) => ({
      reasoning_details: [{ ...block, ...piece }],
    }));
    const { sent } = await against(
      `${provider}/google/gemini-3.1-pro-preview`,
      [chat("look", { before }), chat("done")],
      { env },
    );
    expect(assistant(sent[1]).reasoning_details).toEqual([{ ...block, text: "Read it.", signature: "sig" }]);
    expect(sent.map(marks)).toEqual([0, 0]);
  });

  test("an unlisted model is capped by the cost that it reports", async () => {
    const { outcome, sent } = await against(`${provider}/someone/new`, [chat("look", { usage: { cost: 0.6 } })], {
      env,
      agent: { budget: { maxCost: 1 } },
    });
    expect(outcome).toMatchObject({ reason: "budget", message: expect.stringContaining("$1.2000 is spent") });
    expect(sent).toHaveLength(2);
  });
});

test.each(["deepseek", "openai-compatible"])(
  "DeepSeek as %s gets empty reasoning back, and its cache hits count",
  async (provider) => {
    const look = chat("look", { delta: { reasoning_content: "" }, usage: { prompt_cache_hit_tokens: 400 } });
    const { sent, first } = await against(`${provider}/deepseek-v4-pro`, [look, chat("done")], {
      env: { DEEPSEEK_API_KEY: "key" },
    });
    expect(assistant(sent[1]).reasoning_content).toBe("");
    expect(first).toMatchObject({ cost: expect.any(Number), usage: { uncached: 100, cacheRead: 400 } });
  },
);

describe("a compatible server", () => {
  const call = { id: "c", function: { name: "done", arguments: '{"summary":"ok"}' } };

  test.each([
    ["arguments as an object", chat("done", { args: { summary: "ok" } })],
    [
      "its end mark and stay open",
      (response) => chat("done")({ writeHead: () => ({ end: (text) => response.write(text) }) }),
    ],
    ["no finish reason", chat("done", { finish: null })],
    [
      "one whole reply",
      whole(200, { choices: [{ message: { content: null, tool_calls: [call] }, finish_reason: "stop" }] }),
    ],
    [
      "usage with no choices",
      sse({ choices: [{ delta: { tool_calls: [call] }, finish_reason: "stop" }] }, { usage: { prompt_tokens: 5 } }),
    ],
  ])("may send %s", async (_, answer) => {
    const { outcome, sent } = await against("openai-compatible/m", [answer]);
    expect([outcome, sent.length]).toEqual([{ ...FINISHED, value: "ok" }, 1]);
  });

  test.each([
    [{ total_tokens: 5520 }, { output: 5020, reasoning: 5000 }],
    [{ cached_tokens: 400 }, { uncached: 100, cacheRead: 400 }],
  ])("is charged for %o", async (usage, charged) => {
    expect((await against("openai-compatible/m", [chat("done", { usage })])).first.usage).toMatchObject(charged);
  });

  test.each([{ reasoning: "Hm." }, { reasoning_content: "" }, {}])(
    "gets %o back in the field that it came in",
    async (delta) => {
      const { sent } = await against("openai-compatible/m", [chat("look", { delta }), chat("done")]);
      const { reasoning, reasoning_content } = assistant(sent[1]);
      expect({ reasoning, reasoning_content }).toEqual(delta);
    },
  );

  test("that closes its stream early has its calls dropped", async () => {
    const cut = sse({
      choices: [{ delta: { tool_calls: [{ ...call, function: { name: "edit", arguments: "{}" } }] } }],
    });
    const { outcome, log } = await against("openai-compatible/m", [cut, chat("done")]);
    expect([outcome.status, log]).toEqual(["finished", []]);
  });
});

test.each([
  ["google", { GOOGLE_GENERATIVE_AI_API_KEY: "g-key" }, "/v1beta/models/"],
  ["vertex", { GOOGLE_VERTEX_API_KEY: "g-key" }, "/v1/publishers/google/models/"],
])("Gemini on %s gets its level and its signatures, and its thinking is charged", async (provider, env, path) => {
  const { outcome, sent, first } = await against(`${provider}/gemini-3.5-flash`, [gemini("look"), gemini("done")], {
    env,
    effort: "low",
  });
  expect(outcome).toMatchObject(FINISHED);
  expect(sent[1].url).toBe(`${path}gemini-3.5-flash:streamGenerateContent?alt=sse`);
  expect(sent[1].headers["x-goog-api-key"]).toBe("g-key");
  expect(sent[1].body.generationConfig.thinkingConfig).toEqual({ thinkingLevel: "low" });
  expect(sent[1].body.contents[1].parts[0].thoughtSignature).toBe("c2ln");
  expect(first).toMatchObject({ cost: expect.any(Number), usage: { uncached: 100, cacheRead: 400, output: 100 } });
});

test("Claude on Vertex signs in with a token, and is cached", async () => {
  const env = { GOOGLE_VERTEX_PROJECT: "shop", GOOGLE_OAUTH_ACCESS_TOKEN: "token" };
  const { sent, first } = await against("vertex/claude-sonnet-5-5", [sse(...claudeEvents("done"))], { env });
  expect(sent[0].url).toBe(
    "/v1/projects/shop/locations/global/publishers/anthropic/models/claude-sonnet-5-5:streamRawPredict",
  );
  expect([sent[0].headers.authorization, marks(sent[0]), first.cost > 0]).toEqual(["Bearer token", 2, true]);
});

describe("Bedrock", () => {
  test.each([
    [{ AWS_BEARER_TOKEN_BEDROCK: "token" }, /^Bearer token$/],
    [
      { AWS_ACCESS_KEY_ID: "ID", AWS_SECRET_ACCESS_KEY: "secret", AWS_REGION: "eu-west-1" },
      /^AWS4-HMAC-SHA256 Credential=ID\/\d+\/eu-west-1\/bedrock/,
    ],
  ])("serves Claude, cached, with %o", async (env, signature) => {
    const chunks = claudeEvents("done").map((event) => ["chunk", { bytes: btoa(JSON.stringify(event)) }]);
    const { outcome, sent, first } = await against("bedrock/global.anthropic.claude-sonnet-5-6", [awsEvents(chunks)], {
      env,
    });
    expect(sent[0].headers.authorization).toMatch(signature);
    expect([outcome.status, marks(sent[0]), first.usage.cacheRead, first.cost > 0]).toEqual(["finished", 2, 400, true]);
  });

  test("serves other models through Converse", async () => {
    const answer = awsEvents([
      ["contentBlockStart", { contentBlockIndex: 0, start: { toolUse: { toolUseId: "c", name: "done" } } }],
      ["contentBlockDelta", { contentBlockIndex: 0, delta: { toolUse: { input: '{"summary":"ok"}' } } }],
      ["contentBlockStop", { contentBlockIndex: 0 }],
      ["messageStop", { stopReason: "tool_use" }],
      ["metadata", { usage: { inputTokens: 100, outputTokens: 20, totalTokens: 120 } }],
    ]);
    const { outcome, sent } = await against("bedrock/amazon.nova-pro-v1:0", [answer], {
      env: { AWS_BEARER_TOKEN_BEDROCK: "token" },
    });
    expect(outcome).toMatchObject(FINISHED);
    expect(sent[0].body.system.at(-1)).toEqual({ cachePoint: { type: "default" } });
  });
});

test.each([
  ["", "/openai/v1/responses"],
  [
    "/openai/deployments/ours/chat/completions?api-version=2025-04-01-preview",
    "/openai/responses?api-version=2025-04-01-preview",
  ],
])("an Azure deployment at %j keeps effort and reasoning until it refuses them", async (path, url) => {
  const answers = [failure(400, "Encrypted content is not supported with this model."), failure(401, "Denied")];
  const { sent, outcome } = await against("azure/ours", answers, {
    env: { AZURE_OPENAI_API_KEY: "key" },
    effort: "low",
    path,
  });
  expect(sent[0]).toMatchObject({
    url,
    headers: { "api-key": "key" },
    body: { reasoning: { effort: "low" }, include: ["reasoning.encrypted_content"] },
  });
  expect([sent[1].body.reasoning, sent[1].body.include]).toEqual([undefined, undefined]);
  expect(outcome.message).toContain("Check AZURE_OPENAI_API_KEY");
});

test.each([
  ["claude-haiku-4-5", undefined, undefined],
  ["claude-opus-4-8", "low", "adaptive"],
  ["claude-sonnet-5-6", "low", undefined],
])("%s gets effort %s and thinking %s", async (name, effort, thinking) => {
  const [{ body }] = (await against(`anthropic/${name}`, [sse(...claudeEvents("done"))], { env: KEYS, effort: "low" }))
    .sent;
  expect([body.output_config?.effort, body.thinking?.type]).toEqual([effort, thinking]);
});

describe("the flex tier", () => {
  const flex = { env: { GEMINI_API_KEY: "key" }, tier: "flex" };

  test("costs half when the provider served it", async () => {
    const half = await against("google/gemini-3.5-flash", [gemini("done", { serviceTier: "flex" })], flex);
    const full = await against("google/gemini-3.5-flash", [gemini("done", { serviceTier: "standard" })], flex);
    expect(half.first).toMatchObject({ tier: "flex", cost: full.first.cost / 2 });
  });

  test.each([
    [429, "Resource unavailable"],
    [400, "Invalid service_tier argument"],
  ])("gives way at once to the standard tier after a %i", async (status, text) => {
    const { reopen, server, requests, events } = await setUp([{ status, text }, DONE]);
    const model = resolveModel({ model: "openai/gpt-6.2-sol", baseUrl: server.url, env: KEYS, tier: "flex" });
    expect(await reopen({ model }).send("Do it.")).toMatchObject(FINISHED);
    expect(requests.map(({ body }) => body.service_tier)).toEqual(["flex", undefined]);
    expect(events).toContainEqual(
      expect.objectContaining({ delayMs: 0, message: expect.stringContaining("standard tier") }),
    );
  });
});

test("a tier that is not offered and a price that is estimated are each said once", async () => {
  const answers = ["look", "done"].map((name) => sse(...claudeEvents(name)));
  const { events } = await against("anthropic/claude-sonnet-9", answers, {
    env: KEYS,
    tier: "flex",
    agent: { budget: { maxCost: 1 } },
  });
  expect(events.filter(({ type }) => type === "note").map(({ text }) => /estimate|flex/.exec(text)[0])).toEqual([
    "estimate",
    "flex",
  ]);
});
