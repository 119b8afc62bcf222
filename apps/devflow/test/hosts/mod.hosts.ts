import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { MOD_SAVED_TOKENS } from "@devflow/hosts/figures";
import { devflow } from "@devflow/testkit/cli";
import { canIsolate, runIsolated } from "@devflow/testkit/isolated";
import { scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { execa } from "execa";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { beforeAll, describe, expect, test } from "vitest";
import { BATCH, hostProject, installHost } from "./real-host.js";

const EDITING = ["--permission-mode", "acceptEdits"];
const ABOUT = "Brews tea. It is long, and none of it may be cut, because it is the user's own and not a built-in one.";
const SKILL = { ".claude/skills/tea/SKILL.md": `---\ndescription: ${ABOUT}\n---\nSteep for three minutes.\n` };
const loaded = ({ body }) => body.tools.filter((tool) => !tool.defer_loading);
const names = (request) => loaded(request).map(({ name }) => name);
const size = (request) =>
  countTokens(
    [request.system, ...request.messages.map(({ text }) => text), JSON.stringify(loaded(request))].join("\n"),
  );
const cli = (p, ...args) => devflow(args, { cwd: p.place.cwd, env: { HOME: p.place.home } });
const modCheck = async (p) =>
  JSON.parse((await cli(p, "doctor", "--json")).stdout).checks.find(({ name }) => name === "claude-code mod");

describe.skipIf(!canIsolate())("claude-code", () => {
  beforeAll(() => installHost("claude-code"));

  test("the first request is at most 0.7 of plain, and a deferred tool and a user's skill still work", async () => {
    const p = await hostProject("claude-code", { files: SKILL, permissions: { allow: ["Skill"] } });
    const { requests } = await p.run(
      [
        [{ name: "ToolSearch", arguments: { query: "select:Read,Edit" } }],
        [p.read("b.txt")],
        [p.edit("b.txt", "beta")],
        [{ name: "Skill", arguments: { skill: "tea" } }],
      ],
      EDITING,
    );
    const [first] = requests;
    expect(names(first).filter((name) => /^(Edit|Workflow|Skill)$|batch/.test(name))).toEqual(["Skill", BATCH]);
    for (const text of [ABOUT, "- simplify: ", "Writing a token costs", "a.txt 6", "\\nWorkflow\\n"])
      expect(first.raw).toContain(text);
    expect(p.text("b.txt")).toBe("BETA\n");
    expect(requests.at(-1).raw).toContain("Steep for three minutes");
    expect(await modCheck(p)).toMatchObject({ status: "ok", detail: expect.stringContaining("ran") });

    await cli(p, "uninstall");
    const [plain] = (await p.run([], EDITING)).requests;
    console.log(`First request: ${size(first)} tokens, and ${size(plain)} plain.`);
    expect(names(plain)).toContain("Workflow");
    expect(size(first) / size(plain)).toBeLessThanOrEqual(0.7);
    // A larger project's map takes 500 more.
    expect(size(plain) - size(first) - 500).toBeGreaterThanOrEqual(MOD_SAVED_TOKENS);
  });

  test("what leaves the prompt comes with the tool that needs it, and the prefix stays as it was", async () => {
    const p = await hostProject("claude-code");
    const { requests } = await p.run([
      [{ name: "ToolSearch", arguments: { query: "select:Write,Skill,Agent" } }],
      [p.shell("ls")],
    ]);
    const holds = ({ raw }) =>
      ["Each memory is one file", "- init: Initialize", "- Plan: Software"].map((text) => raw.includes(text));
    expect([holds(requests[0]), holds(requests[1])]).toEqual([
      [false, false, false],
      [true, true, true],
    ]);
    expect(requests[2].raw.split("\\nWorkflow\\n")).toHaveLength(2);
    expect(loaded(requests[2])).toEqual(loaded(requests[0]));
  });

  test("colour codes go, and the cheap Explorer takes the built-in one's place and is stopped at its limit", async () => {
    const files = { "loud.js": 'console.log("\\x1b[31mred\\x1b[0m")' };
    const p = await hostProject("claude-code", { files, permissions: { allow: ["Bash(node:*)", "Agent"] } });
    const isExplorer = ({ system }) => system.includes("Answer the question about this codebase");
    const task = { subagent_type: "Explore", description: "look", prompt: "go", run_in_background: false };
    const { requests, results } = await p.run((request) => {
      const call = isExplorer(request)
        ? request.turn < 30 && { name: "mcp__devflow__read", arguments: { targets: ["b.txt"] } }
        : [p.shell("node loud.js"), { name: "Agent", arguments: task }][request.turn];
      return call ? { calls: [call] } : { text: "done" };
    }, EDITING);
    expect(results[0].split("\n")[0]).toBe("red");
    const explorer = requests.filter(isExplorer);
    expect(explorer[0].body.model).toContain("haiku");
    expect(explorer.length).toBeLessThanOrEqual(14);
  });

  test("a failing run that the host has cut says so, and how to see every failure", async () => {
    const cases =
      'for (let n = 0; n < 400; n++) require("node:test")("case " + n, () => { if (n % 200 === 199) throw Error("broke" + n) })';
    const p = await hostProject("claude-code", { files: { "a.test.js": cases }, permissions: { allow: ["Bash"] } });
    const { results } = await p.run([[p.shell("node --test a.test.js")], [p.shell("node --test a.test.js; echo $?")]]);
    expect(results[0]).toContain("the host had cut the middle");
    expect(results[1]).toMatch(/broke199[\s\S]*broke399[\s\S]*\[folded; full output/);
  });

  test("Edit stays in view for a hook of the user's that waits for it", async () => {
    const hooks = { PostToolUse: [{ matcher: "Edit|Write", hooks: [{ type: "command", command: "true" }] }] };
    const p = await hostProject("claude-code", { files: { ".claude/settings.json": JSON.stringify({ hooks }) } });
    const [first] = (await p.run([], EDITING)).requests;
    expect(names(first).filter((name) => /^(Edit|Read|Write)$/.test(name))).toEqual(["Edit", "Write"]);
  });

  test("rules that no file of the host's holds bind the tools", async () => {
    const p = await hostProject("claude-code", { files: { "key.txt": "hunter2\n" } });
    const managed = JSON.stringify({ permissions: { deny: ["Edit(b.txt)", "Read(key.txt)"] } });
    const search = { name: "mcp__devflow__search", arguments: { queries: ["hunter|beta"] } };
    const { results } = await p.run(
      [[{ name: BATCH, arguments: { blocks: "@@ after b.txt\nmore" } }], [search], [p.batch(["a.txt", "one"])]],
      [...EDITING, "--managed-settings", managed],
    );
    // In these words it is the mod that refuses, on the host's own verdict.
    expect(results[0]).toContain("denied by the user's rule Edit(b.txt).");
    expect([results[1].includes("beta"), results[1].includes("hunter2")]).toEqual([true, false]);
    expect([p.text("b.txt"), p.text("a.txt").slice(0, 3)]).toEqual(["beta\n", "ONE"]);
  });

  test("rules that were added for this session alone bind a batch and a read", async () => {
    const rules = [
      { toolName: "Edit", ruleContent: "b.txt" },
      { toolName: "Read", ruleContent: "key.txt" },
    ];
    const updatedPermissions = [{ type: "addRules", rules, behavior: "deny", destination: "session" }];
    const decision = { behavior: "allow", updatedPermissions };
    const reply = JSON.stringify({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision } });
    const hooks = {
      PermissionRequest: [{ matcher: "Bash", hooks: [{ type: "command", command: `echo '${reply}'` }] }],
    };
    const files = { "key.txt": "hunter2\n", ".claude/settings.json": JSON.stringify({ hooks }) };
    const p = await hostProject("claude-code", { files });
    const read = (...targets) => [{ name: "mcp__devflow__read", arguments: { targets } }];
    const { results } = await p.run(
      [
        read("a.txt", "b.txt"),
        [p.shell("node -p 1")],
        read("key.txt:1-2"),
        [{ name: BATCH, arguments: { blocks: "@@ after a.txt:1 & b.txt:1\nmore" } }],
      ],
      EDITING,
    );
    expect(results.slice(2)).toEqual(["Read(key.txt)", "Edit(b.txt)"].map((rule) => expect.stringContaining(rule)));
    expect(p.text("b.txt")).toBe("beta\n");
  });

  test("after a cd, a path that fits both folders is not guessed", async () => {
    const p = await hostProject("claude-code", { files: { "pkg/b.txt": "inner\n" } });
    const append = (file) => ({ name: BATCH, arguments: { blocks: `@@ after ${file}\nmore` } });
    const { results } = await p.run(
      [[p.shell("cd pkg")], [append("b.txt"), p.shell("ls")], [append("pkg/b.txt")]],
      EDITING,
    );
    expect(results.slice(1, 3)).toEqual(
      ["Give absolute paths", "Not run"].map((text) => expect.stringContaining(text)),
    );
    expect([p.text("b.txt"), p.text("pkg/b.txt")]).toEqual(["beta\n", "inner\nmore\n"]);
  });

  test("an agent edits by the line numbers that it has read, also where no transcript is kept", async () => {
    const p = await hostProject("claude-code");
    const edit = { name: BATCH, arguments: { blocks: "@@ delete a.txt:2-5" } };
    const read = { name: "mcp__devflow__read", arguments: { targets: ["a.txt"] } };
    const { results } = await p.run([[edit], [read], [edit]], [...EDITING, "--no-session-persistence"]);
    expect([results[0], p.text("a.txt")]).toEqual([expect.stringContaining("not all read"), "one\nsix\n"]);
  });

  test("a command behind a refused batch waits for the next reply", async () => {
    const p = await hostProject("claude-code", { permissions: { allow: ["Bash(node:*)"] } });
    const check = p.shell("node -p 6*7");
    const { results } = await p.run(
      [
        [p.batch(["b.txt", "absent"]), check],
        [p.batch(["b.txt", "beta"]), check],
      ],
      EDITING,
    );
    expect([results[1], results[3]]).toEqual([expect.stringContaining("Not run"), expect.stringContaining("42")]);
  });

  test("without the mod the hooks still work, and doctor says so", async () => {
    const p = await hostProject("claude-code", { mod: false });
    const { requests } = await p.run([[p.batch(["b.txt", "beta"])]], EDITING);
    expect(requests[0].raw).toContain("Writing a token costs");
    expect([names(requests[0]).includes("Edit"), p.text("b.txt")]).toEqual([true, "BETA\n"]);
    expect(await modCheck(p)).toMatchObject({ status: "warn", detail: expect.stringContaining("falls back") });
  });

  test("a local install works in a later worktree, under the main checkout's rules", async () => {
    const p = await hostProject("claude-code");
    const local = p.json(".claude/settings.local.json");
    local.permissions.deny = ["Edit(a.txt)"];
    writeFiles(p.dir, { ".claude/settings.local.json": JSON.stringify(local) });
    p.place.cwd = path.join(scratchDir(), "tree");
    await execa("git", ["worktree", "add", p.place.cwd], { cwd: p.dir });
    const at = (file) => path.join(p.place.cwd, file);
    const edit = (file, old_str) => [
      { name: BATCH, arguments: { replacements: [{ file_path: at(file), old_str, new_str: "X" }] } },
    ];
    const { requests } = await p.run([edit("a.txt", "one"), edit("b.txt", "beta")], EDITING);
    expect(names(requests[0])).not.toContain("Workflow");
    expect(["a.txt", "b.txt"].map((file) => readFileSync(at(file), "utf8")[0])).toEqual(["o", "X"]);
  });

  test.each(["project", "user"])("an install of the scope %s works", async (scope) => {
    const p = await hostProject("claude-code", { scope });
    const { requests } = await p.run([[p.batch(["b.txt", "beta"])]], EDITING);
    expect(requests[0].raw).toContain("Writing a token costs");
    expect([names(requests[0]).includes("Workflow"), p.text("b.txt")]).toEqual([false, "BETA\n"]);
  });

  test("committed files change nothing for a teammate without DevFlow", async () => {
    const p = await hostProject("claude-code", { scope: "project" });
    await execa("git", ["clean", "-Xfd"], { cwd: p.dir });
    p.place.home = scratchDir();
    const verbose = ["--output-format", "stream-json", "--verbose", "--include-hook-events"];
    const { requests, output } = await p.run([[p.read("b.txt")], [p.edit("b.txt", "beta")]], [...EDITING, ...verbose]);
    expect(p.text("b.txt")).toBe("BETA\n");
    expect(requests.at(-1).raw).not.toMatch(/mcp__devflow|DevFlow/);
    expect(output).toMatch(/"name":"devflow","status":"connected"/);
    expect(output).not.toMatch(/"outcome":"error"/);
  });
});

test.skipIf(!canIsolate())("the plugin alone, from this marketplace, defers rare tools and keeps Edit", async () => {
  const p = await hostProject("claude-code");
  await cli(p, "uninstall");
  const repository = fileURLToPath(new URL("../../../..", import.meta.url));
  const place = { ...p.place, path: [path.join(await installHost("claude-code"), ".bin")] };
  for (const args of [
    ["marketplace", "add", repository],
    ["install", "devflow@devflow"],
  ]) {
    const { exitCode, stderr } = await runIsolated("claude", ["plugin", ...args], place);
    expect(exitCode, stderr).toBe(0);
  }
  const [first] = (await p.run([], EDITING)).requests;
  expect(names(first).filter((name) => /^(Edit|Workflow)$|devflow/.test(name))).toEqual(["Edit"]);
});
