import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { canIsolate } from "@devflow/testkit/isolated";
import { writeFiles } from "@devflow/testkit/scratch";
import { beforeAll, describe, expect, test } from "vitest";
import { BATCH, CODE_MODE, hostProject, inScript, installHost } from "./real-host.js";

const mode = (name) => ["--permission-mode", name];
const lookAt = (file) => ({ name: "mcp__devflow__read", arguments: { targets: [file] } });
const search = (...queries) => ({ name: "mcp__devflow__search", arguments: { queries: queries.map((q) => ({ q })) } });

function dropHooks(p) {
  const file = `${p.folder}/settings.local.json`;
  writeFiles(p.dir, { [file]: JSON.stringify({ ...p.json(file), hooks: {} }) });
}

describe.skipIf(!canIsolate()).each([
  ["claude-code", true],
  ["claude-code", false],
  ["codebuddy", false],
])("permissions in %s (mod: %s)", (host, mod) => {
  beforeAll(() => installHost(host));
  const project = (options) => hostProject(host, { ...options, mod });

  test("deny and ask rules hold, from settings and from the command line, and allow rules need no new prompt", async () => {
    const files = { "locked.txt": "x\n", "asked.txt": "x\n", "flag.txt": "x\n", ".env": "TOKEN=hunter2\n" };
    const permissions = {
      deny: ["Edit(locked.txt)", "Read(.env)", "Bash(touch:*)"],
      ask: ["Edit(asked.txt)"],
      allow: ["Bash(git tag:*)"],
    };
    const p = await project({ files, permissions });
    const { requests, results } = await p.run(
      [
        [
          p.batch(["a.txt", "one"], ["locked.txt", "x"]),
          p.batch(["asked.txt", "x"]),
          p.batch(["flag.txt", "x"]),
          p.batch(["a.txt", "two"]),
        ],
        [lookAt(".env"), search("TOKEN", "beta"), lookAt("b.txt")],
        [p.shell("touch made.txt")],
        [p.shell("git tag allowed")],
      ],
      [...mode("acceptEdits"), "--disallowedTools", "Edit(flag.txt)"],
    );
    expect(results.slice(0, 3)).toEqual(
      ["locked", "asked", "flag"].map((name) => expect.stringContaining(`Edit(${name}.txt)`)),
    );
    expect(["locked.txt", "asked.txt", "flag.txt"].map(p.text)).toEqual(["x\n", "x\n", "x\n"]);
    expect(p.text("a.txt")).toMatch(/^one\nTWO/);
    expect(results.slice(5, 7)).toEqual([expect.stringContaining("b.txt"), expect.stringContaining("beta")]);
    expect(requests.at(-1).raw).not.toContain("hunter2");
    expect([existsSync(p.at("made.txt")), existsSync(p.at(".git/refs/tags/allowed"))]).toEqual([false, true]);
  });

  test("a file that a hook of the user's keeps from Read is not shown, copied or edited", async () => {
    const hooks = { PreToolUse: [{ matcher: "Read", hooks: [{ type: "command", command: "exit 2" }] }] };
    const settings = JSON.stringify({ hooks });
    const files = { "key.txt": "hunter2\n", ".claude/settings.json": settings, ".codebuddy/settings.json": settings };
    const p = await project({ files });
    const { requests } = await p.run(
      [[lookAt("key.txt"), search("hunter")], [p.batch(["key.txt", "hunter3"])], [p.batch(["key.txt", "hunter"])]],
      mode("acceptEdits"),
    );
    expect(requests.at(-1).raw).not.toContain("hunter2");
    expect(p.text("key.txt")).toBe("hunter2\n");
  });

  test("where Edit needs approval a batch does too, and an Edit allow rule covers it", async () => {
    const p = await project({ permissions: { allow: ["Edit(b.txt)"] } });
    await p.run([[p.batch(["a.txt", "one"])], [p.batch(["b.txt", "beta"])]], mode("default"));
    expect([p.text("a.txt").slice(0, 3), p.text("b.txt")]).toEqual(["one", "BETA\n"]);
  });

  test.each([true, false])(
    "plan mode changes nothing, even with the tool allowed (hooks working: %s)",
    async (hooks) => {
      const p = await project({ permissions: { allow: [BATCH] } });
      if (!hooks) dropHooks(p);
      const { results } = await p.run([[p.batch(["a.txt", "one"]), lookAt("b.txt")]], mode("plan"));
      expect(results).toEqual([expect.stringMatching(/plan mode|did not check/), expect.stringContaining("beta")]);
      expect(p.text("a.txt")).toContain("one");
    },
  );

  test("a deny rule holds with no hook at all", async () => {
    const p = await project({ permissions: { allow: [BATCH], deny: ["Edit(a.txt)"] } });
    dropHooks(p);
    // As in a hand-made entry, which does not ask for the hook's permit.
    const servers = path.join(p.home, `${p.folder}.json`);
    writeFileSync(servers, readFileSync(servers, "utf8").replace(/,\s*"--hooked"/, ""));
    const { results } = await p.run([[p.batch(["a.txt", "one"])], [p.batch(["b.txt", "beta"])]], mode("acceptEdits"));
    expect(results[0]).toContain("Edit(a.txt)");
    expect([p.text("a.txt").slice(0, 3), p.text("b.txt")]).toEqual(["one", "BETA\n"]);
  });

  test("a subagent without Edit gains no way to edit, and the Explorer can only read", async () => {
    const agent = "---\nname: critic\ndescription: Reads\ndisallowedTools: Edit, Write\n---\nYou are CRITIC.\n";
    const p = await project({
      files: { ".claude/agents/critic.md": agent, ".codebuddy/agents/critic.md": agent },
    });
    const delegate = (type) => ({
      name: "Agent",
      arguments: { subagent_type: type, description: "look", prompt: "go", run_in_background: false },
    });
    const isExplorer = (system) => system.includes("Answer the question about this codebase");
    const { requests } = await p.run(
      ({ system, turn }) => {
        const main = isExplorer(system) ? [lookAt("b.txt")] : [delegate("critic"), delegate("devflow-explorer")];
        const calls = system.includes("CRITIC") ? [p.read("a.txt"), p.batch(["a.txt", "one"])] : main;
        return calls[turn] ? { calls: [calls[turn]] } : { text: "done" };
      },
      [...mode("acceptEdits"), "--allowedTools", "Agent"],
    );
    expect(requests.findLast(({ system }) => system.includes("CRITIC")).turn).toBe(2);
    expect(p.text("a.txt")).toContain("one");
    const explorer = requests.findLast(({ system }) => isExplorer(system));
    expect(explorer.tools.filter((name) => /edit|write|bash|batch/i.test(name))).toEqual([]);
    expect(explorer.messages.findLast(({ role }) => role === "tool").text).toContain("beta");
  });
});

describe.skipIf(!canIsolate())("permissions in codex", () => {
  beforeAll(() => installHost("codex"));
  const patch = {
    name: "apply_patch",
    arguments: "*** Begin Patch\n*** Update File: b.txt\n@@\n-beta\n+BETA\n*** End Patch\n",
  };

  test("apply_patch is left alone, reading needs no prompt, and a forbidden command stays so", async () => {
    const rules = 'prefix_rule(pattern=["touch"], decision="forbidden")\n';
    const p = await hostProject("codex", { gate: "strict", files: { ".codex/rules/own.rules": rules } });
    const { requests, results } = await p.run(
      [[patch], [lookAt("a.txt")], [p.shell("touch made.txt")]],
      ["-s", "workspace-write"],
    );
    expect(requests[0].raw).toContain("in one apply_patch call");
    expect(p.text("b.txt")).toBe("BETA\n");
    expect(results[1]).toContain("three");
    expect(existsSync(p.at("made.txt"))).toBe(false);
  });

  test("a command that a rule allows leaves the sandbox unasked, and one that a rule asks about does not run", async () => {
    const rules = `prefix_rule(pattern=["git", "tag"], decision="allow")
prefix_rule(pattern=["touch"], decision="prompt")\n`;
    const p = await hostProject("codex", { files: { ".codex/rules/own.rules": rules } });
    const commands = ["git tag allowed", "git branch unruled", "touch asked.txt"];
    await p.run(
      commands.map((command) => [p.shell(command)]),
      ["-s", "workspace-write"],
    );
    const made = [".git/refs/tags/allowed", ".git/refs/heads/unruled", "asked.txt"];
    expect(made.map((file) => existsSync(p.at(file)))).toEqual([true, false, false]);
  });

  test("a read-only sandbox stays read-only", async () => {
    const p = await hostProject("codex");
    const batch = { ...p.batch(["a.txt", "one"]), namespace: "mcp__devflow", name: "replace_batch" };
    const { requests } = await p.run([[batch], [patch]], ["-s", "read-only"]);
    expect(requests[0].tools.filter((name) => name.includes("devflow")).sort()).toEqual([
      "mcp__devflow__read",
      "mcp__devflow__search",
    ]);
    expect([p.text("a.txt").slice(0, 3), p.text("b.txt")]).toEqual(["one", "beta\n"]);
  });

  test.each([
    ["denies it", 'extends = ":workspace"\nfilesystem = { ":workspace_roots" = { "**/.env" = "deny" } }', true],
    [
      "leaves it out",
      'filesystem = { ":minimal" = "read", PEER = "read", ":workspace_roots" = { src = "write" } }',
      true,
    ],
    ["denies only what is elsewhere", 'extends = ":workspace"\nfilesystem = { "~/.ssh" = "deny" }', false],
  ])(
    "DevFlow shows a file only if the shell can, under a profile, added after init, that %s",
    async (_, profile, hides) => {
      const p = await hostProject("codex", { files: { ".env": "TOKEN=hunter2\n", "src/a.txt": "" } });
      // The sandbox starts Codex's own program.
      const own = profile.replace("PEER", JSON.stringify(await installHost("codex")));
      const config = `default_permissions = "own"\n${p.text(".codex/config.toml")}[permissions.own]\n${own}\n`;
      writeFiles(p.dir, { ".codex/config.toml": config });
      const { results } = await p.run([[p.shell("cat .env")], [lookAt(".env")], [search("TOKEN")]]);
      expect(results).toEqual(
        (hides ? ["cat: .env: ", "hides files", "hides files"] : ["hunter2", "hunter2", "TOKEN"]).map((text) =>
          expect.stringContaining(text),
        ),
      );
      const scripted = await p.run([[inScript("mcp__devflow__read", { targets: [".env"] })]], CODE_MODE);
      expect(scripted.results).toEqual([expect.stringContaining(hides ? "hides files" : "hunter2")]);
    },
  );

  test("a profile counts when it is in force, even if only the command line defines it", async () => {
    const p = await hostProject("codex", { files: { ".env": "TOKEN=hunter2\n" } });
    const defined = ["-c", 'permissions.own={extends=":workspace",filesystem={":workspace_roots"={".env"="deny"}}}'];
    const under = async (name) => {
      const steps = [[p.shell("cat .env")], [lookAt(".env")], [search("hunter2")]];
      const { results } = await p.run(steps, [...defined, "-c", `default_permissions="${name}"`]);
      return results.map((text) => text.includes("TOKEN=hunter2"));
    };
    expect(await under("own")).toEqual([false, false, false]);
    expect(await under(":workspace")).toEqual([true, true, true]);
  });

  test("commands run as before when the server is broken", async () => {
    const p = await hostProject("codex");
    writeFiles(p.dir, { ".codex/config.toml": p.text(".codex/config.toml").replace("devflow.js", "gone.js") });
    const { results } = await p.run([[p.shell("cat b.txt")]], ["-s", "workspace-write"]);
    expect(results[0]).toContain("beta");
  });
});
