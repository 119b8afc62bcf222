import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import path from "node:path";
import { applyPlan, DEFAULT_CHOICES, hosts, planInstall } from "@devflow/hosts";
import { DEVFLOW_BIN, devflow } from "@devflow/testkit/cli";
import { scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { execa } from "execa";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { afterEach, expect, test, vi } from "vitest";

const ALL = ["--host", "claude-code", "codebuddy", "codex"];
const LOCAL = ".claude/settings.local.json";
const OWN_FILES = {
  [LOCAL]:
    '\uFEFF{\r\n\t// my rules\r\n\t"permissions": {\r\n\t\t"allow": [\r\n\t\t\t"mcp__devflow__read", // mine too\r\n\t\t],\r\n\t},\r\n\t"statusLine": { "type": "command", "command": "mine" } // keep\r\n}',
  ".mcp.json": '{"mcpServers":{"other":{"command":"x"}}}',
  ".codebuddy/settings.json": '{"autoCompactWindow": 400000}',
  ".codebuddy/commands/handoff.md": "My own handoff\n",
  ".codex/hooks.json": '{"hooks": {"Stop": [{"hooks": []},],},}',
  ".codex/config.toml": '# mine\nmodel = "m"\n\n[mcp_servers.other]\ncommand = "x"',
};

afterEach(() => vi.unstubAllEnvs());

function project(files = {}) {
  const dir = scratchRepo({}, "我的 it's-");
  writeFiles(dir, files);
  const env = { HOME: scratchDir({}, "my home-") };
  const text = (file) => readFileSync(path.join(dir, file), "utf8");
  const names = () =>
    readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((name) => !name.startsWith(".git"));
  return {
    dir,
    env,
    text,
    json: (file) => parse(text(file).replace("\uFEFF", "")),
    state: (name) => path.join(env.HOME, ".local/state/devflow", name),
    tree: () =>
      Object.fromEntries(
        names().map((name) => [name, statSync(path.join(dir, name)).isFile() ? text(name) : "folder"]),
      ),
    /** What `init` does to the files, without starting the CLI. */
    async install(names = ALL.slice(1), choices: object = DEFAULT_CHOICES) {
      vi.stubEnv("HOME", env.HOME)
        .stubEnv("USERPROFILE", env.HOME)
        .stubEnv("DEVFLOW_HOME", path.join(env.HOME, ".local/state/devflow"));
      const plan = await planInstall(dir, hosts, Object.fromEntries(names.map((name) => [name, choices])));
      await applyPlan(plan);
      vi.unstubAllEnvs();
      return plan;
    },
    async commit(files = ["."]) {
      await execa("git", ["add", "-f", ...files], { cwd: dir });
      await execa("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m", "Add"], { cwd: dir });
    },
    async run(...args) {
      const { stdout, exitCode } = await devflow([...args, "--json"], { cwd: dir, env });
      return { exitCode, ...JSON.parse(stdout) };
    },
  };
}

test("init merges into the user's files, is idempotent, and uninstall restores every byte", async () => {
  const p = project(OWN_FILES);
  const before = p.tree();
  expect(await p.run("init", ...ALL, "--dry-run")).toMatchObject({
    applied: false,
    changes: expect.arrayContaining([expect.objectContaining({ file: LOCAL })]),
  });
  expect([p.tree(), existsSync(p.state(""))]).toEqual([before, false]);

  const { steps } = await p.run("init", ...ALL);
  expect(steps.join("\n")).toMatch(/Codex: Approve.*\/hooks[\s\S]*handoff\.md is your own/);
  for (const line of OWN_FILES[LOCAL].split("\r\n")) expect(p.text(LOCAL).split("\r\n")).toContain(line);
  expect(p.json(LOCAL)).toMatchObject({
    autoCompactWindow: process.platform === "win32" ? 153_000 : 113_000,
    statusLine: { command: "mine" },
  });
  expect(p.json(LOCAL).permissions.allow).not.toContain("mcp__devflow__replace_batch");
  expect(p.json(".codebuddy/settings.local.json").autoCompactWindow).toBeUndefined();
  expect(p.text(".mcp.json")).toBe(OWN_FILES[".mcp.json"]);
  expect(p.json(".codex/hooks.json").hooks.Stop[0]).toEqual({ hooks: [] });
  expect(parseToml(p.text(".codex/config.toml"))).toMatchObject({
    model: "m",
    model_auto_compact_token_limit: 120_000,
    mcp_servers: { other: {}, devflow: {} },
  });
  expect((await p.run("init")).changes).toEqual([]);

  await p.run("uninstall", "--host", "claude-code");
  expect([p.text(LOCAL), p.text(".codex/hooks.json").includes("devflow")]).toEqual([OWN_FILES[LOCAL], true]);
  await p.run("uninstall");
  expect([p.tree(), existsSync(p.state("runtime"))]).toEqual([before, false]);
});

test("what the user changes after init survives both init and uninstall", async () => {
  const p = project();
  await p.run("init", "--host", "claude-code", "codex", "--compact-at", "200k");
  writeFiles(p.dir, {
    [LOCAL]: p
      .text(LOCAL)
      .replace('"allow": [', '"allow": [\n      // for CI\n      "Bash(ls)",')
      .replace(/"hooks": \[/, '"hooks": [{"command": "mine"},'),
    ".codex/config.toml": `${p.text(".codex/config.toml")}[tui]\nanimations = false\n`,
    ".claude/commands/handoff.md": `${p.text(".claude/commands/handoff.md")}Also say hello.\n`,
  });
  expect((await p.run("init")).changes).toEqual([]);
  expect(p.json(LOCAL).autoCompactWindow).toBe(233_000);
  await p.run("init", "--no-compact");
  expect(p.json(LOCAL).autoCompactWindow).toBeUndefined();

  await p.install([]);
  expect(Object.keys(p.tree()).sort()).toEqual([
    ".claude",
    ".claude/commands",
    ".claude/commands/handoff.md",
    LOCAL,
    ".codex",
    ".codex/config.toml",
  ]);
  expect(p.text(LOCAL)).toContain("// for CI");
  expect(p.json(LOCAL).permissions).toEqual({ allow: ["Bash(ls)"] });
  expect(Object.values(p.json(LOCAL).hooks)).toEqual([[expect.objectContaining({ hooks: [{ command: "mine" }] })]]);
  expect(p.text(".codex/config.toml")).toBe("[tui]\nanimations = false\n");
});

test("an install from another machine is replaced, not doubled, and can be removed", async () => {
  const p = project({ ".mcp.json": '{\n  "mcpServers": {\n    "other": {}\n  }\n}\n' });
  const before = p.tree();
  await p.install();
  const first = p.env.HOME;
  p.env.HOME = scratchDir();
  await p.install();
  expect(p.json(LOCAL).hooks.SessionStart).toHaveLength(1);
  expect(Object.entries(p.tree()).filter(([, text]) => text.includes(first))).toEqual([]);
  rmSync(p.state("installs"), { recursive: true });
  await p.run("uninstall");
  expect(p.tree()).toEqual(before);
});

test.each([
  [{ ".mcp.json": '{\n"mcpServers": {,}' }, /\.mcp\.json:2: not valid JSON/],
  [{ [LOCAL]: '{"hooks": []}' }, /hooks must be an object/],
  [{ [LOCAL]: "null" }, /the content must be an object/],
  [{ [LOCAL]: '{"hooks": {}, "hooks": {}}' }, /hooks is there twice/],
  [{ [`${LOCAL}/note`]: "" }, /Cannot read \.claude\/settings\.local\.json: EISDIR/],
  [{ ".codex": "" }, /\.codex\/config\.toml/],
  [{ ".codex/config.toml": '[mcp_servers.devflow]\ncommand = "mine"\n' }, /config\.toml has an entry that clashes/],
  [{ ".codex/hooks.json": Buffer.from("\uFEFF{}", "utf16le") }, /hooks\.json is not UTF-8/],
])("init writes nothing if a file is not fit to merge: %#", async (files, message) => {
  const p = project(files);
  const before = p.tree();
  await expect(p.install(undefined, { scope: ".mcp.json" in files ? "project" : "local" })).rejects.toThrow(message);
  expect(p.tree()).toEqual(before);
});

test.each([".codex/hooks.json", ".codex"])("init writes nothing if %s is read-only", async (name) => {
  const p = project({ ".codex/hooks.json": "{}" });
  const before = p.tree();
  chmodSync(path.join(p.dir, name), 0o555);
  const result = await p.run("init", ...ALL);
  chmodSync(path.join(p.dir, name), 0o755);
  expect(result).toMatchObject({ exitCode: 2, error: { message: expect.stringContaining(`${name} is read-only`) } });
  expect([p.tree(), existsSync(p.state(""))]).toEqual([before, false]);
});

test("links stay links, and nothing is written where one leads out of the project", async () => {
  const p = project({ ".claude/keep": "", "shared/mcp.json": "{}" });
  const outside = scratchDir({ "hooks.json": "{}" });
  const links = { ".mcp.json": "shared/mcp.json", [LOCAL]: "../shared/not-yet.json", ".claude/commands": outside };
  for (const [name, target] of Object.entries({ ...links, ".codex": outside }))
    symlinkSync(target, path.join(p.dir, name));

  await expect(p.install(["codex"])).rejects.toThrow(/A link leads .* out of the project/);
  expect((await p.install(["claude-code"], { scope: "project" })).kept).toContain(".claude/commands/handoff.md");
  expect([p.text("shared/mcp.json"), p.text("shared/not-yet.json")]).toEqual(
    Array(2).fill(expect.stringContaining("devflow")),
  );
  expect(readdirSync(outside)).toEqual(["hooks.json"]);
  await p.install([]);
  expect(Object.keys(links).map((name) => readlinkSync(path.join(p.dir, name)))).toEqual(Object.values(links));
  expect([readdirSync(path.join(p.dir, "shared")), p.text(".mcp.json")]).toEqual([["mcp.json"], "{}"]);
});

test("init refuses the home folder, whose settings are not one project's", async () => {
  const p = project();
  p.env.HOME = p.dir;
  expect([(await p.run("init", ...ALL)).error.code, p.tree()]).toEqual(["home-folder", {}]);
});

test("init finds the project's host, and refuses a receipt from a newer release", async () => {
  const p = project({ ".codex/config.toml": "" });
  expect((await p.run("init")).hosts).toEqual(["codex"]);
  const [receipt] = readdirSync(p.state("installs"));
  writeFiles(p.state("installs"), { [receipt]: '{"version": 3}' });
  expect(await p.run("uninstall")).toMatchObject({ exitCode: 2, error: { code: "newer-format" } });
});

test.skipIf(process.platform === "win32")(
  "claude-code's compaction is held only at init's own point, and never past a hook of the user's",
  async () => {
    const installed = async (settings, choices = DEFAULT_CHOICES) => {
      const p = project();
      writeFiles(p.env.HOME, { ".claude/settings.json": JSON.stringify(settings) });
      await p.install(["claude-code", "codebuddy"], choices);
      expect(p.text(".codebuddy/settings.local.json")).not.toContain("--hold-from");
      return [p.json(LOCAL).autoCompactWindow, /--hold-from (\d+)/.exec(p.text(LOCAL))?.[1]];
    };
    const ownHook = { hooks: { PreCompact: [{ hooks: [{ type: "command", command: "backup" }] }] } };
    expect(await installed({})).toEqual([113_000, "80000"]);
    expect(await installed({}, { compactAt: 92_000 })).toEqual([125_000, undefined]);
    expect(await installed({}, {})).toEqual([undefined, undefined]);
    expect(await installed({ autoCompactWindow: 125_000 })).toEqual([undefined, undefined]);
    expect(await installed(ownHook)).toEqual([153_000, undefined]);
    expect(await installed({ disableAllHooks: true })).toEqual([153_000, undefined]);
  },
);

test("an install outlives the CLI that made it, and doctor runs the real chain", async () => {
  const p = project();
  const cache = scratchDir({ "package.json": '{"type": "module"}' });
  cpSync(path.dirname(DEVFLOW_BIN), path.join(cache, "dist"), { recursive: true });
  symlinkSync(path.join(DEVFLOW_BIN, "../../node_modules"), path.join(cache, "node_modules"), "junction");
  await execa(process.execPath, [path.join(cache, "dist/devflow.js"), "init", ...ALL], { cwd: p.dir, env: p.env });
  rmSync(cache, { recursive: true });
  writeFiles(p.dir, { "a.ts": "export function total() {}\ntotal();\n" });
  const callers = await execa(
    process.execPath,
    [p.state("runtime/dist/devflow.js"), "map", "callers", "total", "--json"],
    { cwd: p.dir, env: p.env },
  );
  expect(JSON.parse(callers.stdout)).toMatchObject([{ file: "a.ts", line: 2 }]);
  const natives = 'require("fs-native-extensions"); require("@napi-rs/xattr")';
  if (process.platform === "linux")
    await execa(process.execPath, ["--input-type=commonjs", "-e", natives], {
      cwd: p.state("runtime"),
      env: { NODE_PATH: "" },
    });

  const chain = ({ checks }) =>
    checks.flatMap(({ name, status }) => (/ (server|hook)$|^runtime|^files/.test(name) ? [status] : [])).join(" ");
  const healthy = await p.run("doctor");
  expect([healthy.exitCode, chain(healthy)]).toEqual([0, "ok ok ok ok ok ok ok ok"]);
  expect(healthy.checks.map(({ name }) => name)).toContain("sandbox");

  writeFiles(p.state("runtime/dist"), { "devflow.js": "throw new Error('broken')", "devflow-hook.cjs": "" });
  const broken = await p.run("doctor", "--host", "codex");
  expect([broken.exitCode, chain(broken)]).toEqual([1, "ok warn fail fail"]);
  await p.run("init");
  expect((await p.run("doctor", "--host", "codex")).ok).toBe(true);
});

test("the preview begins with five lines, which name a hook that a batch would bypass", async () => {
  const hooks = { PostToolUse: [{ matcher: "Edit|Write", hooks: [{ type: "command", command: "prettier -w ." }] }] };
  const p = project({ ".claude/settings.json": JSON.stringify({ hooks }) });
  const { stdout } = await devflow(["init", "--dry-run"], { cwd: p.dir, env: p.env });
  const lines = stdout.split("\n\n")[0].split("\n");
  expect([lines.length, lines[3]]).toEqual([5, expect.stringContaining("PostToolUse on Edit|Write (prettier -w .)")]);
});

test("the preview promises each host only what it gets", async () => {
  const { summary } = await project().run("init", "--host", "gemini", "codex", "--dry-run");
  expect(summary[1]).toContain("search and read (Codex), and a tool to edit in batches (Gemini CLI)");
  expect(summary[2]).toMatch(/compact: Codex at 120000 tokens\.$/);
});

test("init fails if git tracks the hooks of every host, and names only scopes that would work", async () => {
  const p = project({ ".vscode/mcp.json": "{}" });
  await execa("git", ["add", "."], { cwd: p.dir });
  expect(await p.run("init", "--host", "copilot")).toMatchObject({
    exitCode: 2,
    error: { message: expect.stringMatching(/git tracks \.vscode\/mcp\.json\. Give --scope project\.$/) },
  });
  expect(existsSync(p.state("runtime"))).toBe(false);
});

test("init refuses a compaction point together with --no-compact", async () => {
  const { stderr } = await devflow(["init", "--no-compact", "--compact-at", "100k"], { cwd: scratchDir() });
  expect(stderr).toContain("cannot be used with");
});

test.each(["a teammate", "their author"])(
  "uninstall by %s leaves committed files, unless it names their scope",
  async (who) => {
    const p = project();
    await p.install(["claude-code"], { scope: "project" });
    const shared = p.text(".mcp.json");
    await p.commit([".mcp.json", ".claude/settings.json"]);
    if (who === "a teammate") p.env.HOME = scratchDir();
    await p.run("uninstall");
    expect([p.text(".mcp.json"), existsSync(path.join(p.dir, LOCAL))]).toEqual([shared, false]);
    await p.run("uninstall", "--scope", "project");
    expect(p.tree()[".mcp.json"]).toBeUndefined();
  },
);

test("init changes nothing where one machine's install has been committed", async () => {
  const p = project();
  await p.install();
  await p.commit();
  const before = p.tree();
  expect((await p.run("init")).error.message).toMatch(/is committed.*devflow uninstall/);
  expect(p.tree()).toEqual(before);
});

test("init says that it takes a host's install away, and prints no diff once it has decided", async () => {
  const p = project({ ".codex/hooks.json": "{}" });
  await p.install(["codex", "codebuddy"]);
  writeFiles(p.dir, { ".codex/hooks.json": "{}" });
  await p.commit([".codex/hooks.json"]);
  const { stdout } = await devflow(["init"], { cwd: p.dir, env: p.env });
  expect(stdout).toMatch(/^.*taken out of Codex[\s\S]*Codex no longer has DevFlow/);
  expect(stdout).not.toContain("@@");
});
