import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { claudeCode, codebuddy, requirePermit } from "../src/index.js";
import { BATCH, session } from "./session.js";

const batchOf = (dir, ...files) => ({ replacements: files.map((file) => ({ file_path: path.join(dir, file) })) });

// The last two columns: Claude Code's answer, which asks by itself when there is none, and headless CodeBuddy's.
test.each([
  ["default", {}, undefined, "deny"],
  ["dontAsk", {}, undefined, "deny"],
  ["acceptEdits", {}, "allow", "allow"],
  ["bypassPermissions", {}, "allow", "allow"],
  ["plan", { allow: [BATCH, "Edit"] }, "deny", "deny"],
  ["default", { allow: ["Edit"] }, "allow", "allow"],
  ["default", { allow: ["Edit(src/**)", "Edit(docs/**)"] }, "allow", "allow"],
  ["default", { allow: ["Edit(src/**)"] }, undefined, "deny"],
  ["default", { allow: [BATCH] }, "allow", "allow"],
  ["acceptEdits", { ask: ["mcp__devflow"] }, "ask", "deny"],
  ["acceptEdits", { deny: ["mcp__*"] }, "deny", "deny"],
  ["acceptEdits", { deny: ["Edit"], allow: [BATCH] }, "deny", "deny"],
])("in %s mode with %j, a batch gets what Edit would", async (permission_mode, permissions, ...expected) => {
  const settings = JSON.stringify({ permissions });
  const files = { ".claude/settings.local.json": settings, ".codebuddy/settings.json": settings };
  const told = [];
  for (const host of [claudeCode, codebuddy]) {
    const s = session({ host, files, base: { permission_mode } });
    told.push(await s.before(BATCH, batchOf(s.dir, "src/a.ts", "docs/b.md")));
  }
  expect(told).toEqual(expected);
});

test("an allow rule for some paths does not cover a batch whose files are not all named", async () => {
  const files = { ".claude/settings.local.json": '{"permissions": {"allow": ["Edit(src/**)"]}}' };
  const s = session({ files, base: { permission_mode: "default" } });
  const { replacements } = batchOf(s.dir, "src/a.ts");
  expect(await s.before(BATCH, { replacements })).toBe("allow");
  for (const input of [
    { replacements, resume: "b1" },
    { replacements: [...replacements, { path: "/x" }] },
    { replacements, blocks: "@@ elsewhere.ts\nx" },
    { blocks: "@@ after src/a.ts < elsewhere.ts:1-2" },
    { replacements, blocks: "no header" },
  ]) {
    expect(await s.before(BATCH, input)).toBeUndefined();
  }
});

test.each([
  ["default", { allow: ["Edit(src/**)"] }, { op: "after", new_str: "x" }, "allow"],
  ["default", { allow: ["Edit(src/**)"] }, { op: "rename", at: "a", new_str: "b" }, undefined],
  ["default", { allow: ["Edit"] }, { op: "rename", at: "a", new_str: "b" }, "allow"],
  ["default", { allow: ["Edit"] }, { op: "move", new_str: "/b" }, undefined],
  ["default", { allow: ["Edit"] }, { op: "delete" }, undefined],
  ["acceptEdits", { deny: ["Bash(rm -rf *)"] }, { op: "delete" }, "allow"],
  ["acceptEdits", { deny: ["Bash(rm:*)"] }, { op: "delete" }, "deny"],
  ["acceptEdits", { deny: ["Bash(rm:*)"] }, { op: "delete", at: "a" }, "allow"],
  ["acceptEdits", { deny: ["Bash"] }, { op: "delete" }, "deny"],
  ["acceptEdits", { ask: ["Bash(mv *)"] }, { op: "move", new_str: "/b" }, "ask"],
])("in %s mode with %j, %j gets %s", async (permission_mode, permissions, entry, expected) => {
  const files = { ".claude/settings.local.json": JSON.stringify({ permissions }) };
  const s = session({ host: claudeCode, files, base: { permission_mode } });
  const { replacements } = batchOf(s.dir, "src/a.ts");
  expect(await s.before(BATCH, { replacements: [...replacements, entry] })).toBe(expected);
});

test("blocks are judged as the entries that they stand for", async () => {
  const files = { ".claude/settings.json": JSON.stringify({ permissions: { deny: ["Bash(rm:*)"] } }) };
  const s = session({ host: claudeCode, files, base: { permission_mode: "acceptEdits" } });
  const verdicts = [
    await s.before(BATCH, { blocks: "@@ delete a.ts" }),
    await s.before(BATCH, { blocks: "@@ delete a.ts:3" }),
  ];
  expect(verdicts).toEqual(["deny", "allow"]);
});

test.each([
  ["@@ after a.txt\nx", "deny"],
  ["@@ new.txt\nx", "deny"],
  ["@@ src/new.ts\nx", "deny"],
  ["@@ move only-top.txt\nsrc/moved.txt", "deny"],
  ["@@ after only-top.txt < a.txt:1", "deny"],
  ["@@ after only-top.txt < 1-2", "allow"],
  ["@@ pkg/src/new.ts\nx", "allow"],
  ["@@ after ROOT/a.txt\nx", "allow"],
  [["a.txt:1-2"], "deny"],
  [["src/b.ts#name"], "deny"],
  [["pkg/a.txt", "only-top.txt", "Symbol", "ROOT/a.txt"], undefined],
])(
  "after the shell has gone into a folder, a path that could start there is not guessed: %j",
  async (sent, expected) => {
    const s = session({ files: { "only-top.txt": "", "pkg/a.txt": "", "pkg/src/b.ts": "" } });
    vi.stubEnv("CLAUDE_PROJECT_DIR", s.dir);
    onTestFinished(() => vi.unstubAllEnvs());
    const whole = (text) => text.replace("ROOT", s.dir);
    const call = Array.isArray(sent)
      ? ["mcp__devflow__read", { targets: sent.map(whole) }]
      : [BATCH, { blocks: whole(sent) }];
    expect(await s.before(...call)).not.toBe("deny");
    expect(await s.before(...call, { cwd: path.join(s.dir, "pkg") })).toBe(expected);
  },
);

test("CodeBuddy asks only in a terminal session's main agent", () => {
  const canAsk = (args, payload = {}) =>
    codebuddy.canAsk({ permission_mode: "default", ...payload }, { args, exact: true });
  expect([
    canAsk(["codebuddy"]),
    canAsk(["codebuddy", "-p"]),
    canAsk([]),
    canAsk(["codebuddy"], { agent_type: "dev" }),
  ]).toEqual([true, false, false, false]);
});

test("the server takes a CodeBuddy batch only once the hook has passed that very call", async () => {
  const s = session({ host: codebuddy });
  const input = batchOf(s.dir, "a.txt");
  const refusal = (sent, meta = { "workbuddy.ai/conversationId": "c" }) =>
    requirePermit({ name: "replace_batch", input: sent, meta });
  expect([refusal(input), refusal(input, {})]).toEqual([expect.stringContaining("did not check"), undefined]);
  await s.before(BATCH, input);
  expect([refusal(batchOf(s.dir, "b.txt")), refusal(input), refusal(input)].map(Boolean)).toEqual([true, false, true]);
  await s.before(BATCH, input);
  await s.before(BATCH, input, { permission_mode: "plan" });
  expect(refusal(input)).toBeDefined();
});
