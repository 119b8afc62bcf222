import { readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createSdkMcpServer, type McpSdkServerConfigWithInstance, tool } from "@anthropic-ai/claude-agent-sdk";
import { createBatchEditor, replaceBatchTool } from "@devflow/batch-edit";
import { defineTool, inputJsonSchema } from "@devflow/core/tool";
import { startModelServer } from "@devflow/testkit/model-server";
import { scratchDir } from "@devflow/testkit/scratch";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { generateText, stepCountIs } from "ai";
import { describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { aiSdkTools, claudeAgentServer, createServer } from "../src/index.js";

function project() {
  const root = scratchDir({ a: "one" });
  const file = path.join(root, "a");
  const journalDir = path.join(scratchDir(), "journal");
  return {
    root,
    journalDir,
    replaceBatch: replaceBatchTool(createBatchEditor({ roots: [root], journalDir })),
    read: () => readFileSync(file, "utf8"),
    replace: (old_str: string, new_str: string) => ({
      name: "replace_batch",
      arguments: { replacements: [{ file_path: file, old_str, new_str }] },
    }),
  };
}

async function clientOf(server: Pick<McpSdkServerConfigWithInstance["instance"], "connect">) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "0" });
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client;
}

describe("the AI SDK", () => {
  async function generate(tools, calls) {
    const server = await startModelServer(() => (server.requests.length === 1 ? { calls } : { text: "Done." }));
    onTestFinished(server.close);
    const model = createAnthropic({ baseURL: `${server.url}/v1`, apiKey: "dummy" })("claude-sonnet-4-5");
    await generateText({ model, tools, prompt: "Go.", stopWhen: stepCountIs(2) });
    const [first, second] = server.requests;
    return { offered: first?.body.tools, results: second?.body.messages.at(-1).content };
  }

  test("offers the real schema, edits, and passes a refusal on as an error", async () => {
    const { replaceBatch, replace, read } = project();
    const { offered, results } = await generate(aiSdkTools([replaceBatch]), [replace("one", "two"), replace("x", "y")]);
    expect(offered).toMatchObject([{ name: "replace_batch", input_schema: inputJsonSchema(replaceBatch) }]);
    expect(read()).toBe("two");
    expect(results).toMatchObject([
      { content: expect.stringContaining("Applied") },
      { content: expect.stringContaining("old_str not found"), is_error: true },
    ]);
  });

  test("runs any tool, and a read after the write before it", async () => {
    let stored = {};
    const schema = z.object({ values: z.record(z.string(), z.number()) });
    const set = defineTool({
      name: "set",
      description: "Sets.",
      effect: "write",
      schema,
      async handler({ values }) {
        stored = await setTimeout(20, values);
        return { text: "Set." };
      },
    });
    const handler = () => ({ text: JSON.stringify(stored) });
    const get = defineTool({ name: "get", description: "Gets.", effect: "read", schema: z.object({}), handler });
    const { offered, results } = await generate(aiSdkTools([set, get]), [
      { name: "set", arguments: { values: { a: 1 } } },
      { name: "get", arguments: {} },
      { name: "set", arguments: { values: 1 } },
    ]);
    expect(offered[0].input_schema).toMatchObject(inputJsonSchema(set));
    expect(results).toMatchObject([{ content: "Set." }, { content: '{"a":1}' }, { is_error: true }]);
  });

  test("throws when given an unconverted tool", async () => {
    await expect(generate({ replace_batch: project().replaceBatch }, [])).rejects.toThrow("aiSdkTools()");
  });
});

describe("the Claude Agent SDK", () => {
  test("gets a server like its own, which lists the real schema and edits", async () => {
    const { replaceBatch, replace, read } = project();
    const config: McpSdkServerConfigWithInstance = claudeAgentServer([replaceBatch]);
    expect(createSdkMcpServer({ name: "devflow" })).toMatchObject({ ...config, instance: expect.anything() });
    const client = await clientOf(config.instance);
    expect((await client.listTools()).tools).toMatchObject([{ inputSchema: inputJsonSchema(replaceBatch) }]);
    expect(await client.callTool(replace("x", "y"))).toMatchObject({ isError: true });
    await client.callTool(replace("one", "two"));
    expect(read()).toBe("two");
  });

  test("throws when given an unconverted tool", () => {
    const tools = [project().replaceBatch] as never;
    expect(() => createSdkMcpServer({ name: "devflow", tools })).toThrow("claudeAgentServer()");
  });

  test("lists the arguments of a tool that is wrapped by hand", async () => {
    const { name, description, schema, handler } = project().replaceBatch;
    const tools = [tool(name, description, schema as never, handler as never)];
    const client = await clientOf(createSdkMcpServer({ name: "devflow", tools }).instance);
    expect((await client.listTools()).tools[0]?.inputSchema.properties).toHaveProperty("replacements");
  });
});

test("the whole server can be mounted in process", async () => {
  const { root, journalDir, replace, read } = project();
  const client = await clientOf(await createServer({ roots: [root], journalDir }));
  await client.callTool(replace("one", "two"));
  expect(read()).toBe("two");
});
