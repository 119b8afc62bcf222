import { readFileSync } from "node:fs";
import path from "node:path";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { DEVFLOW_BIN } from "@devflow/testkit/cli";
import { startModelServer } from "@devflow/testkit/model-server";
import { git, scratchDir, scratchRepo } from "@devflow/testkit/scratch";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
/** An MCP server with one tool, which does not say that it only reads. */
const MCP_SERVER = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "t", version: "1" } },
    "tools/list": { tools: [{ name: "file", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: "Filed in " + process.env.BOARD }] },
  }[method];
  if (result) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});`;

const call = (name, input) => ({ calls: [{ name, arguments: input }] });
const { session } = acp.methods.agent;

/** The SDK's own client, on the built CLI, started away from the project as editors may. */
async function startEditor(server, answer = async () => "reject") {
  const flags = ["--model", "anthropic/claude-sonnet-4-5", "--base-url", server.url, "--no-sandbox"];
  const options = { cwd: scratchDir(), env: { ANTHROPIC_API_KEY: "dummy-key" }, buffer: false, reject: false };
  const child = execa(process.execPath, [DEVFLOW_BIN, "acp", ...flags], options);
  const [updates, questions] = [[], []];
  const { agent } = acp
    .client({ name: "editor" })
    .onNotification(acp.methods.client.session.update, ({ params }) => void updates.push(params.update))
    .onRequest(acp.methods.client.session.requestPermission, async ({ params }) => {
      questions.push(params);
      return { outcome: { outcome: "selected", optionId: await answer() } };
    })
    .connect(acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)));
  const quit = async () => child.stdin.end() && (await child).exitCode;
  onTestFinished(quit);
  await agent.request(acp.methods.agent.initialize, { protocolVersion: acp.PROTOCOL_VERSION });
  const prompt = async (sessionId, text, ...more) =>
    (await agent.request(session.prompt, { sessionId, prompt: [{ type: "text", text }, ...more] })).stopReason;
  const updatesOf = (kind) => updates.filter(({ sessionUpdate }) => sessionUpdate === kind);
  return { agent, questions, quit, prompt, updatesOf };
}

async function modelWith(replies) {
  const server = await startModelServer(() => {
    const reply = replies.shift() ?? { text: "Done." };
    return typeof reply === "function" ? reply() : reply;
  });
  onTestFinished(() => server.close());
  return server;
}

test("an editor sees an edit, is asked for permission, cancels turns and loads the session again", async () => {
  const cwd = scratchRepo({ "a.txt": "one\n", "notes.md": "Remember this.\n" });
  git(cwd, "branch", "old");
  const replies = [call("write_file", { file_path: "a.txt", content: "two\n" })];
  const server = await modelWith(replies);
  let answer = async () => "reject";
  const { agent, questions, quit, prompt, updatesOf } = await startEditor(server, () => answer());
  const { sessionId } = await agent.request(session.new, { cwd, mcpServers: [] });

  const link = { type: "resource_link", name: "notes.md", uri: `file://${cwd}/notes.md` };
  expect(await prompt(sessionId, "Edit", link, { type: "image", mimeType: "image/png", data: PNG })).toBe("end_turn");
  expect(readFileSync(path.join(cwd, "a.txt"), "utf8")).toBe("two\n");
  expect(server.requests[0].raw).toMatch(new RegExp(`${PNG}.*Remember this`));
  expect(updatesOf("tool_call_update").at(-1)).toMatchObject({
    toolCallId: updatesOf("tool_call")[0].toolCallId,
    status: "completed",
    content: [{ type: "diff", path: path.join(cwd, "a.txt"), oldText: "one\n", newText: "two\n" }],
  });
  expect(updatesOf("usage_update").at(-1).cost.amount).toBeGreaterThan(0);

  const cancel = () => agent.notify(session.cancel, { sessionId }).then(() => new Promise(() => {}));
  for (const [reply, stopReason, branch] of [
    [async () => "reject", "end_turn", "old"],
    [cancel, "cancelled", "old"],
    [async () => "allow", "end_turn", ""],
  ]) {
    answer = reply;
    replies.push(call("shell", { command: "git branch -D old" }));
    expect(await prompt(sessionId, "Tidy")).toBe(stopReason);
    expect(git(cwd, "branch", "--list", "old").trim()).toBe(branch);
    expect(questions.at(-1).toolCall.toolCallId).toBe(updatesOf("tool_call").at(-1).toolCallId);
  }
  replies.push(cancel);
  expect(await prompt(sessionId, "Think for long")).toBe("cancelled");
  expect(await quit()).toBe(0);

  const later = await startEditor(server);
  expect((await later.agent.request(session.list, { cwd })).sessions).toMatchObject([{ sessionId }]);
  await later.agent.request(session.load, { cwd, sessionId, mcpServers: [] });
  expect(later.updatesOf("user_message_chunk")).toHaveLength(5);
  expect(later.updatesOf("tool_call")[0]).toMatchObject({ kind: "edit", title: "edit a.txt" });
  await later.prompt(sessionId, "/undo");
  expect(readFileSync(path.join(cwd, "a.txt"), "utf8")).toBe("one\n");
  await expect(later.prompt(sessionId, "/model nobody")).rejects.toThrow("not a model name");
});

test("the editor's MCP servers are used, but not in plan mode, whose steps are shown as a plan", async () => {
  const replies = [call("board_file", {}), { text: "Plan:\n1. File it\n2. Tell them" }, call("board_file", {})];
  const server = await modelWith(replies);
  const { agent, prompt, updatesOf } = await startEditor(server);
  const mcpServers = [
    { name: "board", command: process.execPath, args: ["-e", MCP_SERVER], env: [{ name: "BOARD", value: "bugs" }] },
    { name: "broken", command: "false", args: [], env: [] },
  ];
  const { sessionId, modes } = await agent.request(session.new, { cwd: scratchRepo({ a: "" }), mcpServers });
  expect(modes.currentModeId).toBe("edit");
  await agent.request(session.setMode, { sessionId, modeId: "plan" });
  await prompt(sessionId, "Plan it");
  expect(updatesOf("plan")[0].entries.map(({ content }) => content)).toEqual(["File it", "Tell them"]);
  expect(updatesOf("agent_message_chunk")[0].content.text).toContain('"broken" did not start');
  await agent.request(session.setMode, { sessionId, modeId: "edit" });
  await prompt(sessionId, "Do it");
  const results = server.requests.at(-1).messages.filter(({ role }) => role === "tool");
  expect(results.map(({ text }) => text)).toEqual([expect.stringMatching(/^Not run: plan mode/), "Filed in bugs"]);
});

test("a folder outside git is served too, as a benchmark's container needs", async () => {
  const cwd = scratchDir({ "a.txt": "one\n" });
  const { agent, prompt } = await startEditor(await modelWith([call("shell", { command: "echo two >> a.txt" })]));
  const { sessionId } = await agent.request(session.new, { cwd, mcpServers: [] });
  expect(await prompt(sessionId, "Edit")).toBe("end_turn");
  expect(readFileSync(path.join(cwd, "a.txt"), "utf8")).toBe("one\ntwo\n");
});
