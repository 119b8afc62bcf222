import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { describe, expect, test } from "vitest";
import { claudeCode, codebuddy, codex, HANDOFF_HEADING } from "../src/index.js";
import { session } from "./session.js";

const start = async (s, source, more = {}) =>
  (await s.send({ hook_event_name: "SessionStart", source, ...more })).additionalContext;
const ran = (command, tool_response) => ({
  hook_event_name: "PostToolUse",
  tool_name: "Bash",
  tool_input: { command },
  tool_use_id: "c1",
  tool_response,
});

describe("a conversation's start", () => {
  test("brings the guidance, but not again on resuming", async () => {
    const s = session();
    expect([await start(s, "startup"), await start(s, "resume")]).toEqual([claudeCode.guidance, undefined]);
  });

  test("says nothing twice where two installs each have a hook", async () => {
    const s = session();
    expect(await Promise.all([start(s, "startup"), start(s, "startup")])).toEqual([claudeCode.guidance, undefined]);
    for (const prompt of ["Fix it", "Fix it"]) await s.send({ hook_event_name: "UserPromptSubmit", prompt });
    expect((await start(s, "compact")).match(/Fix it/g)).toHaveLength(1);
  });

  test("after compaction restores the user's words, the checks' last results and the changed files", async () => {
    const s = session();
    const prompts = [
      "Fix the 小部件",
      "/handoff",
      ...Array.from({ length: 60 }, (_, n) => `remark ${n} ${"x".repeat(200)}`),
      "y".repeat(50_000),
    ];
    for (const prompt of prompts) await s.send({ hook_event_name: "UserPromptSubmit", prompt });
    await s.send({ ...ran("npm test"), hook_event_name: "PostToolUseFailure", error: "Exit code 1\nboom" });
    await s.send({ ...ran("cargo build"), hook_event_name: "PostToolUseFailure", error: "Exit code 101" });
    for (const command of ["npm test", "ls"]) await s.send(ran(command, { stdout: "" }));
    writeFiles(s.dir, { "a.txt": "changed", "文档.md": "" });

    const text = await start(s, "compact");
    for (const kept of [
      "> Fix the 小部件",
      "remark 59",
      "yyy [cut]",
      "exit 0: npm test\nexit 101: cargo build\n\n",
      " M a.txt\n?? 文档.md",
    ]) {
      expect(text).toContain(kept);
    }
    expect(text).not.toMatch(/remark 3 |> \/handoff/);
    expect(readFileSync(/all are in (.+)\):/.exec(text)[1], "utf8")).toContain("remark 3 ");
    expect(Buffer.byteLength(text)).toBeLessThan(10_000);
  });

  test.each([`${HANDOFF_HEADING}\n`, "Here it is.\n\n**DevFlow handoff**\r\n"])(
    "after /clear brings back a handoff that starts %j, once",
    async (heading) => {
      const s = session();
      await s.send({ hook_event_name: "UserPromptSubmit", prompt: "Fix the widget" });
      await s.send({ hook_event_name: "Stop", last_assistant_message: `${heading}Next step: polish.` });
      await s.send({ hook_event_name: "Stop", last_assistant_message: "I wrote a DevFlow handoff\nearlier." });
      const fresh = { session_id: randomUUID() };
      expect([await start(s, "startup", fresh), await start(session(), "clear")]).toEqual([
        claudeCode.guidance,
        claudeCode.guidance,
      ]);
      expect(await start(s, "clear", fresh)).toMatch(/Next step: polish\.[\s\S]*> Fix the widget/);
      expect(await start(s, "clear", fresh)).toBe(claudeCode.guidance);
    },
  );

  test("names the file of a handoff that is too long for the host", async () => {
    const s = session();
    await s.send({
      hook_event_name: "Stop",
      last_assistant_message: `${HANDOFF_HEADING}\n${"字".repeat(9000)} the end`,
    });
    const text = await start(s, "clear");
    expect(Buffer.byteLength(text)).toBeLessThan(10_000);
    expect(readFileSync(/The rest is in (.+)\]/.exec(text)[1], "utf8")).toContain("the end");
  });
});

test("the summariser is steered in plain text", async () => {
  expect(await session({ options: { summaryInstructions: "Be brief." } }).raw({ hook_event_name: "PreCompact" })).toBe(
    "Be brief.",
  );
});

test("the status line shows the context's size and the cost", async () => {
  const line = (current_usage) =>
    session().raw({ cost: { total_cost_usd: 1.234 }, context_window: { total_input_tokens: 9e6, current_usage } });
  expect(await line(null)).toBe("context 0K · $1.23");
  expect(
    await line({ input_tokens: 400, cache_creation_input_tokens: 3000, cache_read_input_tokens: 101_000 }),
  ).toMatch(/^context 104K · \$1\.23 · \/handoff/);
});

describe("folding", () => {
  const passing = `${Array.from({ length: 200 }, (_, n) => `=== RUN   TestCase${n}\n--- PASS: TestCase${n} (0.00s)\n`).join("")}PASS\nok  \tshop\t0.01s\n`;
  const command = "go test -v ./...";

  test("keeps the shape of Claude Code's result, and reads the file where the host cut the output", async () => {
    const persistedOutputPath = path.join(scratchDir({ "out.txt": passing }), "out.txt");
    for (const response of [{ stdout: passing }, { stdout: passing.slice(0, 900), persistedOutputPath }]) {
      const { updatedToolOutput } = await session().send(ran(command, { ...response, stderr: "", interrupted: false }));
      expect(updatedToolOutput).toEqual({
        stdout: expect.stringContaining("200 tests passed"),
        stderr: "",
        interrupted: false,
      });
      expect(updatedToolOutput.stdout.length).toBeLessThan(400);
    }
  });

  test("keeps CodeBuddy's exit code and stderr, and follows no path that a command merely printed", async () => {
    const s = session({ host: codebuddy });
    const { updatedToolOutput } = await s.send(
      ran(command, { exitCode: 2, stdout: passing, stderr: "FAIL\tcart [build failed]\n" }),
    );
    expect(updatedToolOutput).toMatch(/FAIL\tcart[\s\S]*\nExit Code: 2$/);
    const stdout = `<persisted-output>\nOutput too large. Full output saved to: ${path.join(scratchDir({ f: passing }), "f")}\n`;
    expect(await s.send(ran(command, { exitCode: 0, stdout }))).toEqual({});
    expect((await s.send(ran(command, { exitCode: 0, stdout, stdoutBytesTruncated: 9 }))).updatedToolOutput).toContain(
      "200 tests passed",
    );
  });

  test("in Codex needs the exit code from the transcript", async () => {
    const dir = scratchDir({ "t.jsonl": `${JSON.stringify({ payload: { item: { id: "c1", exit_code: 0 } } })}\n` });
    const s = session({ host: codex });
    expect(await s.send(ran(command, passing))).toEqual({});
    const { stopReason } = await s.send({ ...ran(command, passing), transcript_path: path.join(dir, "t.jsonl") });
    expect(stopReason).toMatch(/^Process exited with code 0\n[\s\S]*200 tests passed/);
  });

  test.each([
    ["small output", command, { stdout: "PASS\n" }],
    ["a native command", "git push", { stdout: passing }],
    ["an interrupted command", command, { stdout: passing, interrupted: true }],
    [
      "a project that switched it off",
      command,
      { stdout: passing },
      { "devflow.config.json": '{"router": {"enabled": false}}' },
    ],
  ])("leaves alone %s", async (_, line, response, files = {}) => {
    expect(await session({ files }).send(ran(line, response))).toEqual({});
  });
});
