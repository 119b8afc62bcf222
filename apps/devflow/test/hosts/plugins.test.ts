import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { DEVFLOW_BIN, devflow } from "@devflow/testkit/cli";
import { scratchRepo } from "@devflow/testkit/scratch";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";

const PLUGIN = `import * as z from "${pathToFileURL(createRequire(import.meta.url).resolve("zod"))}";
const tool = (name, effect) => ({ name, effect, description: name, schema: z.object({}), handler: () => ({ text: "ran" }) });
export const plugin = {
  tools: [tool("count", "read"), tool("tidy", "write"), tool("read", "write"), tool("hook", "read")],
  hosts: [{
    name: "acme", title: "Acme", program: "acme", folder: ".acme", hooksFile: ".acme/hooks.json",
    changes: () => ({ ".acme/notes.md": [{ kind: "file", text: "Batch your edits." }] }),
    server: async () => undefined,
    advice: () => [],
  }],
};`;
const project = () => scratchRepo({ "plugin.mjs": PLUGIN, "devflow.config.json": '{"plugins": ["./plugin.mjs"]}' });

async function serve(cwd) {
  const client = new Client({ name: "test", version: "1" });
  const args = [DEVFLOW_BIN, "mcp"];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd, env: process.env, stderr: "ignore" }),
  );
  onTestFinished(() => client.close());
  return { client, names: (await client.listTools()).tools.map(({ name }) => name) };
}

test("a trusted plugin's tools are served, but not where the host could not have stopped them", async () => {
  const cwd = project();
  expect((await serve(cwd)).names).toEqual(["replace_batch", "read", "search"]);
  await devflow(["trust"], { cwd });
  const { client, names } = await serve(cwd);
  expect(names).toEqual(["replace_batch", "read", "search", "count", "tidy"]);

  const runs = (_meta) =>
    Promise.all(
      ["count", "tidy"].map(async (name) => (await client.callTool({ name, _meta })).content[0].text === "ran"),
    );
  const codex = (permissionProfile) => ({ "codex/sandbox-state-meta": { sandboxCwd: cwd, permissionProfile } });
  const reading = (entries) => codex({ type: "managed", file_system: { type: "restricted", entries } });
  expect(await runs({})).toEqual([true, true]);
  expect(await runs({ "codebuddy.ai/session": "1" })).toEqual([true, false]);
  expect(await runs(codex({ type: "disabled" }))).toEqual([true, true]);
  expect(await runs(reading([{ path: { type: "path", path: cwd }, access: "write" }]))).toEqual([true, false]);
  expect(await runs(reading([]))).toEqual([false, false]);
});

test("a plugin's host is installed and removed like a built-in one", async () => {
  const cwd = project();
  const cli = (...args) => devflow(args, { cwd });
  expect(await cli("init", "--host", "acme")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("codex") });
  await cli("trust");
  expect((await cli("init", "--host", "acme")).stdout).toContain("installed for Acme");
  expect(existsSync(path.join(cwd, ".acme/notes.md"))).toBe(true);
  await cli("uninstall", "--host", "acme");
  expect(existsSync(path.join(cwd, ".acme"))).toBe(false);
});
