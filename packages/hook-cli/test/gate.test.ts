import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratchDir, writeFiles } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { listServerTools } from "../src/gate/health.js";
import { NUDGE_TEXT } from "../src/gate-policy.js";
import { codebuddy, codex } from "../src/index.js";
import { statePath } from "../src/state.js";
import { BATCH, session } from "./session.js";

async function editRounds(s, count) {
  const told = [];
  for (let round = 0; round < count; round++) {
    const [decision, nudge] = [await s.edit(), await s.endRound("Edit")];
    told.push(decision ?? (nudge === NUDGE_TEXT ? "nudge" : "-"));
  }
  return told.join(" ");
}

describe("the adaptive gate", () => {
  test("nudges after the second edit-only round, denies the fifth once, and starts anew after other work", async () => {
    const s = session();
    expect(await editRounds(s, 7)).toBe("- nudge - - deny - -");
    await s.endRound("Edit", "Bash");
    expect(await editRounds(s, 2)).toBe("- nudge");
  });

  test("counts parallel edits as one round, and each user turn and subagent apart", async () => {
    const s = session();
    await editRounds(s, 3);
    expect([await s.edit(), await s.edit(), await s.edit(), await s.endRound("Edit", "Edit", "Edit")]).toEqual(
      Array(4).fill(undefined),
    );
    expect([await s.edit("a.txt", { agent_id: "sub" }), await s.edit()]).toEqual([undefined, "deny"]);
    expect(await s.edit("a.txt", { prompt_id: "next" })).toBeUndefined();
  });

  test("only nudges where the batch would need a prompt", async () => {
    expect(await editRounds(session({ base: { permission_mode: "default" } }), 6)).toBe("- nudge - - - -");
  });

  test("takes its thresholds from the config", async () => {
    const files = { "devflow.config.json": '\uFEFF// ours\r\n{"hosts": {"nudgeAt": 1, "denyAt": 2,}}' };
    expect(await editRounds(session({ files }), 3)).toBe("nudge deny -");
  });
});

describe("the strict gate lets through", () => {
  const settings = (value) => ({ ".claude/settings.json": JSON.stringify(value) });
  test.each([
    ["nothing by default", {}, "a.txt", {}, "deny"],
    ["a protected file", {}, ".vscode/settings.json"],
    ["a file outside the project", {}, "../other.txt"],
    ["a file under an ask rule", settings({ permissions: { ask: ["Edit(a.txt)"] } })],
    ["an agent that may not use the tool", settings({ permissions: { deny: ["mcp__devflow"] } })],
    ["an edit that the user's own hook vets", settings({ hooks: { PreToolUse: [{ matcher: "Edit|Write" }] } })],
    ["a subagent of which nothing is known", {}, "a.txt", { agent_id: "x", agent_type: "dev" }],
    ["plan mode, which the host enforces", {}, "a.txt", { permission_mode: "plan" }],
    ["everything while the settings are broken", { ".claude/settings.json": "{" }],
  ])("%s", async (_, files, file = "a.txt", more = {}, expected = undefined) => {
    expect(await session({ gate: "strict", files }).edit(file, more)).toBe(expected);
  });

  test("a replacement of every match, and Codex's patches", async () => {
    const s = session({ gate: "strict" });
    expect(await s.before("Edit", { ...s.input("a.txt"), replace_all: true })).toBeUndefined();
    expect(await session({ gate: "strict", host: codex }).before("apply_patch", { command: "" })).toBeUndefined();
  });

  test("a subagent whose transcript lists no replace_batch", async () => {
    const shape = (...tools) =>
      `${JSON.stringify({ type: "api-request-shape", shape: { tools: tools.map((name) => ({ name })) } })}\n`;
    const filler = `${JSON.stringify({ text: "x".repeat(600_000) })}\n`;
    const dir = scratchDir({
      "s/subagents/agent-a.jsonl": shape("Edit"),
      "s/subagents/agent-b.jsonl": shape("Edit", BATCH) + filler,
    });
    const s = session({ gate: "strict", base: { transcript_path: path.join(dir, "s.jsonl") } });
    expect([await s.edit("a.txt", { agent_id: "a" }), await s.edit("a.txt", { agent_id: "b" })]).toEqual([
      undefined,
      "deny",
    ]);
  });

  test("an edit that is sent a third time, even if the host reports no rounds", async () => {
    const s = session({ gate: "strict" });
    const input = s.input("a.txt");
    expect([
      await s.before("Edit", input),
      await s.before("Bash", {}),
      await s.before("Edit", input),
      await s.before("Edit", input),
    ]).toEqual(["deny", undefined, "deny", undefined]);
  });

  test("an agent that never comes to use the tool, until it does", async () => {
    const s = session({ gate: "strict" });
    const told = [];
    for (let attempt = 0; attempt < 4; attempt++) told.push(await editRounds(s, 1), await s.endRound("Read"));
    expect(told.filter(Boolean)).toEqual(["deny", "deny", "deny", "-"]);
    await s.before(BATCH, {});
    expect(await s.edit()).toBe("deny");
  });

  test.each(['\0{"round": [', "garbage", "[]"])("the rest of a run whose log was damaged to %j", async (damage) => {
    const s = session({ gate: "strict" });
    await s.edit();
    for (const name of readdirSync(statePath())) writeFileSync(statePath(name), damage);
    expect(await editRounds(s, 2)).toBe("- -");
    await s.endRound("Read");
    expect(await s.edit()).toBe("deny");
  });
});

test("the calls of one round that change files are all denied or all let through", async () => {
  const call = fc.constantFrom(["Edit", "a.txt"], ["Edit", ".npmrc"], ["Write", "a.txt"], ["Bash", ""]);
  const s = session({ gate: "strict" });
  await s.endRound("Read");
  await fc.assert(
    fc.asyncProperty(fc.array(call, { minLength: 1, maxLength: 4 }), fc.boolean(), async (calls, atOnce) => {
      const told = [];
      for (const [tool, file] of calls) {
        const decision = s.before(tool, s.input(file));
        told.push(atOnce ? decision : await decision);
      }
      expect(new Set(await Promise.all(told)).size).toBe(1);
      await s.before(BATCH, {});
      await s.endRound(BATCH);
    }),
    { numRuns: 40 },
  );
});

test("CodeBuddy's rounds come from its transcript, where a whole round is judged at once", async () => {
  const transcript_path = path.join(scratchDir(), "t.jsonl");
  const s = session({ host: codebuddy, base: { transcript_path, generation_id: "g", prompt_id: undefined } });
  let log = "";
  const round = (messageId, ...calls) => {
    for (const [at, [name, file]] of calls.entries()) {
      const providerData = { messageId, conversationRequestId: "g" };
      log += `${JSON.stringify({ type: "function_call", providerData, callId: `${messageId}${at}`, name, arguments: JSON.stringify(s.input(file)) })}\n`;
    }
    writeFileSync(transcript_path, log);
    return s.edit("a.txt", { tool_use_id: `${messageId}0` });
  };
  const edit = ["Edit", "a.txt"];
  await round("a", edit);
  await round("b", edit, edit);
  const after = (tool_use_id) => s.send({ hook_event_name: "PostToolUse", tool_name: "Edit", tool_use_id });
  expect([await after("b0"), (await after("b1")).additionalContext]).toEqual([{}, NUDGE_TEXT]);
  expect([
    await round("c", edit),
    await round("d", edit),
    await round("e", edit, ["Edit", ".npmrc"]),
    await round("f", edit),
  ]).toEqual([undefined, undefined, undefined, "deny"]);
});

describe("as a process, the gate first checks the server", () => {
  const serving = (tool) => `require("fs").appendFileSync("starts", "x");
require("readline").createInterface(process.stdin).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = method === "initialize"
    ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: params.clientInfo }
    : { tools: [{ name: "${tool}", inputSchema: { type: "object" } }] };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});`;
  const withServer = (script, enabled = ["devflow"]) =>
    session({
      gate: "strict",
      options: {},
      files: {
        "server.cjs": script,
        starts: "",
        ".mcp.json": JSON.stringify({ mcpServers: { devflow: { command: process.execPath, args: ["server.cjs"] } } }),
        ".claude/settings.local.json": JSON.stringify({ enabledMcpjsonServers: enabled }),
      },
    });
  const starts = (s) => readFileSync(path.join(s.dir, "starts"), "utf8").length;

  test("once, until the server's files change", async () => {
    const s = withServer(serving("replace_batch"));
    expect([await s.edit(), await s.edit("a.txt", { prompt_id: "2" }), starts(s)]).toEqual(["deny", "deny", 1]);
    writeFiles(s.dir, { "server.cjs": "process.exit(1)" });
    expect(await s.edit("a.txt", { prompt_id: "3" })).toBeUndefined();
  });

  test.each([
    ["lacks the tool", serving("other")],
    ["prints garbage", 'console.log("hello")'],
  ])("and stays open if it %s", async (_, script) => {
    expect(await withServer(script).edit()).toBeUndefined();
  });

  test("and gives up on one that hangs", async () => {
    const server = { command: process.execPath, args: ["-e", 'console.log("hello"); setInterval(() => {}, 1000)'] };
    await expect(listServerTools(server, ".", 200)).rejects.toThrow("no answer within 200 ms");
  });

  test("but never starts one that the user has not approved", async () => {
    const s = withServer(serving("replace_batch"), []);
    expect([await s.edit(), starts(s)]).toEqual([undefined, 0]);
  });
});

test("a refused batch stops that agent's commands until its round or the turn ends", async () => {
  const s = session();
  const run = (more) => s.before("Bash", { command: "npm test" }, more);
  await s.send({ hook_event_name: "PostToolUseFailure", tool_name: BATCH, error: "Nothing changed." });
  expect([await run(), await run({ agent_id: "other" }), await run({ prompt_id: "next" })]).toEqual([
    "deny",
    undefined,
    undefined,
  ]);
  await s.endRound(BATCH, "Bash");
  expect(await run()).toBeUndefined();
});
