import { spawnSync } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { scratchDir } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BUILT_IN_HOSTS } from "../src/hosts/built-in.js";
import { handleHook } from "../src/index.js";
import { latestRecords } from "../src/records.js";

const BIN = fileURLToPath(new URL("../dist/devflow-hook.cjs", import.meta.url));
const hook = (args, input, env = {}) =>
  spawnSync(process.execPath, [BIN, ...args], { input, encoding: "utf8", env: { ...process.env, ...env } });
const START = JSON.stringify({ hook_event_name: "SessionStart" });

test("answers a payload, also with a BOM", () => {
  const { status, stdout } = hook(["codex"], `\uFEFF${START}\r\n`);
  expect([status, JSON.parse(stdout).hookSpecificOutput.additionalContext]).toEqual([
    0,
    expect.stringContaining("apply_patch"),
  ]);
});

test.each([
  ["nothing", ""],
  ["garbage", Buffer.from([255, 0, 123, 7])],
  ["JSON of another shape", "[null]"],
  ["more than the limit", START + " ".repeat(40 * 2 ** 20)],
])("lets the call through, given %s", (_, input) => {
  expect(hook(["claude-code"], input)).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("lets the call through when its state cannot be written", () => {
  const dir = scratchDir({ file: "" });
  const payload = JSON.stringify({
    hook_event_name: "PostToolUse",
    cwd: dir,
    tool_name: "Bash",
    tool_input: { command: "go test -v" },
    tool_response: { stdout: "--- PASS: TestCart (0.00s)\n".repeat(100) },
  });
  const withStateIn = (name) => hook(["claude-code"], payload, { DEVFLOW_HOME: path.join(dir, name) });
  expect(withStateIn("folder").stdout).toContain("folded");
  expect(withStateIn("file")).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("names the hosts when given another, and still exits with 0", () => {
  expect(hook(["vim"], START)).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("claude-code, codebuddy, codex"),
  });
});

test("no payload, whatever its fields hold, gets a command rewritten or approved", async () => {
  const cwd = scratchDir();
  const payload = fc.record({
    hook_event_name: fc.constantFrom("PreToolUse", "PostToolUse", "PostToolUseFailure", "PostToolBatch", "Stop"),
    tool_name: fc.constantFrom("Bash", "Edit", "Write"),
    ...Object.fromEntries(
      ["session_id", "agent_id", "tool_input", "tool_response", "tool_calls", "error"].map((key) => [
        key,
        fc.jsonValue(),
      ]),
    ),
  });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...BUILT_IN_HOSTS), payload, async (host, fields) => {
      expect(await handleHook(host, { ...fields, cwd, permission_mode: "acceptEdits" })).not.toMatch(
        /updatedInput|"allow"/,
      );
    }),
  );
});

test("records are read backwards whole, wherever the chunks fall", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 200_000 }), { maxLength: 6 }), (sizes) => {
      const text = sizes.map((size) => JSON.stringify({ size, text: "字".repeat(size) })).join("\n");
      const read = [...latestRecords(path.join(scratchDir({ log: text }), "log"), "size", Number.POSITIVE_INFINITY)];
      expect(read.map((record) => record.text === "字".repeat(record.size) && record.size)).toEqual(sizes.toReversed());
    }),
    { numRuns: 20 },
  );
});
