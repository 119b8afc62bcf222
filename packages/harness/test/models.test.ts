import { createAgent } from "@devflow/agent";
import { startModelServer } from "@devflow/testkit/model-server";
import { scratchDir } from "@devflow/testkit/scratch";
import { expect, onTestFinished, test } from "vitest";
import { recallOptions, rememberOptions } from "../src/state/options.js";
import { connectMcpServer } from "../src/tools/mcp-tools.js";
import { chooseModels } from "../src/tools/models.js";

const [CLAUDE, LOCAL] = ["anthropic/claude-sonnet-5-6", "openai-compatible/local"];
const roles = { solo: { model: CLAUDE } };

async function serve() {
  const server = await startModelServer(() => ({ text: "Hi." }));
  onTestFinished(server.close);
  return server;
}

const choose = (config, options, env) => chooseModels({ config, options, env, providers: [], executors: [] }, ["solo"]);

test.each([
  ["a flag", (baseUrl) => [{ roles }, { model: LOCAL, baseUrl }]],
  ["the config", (baseUrl) => [{ roles, model: LOCAL, baseUrl }, {}]],
  ["the config, with another model as a flag", (baseUrl) => [{ model: LOCAL, baseUrl }, { model: CLAUDE }]],
])("a gateway named in %s never gets another provider's key", async (_, settings) => {
  const [gateway, own] = [await serve(), await serve()];
  const model = choose(...settings(gateway.url), { ANTHROPIC_API_KEY: "key", ANTHROPIC_BASE_URL: own.url })("solo");
  await createAgent({ model, system: "", tools: [], endsWith: "text" }).send("Hi.");
  expect([gateway.requests.length, own.requests.length]).toEqual([0, 1]);
});

test("an address that could be either provider's is refused", () => {
  const config = { roles: { ...roles, tester: { model: LOCAL } } };
  expect(() => choose(config, { baseUrl: "http://127.0.0.1" }, {})).toThrow(
    "could be for anthropic or openai-compatible",
  );
});

test("a resumed run keeps its address only for the same provider and executor", async () => {
  const work = scratchDir();
  await rememberOptions(work, { model: LOCAL, baseUrl: "gateway" });
  const flags = [{}, { model: "openai-compatible/other" }, { model: CLAUDE }, { executor: "claude-code" }];
  const recalled = await Promise.all(flags.map((given) => recallOptions(work, given)));
  expect(recalled.map(({ baseUrl }) => baseUrl)).toEqual(["gateway", "gateway", undefined, undefined]);
});

test("an MCP tool's resources keep their text, and its schema has no choice at the root", async () => {
  const script = `require("readline").createInterface(process.stdin).on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    const anyOf = [{ properties: { id: { type: "string" } }, required: ["id"] }, { properties: { name: { type: "string" } } }];
    const result = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
      "tools/list": { tools: [{ name: "get", inputSchema: { type: "object", anyOf } }] },
      "tools/call": { content: [{ type: "resource", resource: { uri: "doc://a", text: "The page." } }] },
    }[method];
    if (result) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
  });`;
  const { tools, close } = await connectMcpServer(
    "docs",
    { command: process.execPath, args: ["-e", script] },
    scratchDir(),
  );
  onTestFinished(close);
  const server = await startModelServer(({ turn }) =>
    turn ? { text: "Done." } : { calls: [{ name: "docs_get", arguments: {} }] },
  );
  onTestFinished(server.close);
  const model = choose({}, { model: CLAUDE, baseUrl: server.url }, { ANTHROPIC_API_KEY: "key" })("solo");
  await createAgent({ model, system: "", tools, endsWith: "text" }).send("Go.");
  const { anyOf, properties } = server.requests[0].body.tools[0].input_schema;
  expect([anyOf, Object.keys(properties)]).toEqual([undefined, ["id", "name"]]);
  expect(server.requests[1].messages.at(-1).text).toBe("[resource doc://a]\nThe page.");
});

test("the tier reaches the provider, and a flag outranks the config", async () => {
  const server = await serve();
  for (const tier of [undefined, "standard"]) {
    const model = choose(
      { tier: "flex" },
      { model: "openai/gpt-6.2-sol", baseUrl: server.url, tier },
      { OPENAI_API_KEY: "key" },
    )("solo");
    await createAgent({ model, system: "", tools: [], endsWith: "text" }).send("Hi.");
  }
  expect(server.requests.map(({ body }) => body.service_tier)).toEqual(["flex", undefined]);
});
