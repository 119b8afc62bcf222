import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import path from "node:path";
import { scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { parse } from "smol-toml";
import { beforeEach, expect, test } from "vitest";
import {
  applyPlan,
  DEFAULT_CHOICES,
  findHost,
  hosts,
  ignoredAdvice,
  installedHosts,
  installRoot,
  keepingShared,
  planInstall,
  userRoot,
} from "../src/index.js";
import { receiptFile } from "../src/install/installed-at.js";

const SERVERS = '{\n  "mcpServers": {\n    "other": {}\n  }\n}\n';
const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });
const status = (cwd) => git(cwd, "status", "--porcelain", "-uall");
const read = (...parts) => readFileSync(path.join(...parts), "utf8");

async function install(root, scope, names = hosts.map(({ name }) => name)) {
  const wanted = Object.fromEntries(names.map((name) => [name, { ...DEFAULT_CHOICES, scope }]));
  const plan = await planInstall(root, hosts, wanted);
  await applyPlan(plan);
  return plan;
}
const uninstall = (root) => install(root, undefined, []);

beforeEach(() => {
  process.env.HOME = process.env.USERPROFILE = scratchDir();
});

test("local leaves git clean in every worktree, and a tracked file alone", async () => {
  const root = scratchRepo({ ".mcp.json": SERVERS, ".gemini/settings.json": "{}" });
  const tree = path.join(scratchDir(), "tree");
  git(root, "worktree", "add", tree);
  const exclude = read(root, ".git/info/exclude");
  expect(await installRoot(tree, hosts)).toBe(root);

  expect((await install(root, "local")).leftOut.map(({ name }) => name)).toEqual(["gemini"]);
  expect([status(root), status(tree)]).toEqual(["", ""]);
  expect(read(tree, ".codex/config.toml")).toContain("mcp_servers.devflow");
  expect(readdirSync(path.join(tree, ".claude")).sort()).toEqual(["agents", "commands"]);
  expect((await install(root, "local")).files).toEqual([]);

  await uninstall(root);
  expect([read(root, ".git/info/exclude"), status(root), status(tree)]).toEqual([exclude, "", ""]);
  expect(readdirSync(userRoot())).toEqual([".local"]);
});

test("a host whose hooks git tracks gets nothing, as the rest would only cost", async () => {
  const root = scratchRepo(Object.fromEntries(hosts.map(({ hooksFile }) => [hooksFile, "{}"])));
  const { files, leftOut } = await install(root, "local");
  expect([files, leftOut, await installedHosts(root, hosts)]).toEqual([[], hosts, {}]);
});

test.each(["local", "project"])(
  "codex's tracked config is left alone, and folding needs no server: %s",
  async (scope) => {
    const root = scratchRepo({ ".codex/config.toml": "# ours\n" });
    expect((await install(root, scope, ["codex"])).tracked).toEqual([".codex/config.toml"]);
    expect(read(root, ".codex/config.toml")).toBe("# ours\n");
    expect(JSON.parse(read(root, ".codex/hooks.json")).hooks.PostToolUse[0].hooks[0].type).toBe("command");
  },
);

test.each([
  ["codex", { ".codex/config.toml": "" }],
  ["gemini", {}],
])("where %s's prompt cannot be trimmed, the advice says so until it is", async (name, files) => {
  const root = scratchRepo(files);
  const findings = () =>
    findHost(hosts, name)
      .advice(root, "project")
      .map((finding) => finding.name);
  await install(root, "project", [name]);
  expect(findings()).toContain("prompt");
  await install(userRoot(), "user", [name]);
  expect(findings()).not.toContain("prompt");
});

test.each(["init", "uninstall"])("what is written between the marks survives %s", async (command) => {
  const root = scratchRepo();
  await install(root, "local", ["codex"]);
  const [config, exclude] = [".codex/config.toml", ".git/info/exclude"];
  const keys = 'personality = "friendly"\nnote = """\n[mcp_servers.devflow]\n# <<< devflow server\n"""\n';
  const table = '# mine\n[mcp_servers.mine]\ncommand = "true"\n';
  writeFiles(root, {
    [config]: read(root, config).replace("# <<< devflow server", `${table}$&`).replace('personality = "none"\n', keys),
    [exclude]: read(root, exclude).replace("# <<<", "/mine\n$&"),
  });
  if (command === "init") {
    await install(root, "local", ["codex"]);
    expect(parse(read(root, config))).toMatchObject({
      personality: "friendly",
      mcp_servers: { mine: {}, devflow: {} },
    });
    expect((await install(root, "local", ["codex"])).files).toEqual([]);
  }
  await uninstall(root);
  expect([read(root, config), read(root, exclude)]).toEqual([keys + table, expect.stringMatching(/^[^>]*\/mine\n$/)]);
});

test("files to share that git ignores are named", async () => {
  const root = scratchRepo({ ".gitignore": ".claude/\n" });
  const plan = await install(root, "project", ["claude-code"]);
  expect(ignoredAdvice(plan, hosts)).toEqual([expect.stringContaining("`git add -f .claude/settings.json`")]);
  git(root, "add", "-f", ".claude/settings.json");
  expect(ignoredAdvice(plan, hosts)).toEqual([]);
});

test("advice on the prompt names the file whose setting is in force", () => {
  const root = scratchRepo({ ".codex/config.toml": 'personality = "pragmatic"' });
  expect(findHost(hosts, "codex").advice(root).at(-1).detail).toMatch(/ in \.codex\/config\.toml\.$/);
});

test("an install for the user does not pass for the user's own settings in a project", async () => {
  const [root, names] = [scratchRepo(), ["claude-code", "codebuddy", "codex", "gemini"]];
  await install(root, "local", names);
  await install(userRoot(), "user", names);
  expect((await install(root, "local", names)).files).toEqual([]);
});

test("projects share the host's file at home without undoing each other", async () => {
  const [one, two] = [scratchRepo(), scratchRepo()];
  writeFiles(userRoot(), { ".claude.json": '{\n  "theme": "dark"\n}' });
  for (const root of [one, two]) await install(root, "local", ["claude-code"]);
  await uninstall(one);
  expect(Object.keys(JSON.parse(read(userRoot(), ".claude.json")).projects)).toEqual([two]);
  await uninstall(two);
  expect(read(userRoot(), ".claude.json")).toMatch(/^(?![\s\S]*devflow")[\s\S]*"dark"/);
});

test("project shows git nothing of this machine, and a teammate's init changes no tracked file", async () => {
  const root = scratchRepo({ ".mcp.json": SERVERS });
  await install(root, "project");
  git(root, "add", "-A");
  git(root, "add", "-f", ".claude/commands/handoff.md");
  const staged = git(root, "diff", "--cached");
  expect(staged).toContain("SessionStart");
  for (const local of [userRoot(), root, process.execPath, "autoCompact", "auto_compact"])
    expect(staged).not.toContain(local);

  git(root, "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m", "Add DevFlow");
  const clone = scratchDir();
  git(root, "clone", root, clone);
  process.env.HOME = process.env.USERPROFILE = scratchDir();
  const found = await installedHosts(clone, hosts);
  expect(Object.values(found).map(({ scope }) => scope)).toEqual(hosts.map(() => "project"));
  await applyPlan(await planInstall(clone, hosts, found));
  expect(status(clone)).toBe("");
  expect(read(clone, ".codex/config.toml")).toContain("personality");
  expect(
    keepingShared(await planInstall(clone, hosts, {}), hosts).files.filter(({ file }) => staged.includes(`b/${file}`)),
  ).toEqual([]);
  await uninstall(clone);
  expect(read(clone, ".mcp.json")).toBe(SERVERS);
});

test("a local install joins the team's that a pull brings, and is local again once that is gone", async () => {
  const names = ["claude-code", "codex", "gemini", "opencode"];
  const [root, clone, [ownHome, mateHome]] = [scratchRepo(), scratchDir(), [scratchDir(), scratchDir()]];
  git(root, "clone", root, clone);
  const as = (home) => Object.assign(process.env, { HOME: home, USERPROFILE: home });
  as(mateHome);
  await install(clone, "local", names);

  for (const scope of ["project", "local"]) {
    as(ownHome);
    await (scope === "project" ? install(root, scope, names) : uninstall(root));
    git(root, "add", "-A");
    git(root, "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m", scope);
    as(mateHome);
    git(clone, "pull");
    const found = await installedHosts(clone, hosts);
    expect(Object.values(found).map((choices) => choices.scope)).toEqual(names.map(() => scope));
    await applyPlan(await planInstall(clone, hosts, found));
    expect(status(clone)).toBe("");
    expect(read(clone, LOCAL).includes("SessionStart")).toBe(scope === "local");
  }
});

test("user writes only at home, and is taken out byte for byte", async () => {
  const own = '{ "model": "opus" }';
  writeFiles(userRoot(), { ".claude/settings.json": own });
  const names = hosts.filter((host) => host.userHooksFile).map(({ name }) => name);
  await install(userRoot(), "user", names);
  expect(JSON.parse(read(userRoot(), ".claude.json")).mcpServers.devflow.args).toContain("--hooked");
  expect((await install(userRoot(), "user", names)).files).toEqual([]);
  await uninstall(userRoot());
  expect([readdirSync(userRoot()).sort(), read(userRoot(), ".claude/settings.json")]).toEqual([
    [".claude", ".local"],
    own,
  ]);
});

test.each(["upgraded", "removed"])("an install with a receipt of format 1 is %s cleanly", async (fate) => {
  const root = scratchRepo({ ".mcp.json": SERVERS });
  const value = { command: "/old/node", args: ["/old/devflow.js", "mcp", "--hooked"] };
  const written = JSON.stringify({ mcpServers: { other: {}, devflow: value } });
  const applied = [{ kind: "set", at: ["mcpServers", "devflow"], value }];
  const files = { ".mcp.json": { original: SERVERS, written, applied } };
  writeFiles(root, { ".mcp.json": written });
  writeFiles(path.dirname(receiptFile(root)), {
    [path.basename(receiptFile(root))]: JSON.stringify({
      version: 1,
      hosts: { "claude-code": {} },
      files,
      folders: [],
    }),
  });
  await applyPlan(await planInstall(root, hosts, fate === "upgraded" ? await installedHosts(root, hosts) : {}));
  expect([status(root), existsSync(path.join(userRoot(), ".claude.json"))]).toEqual(["", fate === "upgraded"]);
});

const claude = hosts.find(({ name }) => name === "claude-code");
const LOCAL = ".claude/settings.local.json";
const advised = (root, name) => claude.advice(root).find((finding) => finding.name === name);

test("an install is found again after its folder is renamed, and leaves nothing", async () => {
  const before = scratchRepo();
  const exclude = read(before, ".git/info/exclude");
  await install(before, "local", ["claude-code"]);
  const root = path.join(scratchDir(), "renamed");
  renameSync(before, root);
  await install(root, "local", ["claude-code"]);
  expect(read(userRoot(), ".claude.json")).not.toContain(before);
  await uninstall(root);
  expect([read(root, ".git/info/exclude"), readdirSync(path.dirname(receiptFile(root)))]).toEqual([exclude, []]);
});

test("a tracked command of the user's own is kept, not reported as missing", async () => {
  const { kept, tracked } = await install(scratchRepo({ ".claude/commands/handoff.md": "Mine" }), "project", [
    "claude-code",
  ]);
  expect([kept, tracked]).toEqual([[".claude/commands/handoff.md"], []]);
});

test("the public plugin gives way, and a mod that the user switched off stays off", async () => {
  const root = scratchRepo();
  writeFiles(userRoot(), { ".claude/settings.json": '{"enabledPlugins": {"devflow@devflow": true}}' });
  expect(advised(root, "mod").detail).toContain("takes the mod's place");
  await install(root, "local", ["claude-code"]);
  expect(advised(root, "mod").status).toBe("ok");
  writeFiles(root, { [LOCAL]: read(root, LOCAL).replace('installed": true', 'installed": false') });
  await install(root, "local", ["claude-code"]);
  expect(advised(root, "mod").detail).toContain("switches the mod off");
});

test("advice names an untrusted folder, settings that the host ignores, and a hook on reads", () => {
  const root = scratchRepo({ [LOCAL]: '{"hooks": {"PreToolUse": [{"matcher": "Grep"}]},}' });
  expect(["trust", "settings", "read hook"].map((name) => advised(root, name).status)).toEqual([
    "warn",
    "fail",
    "warn",
  ]);
  writeFiles(userRoot(), {
    ".claude.json": JSON.stringify({ projects: { [root]: { hasTrustDialogAccepted: true } } }),
  });
  writeFiles(root, { [LOCAL]: "\uFEFF{}" });
  expect(claude.advice(root).map(({ name, status }) => `${name} ${status}`)).toEqual(["trust ok", "mod warn"]);
});

test.each([
  ['model = "gpt-5.5"', false],
  ['model = "gpt-5.5"\n[mcp_servers.other]', true],
])("codex gets a server only where that lengthens no request: %j", async (config, hasServer) => {
  const root = scratchRepo();
  writeFiles(userRoot(), { ".codex/config.toml": config });
  await install(root, "local", ["codex"]);
  const marks = [
    read(root, ".codex/config.toml").includes("mcp_servers"),
    read(root, ".codex/hooks.json").includes("mcp_tool"),
  ];
  expect(marks).toEqual([hasServer, hasServer]);
});
