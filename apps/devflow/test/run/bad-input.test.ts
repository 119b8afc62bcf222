import { existsSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { git, scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { readPlan } from "../../src/commands/run/inputs.js";
import { ADD_SUB, handoff, setUp, TEST_SUB, textOf, turn } from "./support.js";

const solo = [turn(ADD_SUB), turn(handoff("done"))];

test("what cannot start is refused with its cause, and leaves nothing behind", async () => {
  const { cli, run, repo, modelFlags } = await setUp({});
  const empty = scratchDir();
  git(empty, "init", "-q");
  const refusals = [
    [cli(["run", "x"], { env: {} }), "ANTHROPIC_API_KEY"],
    [cli(["run", "x", "--model", "sonnet"]), "PROVIDER/NAME"],
    [cli(["run", "x", ...modelFlags], { cwd: scratchDir({ ".git/litter": "" }) }), "not in a git repository"],
    [cli(["run", "x", ...modelFlags], { cwd: empty }), "no commit yet"],
    [cli(["run", " ", ...modelFlags]), "empty"],
    [cli(["run", "-", ...modelFlags], { input: "word ".repeat(30_000) }), "limit is 25000"],
    [cli(["run", ...modelFlags], { input: Buffer.from("Add sub", "utf16le") }), "not UTF-8"],
    [run("--max-tokens", "lots"), "number above 0"],
    [run("--plan", "absent.md"), "absent.md"],
    [cli(["status"]), "no run"],
  ];
  for (const [result, cause] of refusals)
    expect(await result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
  expect(existsSync(path.join(repo, ".devflow"))).toBe(false);
});

test.each([
  ['{\n  "maxTokenz": 5\n}', /config\.json:2:16: unknown key "maxTokenz". The nearest real one is "maxTokens"/],
  ['{"roles": {"developer": {"modle": "x"}}}', /"roles\.developer\.modle". The nearest real one is "model"/],
  ['{"roles": {"reviwer": {}}}', /nearest real one is "reviewer"/],
  ['{"maxCost": "5"}', /config\.json:1:13: maxCost: .*expected number/],
  ['{"roles": {"tester": {"mcpServers": ["db"]}}}', /config\.json:1:37: .*does not define "db"/],
  ['{"checks": [', /config\.json:1:13: not valid JSON/],
])("the config %j is refused with its place and cause", async (text, message) => {
  const { run } = await setUp({}, { files: { "devflow.config.json": text } });
  expect(await run()).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
});

test("a config, a requirement and a plan as Windows saves them, under a path with spaces and CJK, read like clean ones", async () => {
  const files = {
    "devflow.config.json": '\ufeff{\r\n  // ours\r\n  "checks": ["node --test",],\r\n}\r\n',
    "plan.json":
      '\ufeff{\r\n  // mine\r\n  "tasks": [{"task": "Add sub", "files": [],},],\r\n  "criteria": [],\r\n}\r\n',
    "需求 1.md": "\ufeff\r\n# 增加减法\r\n\r\n请加 `sub`。\r\n",
  };
  const { cli, modelFlags, server, repo } = await setUp({ solo }, { files, prefix: "我的 项目-" });
  await cli(["trust"]);
  const result = await cli(["run", "--file", "需求 1.md", ...modelFlags]);
  expect(result).toMatchObject({ status: "completed", requirement: "# 增加减法\n\n请加 `sub`。" });
  expect(textOf(server.requests[0])).toContain("Checks: node --test");
  expect(git(repo, "log", "-1", "--format=%s", result.branch)).toBe("增加减法");
  expect(await readPlan(path.join(repo, "plan.json"))).toEqual({
    tasks: [{ task: "Add sub", files: [] }],
    criteria: [],
  });
});

test("uncommitted changes stay out of the run and stay as they are", async () => {
  const { run, repo, changed } = await setUp({ solo });
  writeFiles(repo, { "src/add.js": "half typed" });
  const result = await run();
  expect(result).toMatchObject({ status: "completed", stderr: expect.stringContaining("--include-dirty") });
  expect(changed(result.branch)).toEqual(["src/sub.js"]);
  expect(readFileSync(path.join(repo, "src/add.js"), "utf8")).toBe("half typed");
});

test("a 429, a lost connection and a cut-off reply are each got past", async () => {
  const faults = [
    { status: 429, headers: { "retry-after": "0" } },
    { ...solo[0], drop: true },
    { text: "Let me", cutOff: true },
    turn(ADD_SUB, TEST_SUB, handoff("done")),
  ];
  const { run } = await setUp({ solo: () => faults.shift() });
  expect(await run()).toMatchObject({ status: "completed", stderr: expect.stringContaining("Retrying") });
});

test("an unreachable endpoint pauses the run, which goes on at another", async () => {
  const [gone, working] = [await setUp({}), await setUp({ solo })];
  await gone.server.close();
  expect(await gone.run()).toMatchObject({
    exitCode: 3,
    status: "paused",
    reason: expect.stringContaining("127.0.0.1"),
  });
  expect(await gone.cli(["resume", "--base-url", working.server.url])).toMatchObject({
    exitCode: 0,
    status: "completed",
  });
});

test.skipIf(process.platform !== "linux")(
  "with no sandbox and no terminal, a run is refused even with --yes",
  async () => {
    const { cli, modelFlags, env } = await setUp({}, { sandbox: true });
    const bin = scratchDir();
    const gitPath = process.env.PATH.split(path.delimiter)
      .map((dir) => path.join(dir, "git"))
      .find(existsSync);
    symlinkSync(gitPath, path.join(bin, "git"));
    const result = await cli(["run", "x", "--yes", ...modelFlags], { env: { ...env, PATH: bin } });
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--no-sandbox") });
  },
);

test("a run goes on when the reader of its log goes away", async () => {
  const { spawn, modelFlags } = await setUp({ solo });
  const child = spawn(["run", "Add sub", ...modelFlags]);
  child.stderr.once("data", () => child.stderr.destroy());
  expect(await child).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("completed") });
});

test("a reader of --events learns why a run could not start", async () => {
  const { spawn } = await setUp({});
  const { stdout } = await spawn(["run", "x", "--model", "sonnet", "--events"]);
  expect(JSON.parse(stdout)).toMatchObject({ type: "error", error: { message: expect.stringContaining("PROVIDER") } });
});
