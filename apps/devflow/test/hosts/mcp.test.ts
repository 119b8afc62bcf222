import { readFileSync } from "node:fs";
import path from "node:path";
import { claudeCode } from "@devflow/hook-cli";
import { INSTALL_TOKENS } from "@devflow/hosts/figures";
import { HOOK_OPTIONS } from "@devflow/hosts/hook";
import { DEVFLOW_BIN } from "@devflow/testkit/cli";
import { scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, expect, test } from "vitest";
import { EXPLORER } from "../../../../packages/hosts/src/install/prompts.js";

const client = new Client({ name: "test", version: "1" });
let cwd: string;
const call = async (name, input) => {
  const { content, isError } = await client.callTool({ name, arguments: input });
  return { text: content[0].text, isError };
};

beforeAll(() => {
  cwd = scratchRepo({
    "a.ts": "export const token = 1;\n",
    "secrets/key.ts": "export const token = 'hunter2';\n",
    "locked.txt": "x",
    "devflow.config.json": '{"hosts": {"gate": "strict"}}',
    ".claude/settings.json": JSON.stringify({ permissions: { deny: ["Read(secrets/**)", "Edit(locked.txt)"] } }),
  });
  return client.connect(new StdioClientTransport({ command: process.execPath, args: [DEVFLOW_BIN, "mcp"], cwd }));
});
afterAll(() => client.close());

test("lists three tools in under 900 tokens, and an install costs what replay charges for it", async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["replace_batch", "read", "search"]);
  expect(countTokens(JSON.stringify({ tools }))).toBeLessThan(900);

  const sent = tools.map(({ name, description, inputSchema }) => ({
    name: `mcp__devflow__${name}`,
    description,
    input_schema: inputSchema,
  }));
  const listing = `- ${EXPLORER.name}: ${EXPLORER.description} (Tools: mcp__devflow__read, mcp__devflow__search, Read)`;
  const tokens = countTokens(
    [
      JSON.stringify(sent),
      await HOOK_OPTIONS.costGuidance(undefined),
      claudeCode.guidance,
      HOOK_OPTIONS.moreGuidance,
      listing,
    ].join("\n"),
  );
  expect(tokens).toBeLessThanOrEqual(INSTALL_TOKENS);
  expect(tokens).toBeGreaterThan(INSTALL_TOKENS * 0.85);
});

test("edits by symbol, and takes no line numbers, as it cannot know what each agent has read", async () => {
  const file_path = path.join(cwd, "b.ts");
  const edit = (...entries) => call("replace_batch", { file_path, replacements: entries });
  await edit({ new_str: "function one() {}\n\nfunction two() {}\n" });
  expect((await edit({ at: "1", op: "delete" })).isError).toBe(true);
  await edit({ at: "one", op: "delete" }, { at: "two", op: "rename", new_str: "only" });
  expect(readFileSync(file_path, "utf8")).toBe("function only() {}\n");
});

test("each of Claude Code's agents names lines as it has read them, by a relative path", async () => {
  const host = new Client({ name: "claude-code", version: "1" });
  await host.connect(
    new StdioClientTransport({ command: process.execPath, args: [DEVFLOW_BIN, "mcp", "--hooked"], cwd }),
  );
  writeFiles(cwd, { "c.txt": "one\ntwo\n", "tree/.git": "" });
  let calls = 0;
  const as = async (agent_id, name, input, from = cwd) => {
    const tool_use_id = `call${calls++}`;
    const payload = { hook_event_name: "PreToolUse", tool_name: `mcp__devflow__${name}`, session_id: "s", cwd: from };
    await host.callTool({ name: "hook", arguments: { host: "claude-code", ...payload, agent_id, tool_use_id } });
    const _meta = { "claudecode/toolUseId": tool_use_id };
    return (await host.callTool({ name, arguments: input, _meta })).content[0].text;
  };
  const edit = (entry) => ({ replacements: [{ file_path: "c.txt", new_str: "X", ...entry }] });
  await as("", "read", { targets: ["c.txt"] });
  await as("other", "replace_batch", edit({ old_str: "one", op: "before" }));
  await as("other", "read", { targets: ["c.txt"] });
  expect(await as("", "replace_batch", edit({ at: "2" }))).toContain("moved since");
  expect(await as("other", "replace_batch", edit({ at: "2" }), path.join(cwd, "tree"))).toContain("not an absolute");
  expect(await as("other", "read", { targets: ["c.txt"] })).toContain("X\none\ntwo");
  expect(await as("other", "replace_batch", { blocks: "@@ after c.txt < secrets/key.ts#token" })).toContain(
    "Read(secrets",
  );
  await as("other", "replace_batch", { blocks: "@@ c.txt:2\nX" }, path.join(cwd, "secrets"));
  await host.close();
  expect(readFileSync(path.join(cwd, "c.txt"), "utf8")).toBe("X\nX\ntwo\n");
});

test("no tool gets past the host's rules", async () => {
  const edit = (file) =>
    call("replace_batch", { replacements: [{ file_path: path.join(cwd, file), old_str: "x", new_str: "y" }] });
  const replies = [
    await edit("locked.txt"),
    await edit("secrets/key.ts"),
    await call("read", { targets: ["secrets/key.ts"] }),
    await call("search", { queries: ["token"] }),
  ];
  expect(replies.map(({ text }) => text)).toEqual(
    ["Edit(locked.txt)", "Read(secrets/**)", "Read(secrets/**)", "a.ts"].map((text) => expect.stringContaining(text)),
  );
  expect(JSON.stringify(replies)).not.toContain("hunter2");
  expect(readFileSync(path.join(cwd, "locked.txt"), "utf8")).toBe("x");
});

test("answers hook calls as Claude Code sends them: objects as JSON text, absent fields as empty strings", async () => {
  const { text } = await call("hook", {
    host: "claude-code",
    hook_event_name: "PreToolUse",
    session_id: "s",
    agent_id: "",
    cwd,
    permission_mode: "acceptEdits",
    tool_name: "Edit",
    tool_input: JSON.stringify({ file_path: path.join(cwd, "a.ts") }),
  });
  expect(JSON.parse(text).hookSpecificOutput.permissionDecision).toBe("deny");
});

test("no tool answers Codex while a permission profile hides files, and its hooks go on", async () => {
  const _meta = { "x-codex-turn-metadata": {} };
  const asCodex = async (name, input) => (await client.callTool({ name, arguments: input, _meta })).content[0].text;
  const allow = (folder) => {
    const entries = [{ path: { type: "path", path: path.join(cwd, folder) }, access: "read" }];
    const permissionProfile = { type: "managed", file_system: { type: "restricted", entries } };
    _meta["codex/sandbox-state-meta"] = { sandboxCwd: cwd, permissionProfile };
  };
  expect(await asCodex("read", { targets: ["a.ts"] })).toContain("no permission profile");
  allow(".");
  expect(await asCodex("read", { targets: ["a.ts"] })).toContain("token = 1");
  allow("src");
  expect(await asCodex("read", { targets: ["a.ts"] })).toContain("hides files");
  expect(await asCodex("search", { queries: ["token"] })).toContain("hides files");
  expect(await asCodex("hook", { host: "codex", hook_event_name: "SessionStart" })).toContain("apply_patch");
  expect((await call("read", { targets: ["a.ts"] })).text).toContain("token = 1");
});

test("the bare devflow-mcp keeps the host's rules too", async () => {
  const bare = new Client({ name: "test", version: "1" });
  const bin = path.join(DEVFLOW_BIN, "../../node_modules/@devflow/mcp-server/dist/devflow-mcp.cjs");
  await bare.connect(new StdioClientTransport({ command: process.execPath, args: [bin], cwd }));
  const replacements = [{ file_path: path.join(cwd, "locked.txt"), old_str: "x", new_str: "y" }];
  const { content } = await bare.callTool({ name: "replace_batch", arguments: { replacements } });
  await bare.close();
  expect(content[0].text).toContain("Edit(locked.txt)");
});
