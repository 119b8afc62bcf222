import path from "node:path";
import { scratchDir } from "@devflow/testkit/scratch";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { asPlainText } from "../src/codebuddy/executor.js";
import { openBridge } from "../src/executor/bridge.js";
import { codex } from "../src/index.js";

async function bridgeWithClient() {
  const bridge = await openBridge([{ name: "look", description: "Look.", schema: { type: "object" } }]);
  const { url, headers } = bridge.address;
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  onTestFinished(() => client.close().then(bridge.close));
  return { bridge, client };
}

test("the bridge holds each call until its result is released, whatever order they come in", async () => {
  const { bridge, client } = await bridgeWithClient();
  const answer = (id: number) => ({ name: "look", input: { id }, text: `result ${id}`, isError: id === 2 });
  const second = client.callTool({ name: "look", arguments: { id: 2 } });
  expect(await Promise.race([second, client.listTools()])).toMatchObject({ tools: [{ name: "look" }] });

  bridge.release([answer(1), answer(2)]);
  expect(await second).toEqual({ content: [{ type: "text", text: "result 2" }], isError: true });
  expect(bridge.unclaimed).toEqual([answer(1)]);
});

test("the bridge serves nobody without its own secret", async () => {
  const [{ bridge }, other] = await Promise.all([bridgeWithClient(), bridgeWithClient()]);
  for (const headers of [{}, other.bridge.address.headers]) {
    expect((await fetch(bridge.address.url, { method: "POST", headers, body: "{}" })).status).toBe(401);
  }
});

test("text for CodeBuddy starts no command and mentions no file outside the empty folder", () => {
  const piece = fc.constantFrom("@", "@", " ", "\n", "/", "..", "~/", "a", "file:", "!", '"', "\\");
  fc.assert(
    fc.property(fc.string({ unit: piece, size: "medium" }), (text) => {
      const sent = asPlainText(text);
      expect(sent.replaceAll("\\", "")).toBe(text.replaceAll("\\", ""));
      expect(sent.trimStart()).not.toMatch(/^[/!]/);
      for (const [, file = ""] of sent.matchAll(/(?<!\S)@([^\s@]+)/g)) {
        expect(path.posix.resolve("/empty", file.replace(/^file:/, "").replace(/^~\//, "/home/"))).toMatch(
          /^\/empty(\/|$)/,
        );
      }
    }),
  );
  const code = '@property\nimport a from "@/lib/a";\n * @param x';
  expect(asPlainText(code)).toBe(code);
});

test("a host that is not installed is named, with the command that installs it", () => {
  expect(() => codex.executor.model({ env: { PATH: scratchDir() } })).toThrow(
    expect.objectContaining({ badInput: true, message: expect.stringContaining("npm install -g @openai/codex") }),
  );
});
