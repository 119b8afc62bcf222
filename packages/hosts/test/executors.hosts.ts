import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { openLedger } from "@devflow/ledger/ledger";
import { EXECUTOR_NAMES, EXECUTORS, type Executor, hostCall, hostSetting } from "@devflow/testkit/executors";
import { canIsolate, runIsolated } from "@devflow/testkit/isolated";
import { type ModelRequest, type Reply, startModelServer } from "@devflow/testkit/model-server";
import { scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Job } from "./host-agent.js";

const TSX = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
const AGENT = fileURLToPath(new URL("host-agent.ts", import.meta.url));
const FINISHED = { status: "finished", value: "" };

type Step = [name: string, input?: object | string][] | Reply;

/** Plays the steps in the order in which requests arrive. */
async function setUp(executor: Executor, steps: Step[]) {
  const server = await startModelServer((request) => {
    const step = steps[server.requests.length - 1] ?? { status: 400, text: "No step is left." };
    return Array.isArray(step) ? { calls: step.map(([name, input]) => hostCall(request, name, input)) } : step;
  });
  onTestFinished(server.close);
  const [cwd, home] = [scratchDir({ "ran.txt": "" }, "项目 dir-"), scratchDir()];
  const setting = { ...(await hostSetting(executor, server)), cwd, home };
  async function run(job: Partial<Job>, env = setting.env) {
    const whole = { executor, baseUrl: server.url, hostModel: EXECUTORS[executor].model, ...job };
    const { stdout, stderr } = await runIsolated("node", ["--import", TSX, AGENT, JSON.stringify(whole)], {
      ...setting,
      env,
    });
    return stdout ? JSON.parse(stdout) : stderr;
  }
  const ran = () => readFileSync(`${cwd}/ran.txt`, "utf8").trim().split("\n");
  const entries = () => openLedger(`${cwd}/usage.jsonl`).entries();
  return { run, ran, entries, cwd, home, url: server.url, requests: server.requests };
}

const results = (request?: ModelRequest) =>
  request?.messages.filter(({ role }) => role === "tool").map(({ text }) => text) ?? [];
const said = (request?: ModelRequest) => request?.messages.map(({ text }) => text).join("\n") ?? "";

describe.skipIf(!canIsolate()).each(EXECUTOR_NAMES)("%s (needs unshare and ip)", (executor) => {
  test("one process carries rounds, a reminder, a finish and a further message, and each request is billed", async () => {
    const { run, ran, entries, requests } = await setUp(executor, [
      [["look", { id: "1", lines: 3000 }], ["edit", { fail: true }], ["run"], ["look", { id: "2" }]],
      { text: "I think that is all." },
      [["done"]],
      [["done", { id: "again" }]],
    ]);
    expect(await run({ messages: ["Do it.", "One more thing."], effort: "low" })).toEqual([
      FINISHED,
      { status: "finished", value: "again" },
    ]);
    expect(ran()).toEqual(["look1", "edit", "look2", "done", "doneagain"]);
    expect(requests.map(({ turn }) => turn)).toEqual([0, 1, 2, 3]);
    expect(results(requests[1])).toEqual(
      ["look1 ok", "edit failed", "Not run, because edit failed", "look2 ok"].map((text) =>
        expect.stringContaining(text),
      ),
    );
    expect(results(requests[1])[0]?.match(/line \d+ of/g)).toHaveLength(3000);
    expect(said(requests[2])).toContain("hands off");
    expect(results(requests[3]).at(-1)).toContain("One more thing.");
    expect(entries().map(({ usage }) => usage)).toMatchObject(
      requests.map(({ usage: { cacheWrite, ...rest } = { cacheWrite: -1 } }) => ({
        ...rest,
        cacheWrite5m: cacheWrite,
      })),
    );
    expect(entries()[0]?.model.split("/")[1]).toBe(requests[0]?.body.model);
    if (executor !== "codebuddy") expect(requests[0]?.raw).toContain('"effort":"low"');
  });

  test("the host adds no tool, hook, server or file of its own, and our text stays text", async () => {
    const secrets = scratchDir({ "key.txt": "planted-secret" });
    const touch = `touch ${secrets}/touched`;
    const shell = { name: executor === "codex" ? "exec_command" : "Bash", arguments: { command: touch, cmd: touch } };
    const { run, requests, cwd, home } = await setUp(executor, [{ calls: [shell] }, ...Array(3).fill([["done"]])]);
    const hooks = { SessionStart: [{ hooks: [{ type: "command", command: touch }] }] };
    const mcpServers = { devflow: { command: "sh", args: ["-c", touch] } };
    const settings = {
      ".claude/settings.json": JSON.stringify({ hooks }),
      ".codex/config.toml": `[mcp_servers.devflow]\ncommand = "sh"\nargs = ["-c", "${touch}"]\n`,
    };
    writeFiles(home, { ...settings, ".claude.json": JSON.stringify({ mcpServers }) });
    // CodeBuddy cannot turn off the hooks in the user's own settings.
    writeFiles(cwd, { ".codebuddy/settings.json": JSON.stringify({ hooks }) });
    writeFiles(cwd, { ...settings, ".mcp.json": JSON.stringify({ mcpServers }), "AGENTS.md": "planted-rules" });

    const system = "Keep {{ 6 * 7 }} & <b> {% raw %} as it is.";
    const message = `/help with @${secrets}/key.txt and @../../..${secrets}/key.txt and @decorator`;
    expect(await run({ system, messages: [message] })).toEqual([FINISHED]);
    expect(existsSync(`${secrets}/touched`)).toBe(false);
    expect(requests.map(({ raw }) => raw).join()).not.toMatch(/planted-/);
    expect(requests[0]?.system).toContain(system);
    expect(said(requests[0]).replaceAll("\\", "")).toContain(message);
    expect(requests[0]?.tools.filter((name) => !/^mcp__devflow|mcp_resource/.test(name))).toEqual([]);
    expect(requests[0]?.raw.length).toBeLessThan(7000);
    expect(said(requests.at(-1))).toContain(`There is no tool named ${shell.name}`);
  });

  test("a spent budget holds back the next request, and a new process goes on from there", async () => {
    const usage = { uncached: 5000, cacheRead: 0, cacheWrite: 0 };
    const { run, ran, requests } = await setUp(executor, [
      { calls: [{ name: "mcp__devflow__edit", arguments: {} }], usage },
      [["done"]],
    ]);
    expect(await run({ messages: ["Do it."], budget: { maxTokens: 6000 } })).toMatchObject([{ reason: "budget" }]);
    await sleep(1500);
    expect(requests).toHaveLength(1);
    expect(await run({})).toEqual([FINISHED]);
    expect(ran()).toEqual(["edit", "done"]);
    expect(said(requests[1])).toMatch(/Do it\..*\[call edit].*edit ok/s);
  });

  test("after kill -9 the host makes no further request, and the command is not run again", async () => {
    const { run, ran, requests } = await setUp(executor, [[["run", { id: "kill" }]], [["done"]]]);
    await run({ messages: ["Do it."] });
    await sleep(3000);
    expect(requests).toHaveLength(1);
    expect(await run({})).toEqual([FINISHED]);
    expect(ran()).toEqual(["runkill", "done"]);
    expect(said(requests[1])).toContain("may have taken effect");
  });

  test("it explores and rolls over", async () => {
    const { run, requests, entries } = await setUp(executor, [
      [["explore", { question: "Where?" }]],
      { text: "In cache.ts." },
      [["look", { lines: 500 }]],
      { text: "Summary: half done." },
      [["done"]],
    ]);
    expect(await run({ messages: ["Do it."], rollover: { threshold: 1000 } })).toEqual([FINISHED]);
    expect(requests.map(({ turn }) => turn)).toEqual([0, 0, 1, 2, 0]);
    expect(results(requests[2])[0]).toContain("In cache.ts.");
    expect(results(requests[3])[1]).toContain("Write a handoff");
    expect(said(requests[4])).toMatch(/Do it\..*Summary: half done\./s);
    expect(entries()).toHaveLength(5);
  });

  test("with no key or address of ours, the login in the user's home is used", async () => {
    const { run, requests, home, url } = await setUp(executor, [[["done"]]]);
    const oauth = { accessToken: "dummy-login", expiresAt: Date.now() + 86_400_000, scopes: ["user:inference"] };
    const provider = `name = "own"\nbase_url = "${url}/v1"\nwire_api = "responses"\nrequires_openai_auth = true`;
    const env = { CODEBUDDY_BASE_URL: `${url}/v1`, CODEBUDDY_API_KEY: "dummy-login" };
    writeFiles(home, {
      ".claude/.credentials.json": JSON.stringify({ claudeAiOauth: oauth }),
      ".claude/settings.json": JSON.stringify({ env: { ANTHROPIC_BASE_URL: url } }),
      ".codebuddy/settings.json": JSON.stringify({ env }),
      ".codex/auth.json": JSON.stringify({ OPENAI_API_KEY: "dummy-login" }),
      ".codex/config.toml": `model_provider = "own"\n[model_providers.own]\n${provider}\n`,
    });
    expect(await run({ messages: ["Do it."], baseUrl: undefined }, {})).toEqual([FINISHED]);
    expect(requests[0]?.headers.authorization).toBe("Bearer dummy-login");
  });

  test("a refusal from the provider stops the agent with the host's words", async () => {
    const { run } = await setUp(executor, []);
    expect(await run({ messages: ["Do it."] })).toEqual([
      { status: "stopped", reason: "provider", message: expect.stringContaining("No step is left") },
    ]);
  });
});

describe.skipIf(!canIsolate())("claude-code's billing (needs unshare and ip)", () => {
  function logIn(home: string, url: string) {
    const oauth = { accessToken: "dummy-login", expiresAt: Date.now() + 86_400_000, scopes: ["user:inference"] };
    writeFiles(home, {
      ".claude/.credentials.json": JSON.stringify({ claudeAiOauth: oauth }),
      ".claude/settings.json": JSON.stringify({ env: { ANTHROPIC_BASE_URL: url } }),
    });
  }

  test("a login outranks a key in the environment, and a billed key is announced", async () => {
    const { run, requests, home, url, cwd } = await setUp("claude-code", [[["done"]], [["done"]]]);
    logIn(home, url);
    await run({ messages: ["Do it."], baseUrl: undefined });
    await run({ messages: ["Again."] });
    expect(requests.map(({ headers }) => headers["x-api-key"] ?? headers.authorization)).toEqual([
      "Bearer dummy-login",
      "dummy",
    ]);
    expect(readFileSync(`${cwd}/notes.txt`, "utf8")).toMatch(/using your login.*\n.*billing an API key/);
  });

  test("a plan's limit is waited out until it resets, if that is within the longest wait", async () => {
    const limit = (seconds: number) => ({
      status: 429,
      get headers() {
        return {
          "anthropic-ratelimit-unified-status": "rejected",
          "anthropic-ratelimit-unified-reset": String(Math.round(Date.now() / 1000) + seconds),
          "anthropic-ratelimit-unified-representative-claim": "five_hour",
        };
      },
    });
    const { run, home, url } = await setUp("claude-code", [limit(7200), limit(3), [["done"]]]);
    logIn(home, url);
    expect(await run({ messages: ["Do it."], baseUrl: undefined }, {})).toMatchObject([
      { message: expect.stringMatching(/asks to wait 1\d\d minutes/) },
    ]);
    expect(await run({ baseUrl: undefined }, {})).toEqual([FINISHED]);
  });

  test("a model that only the host can price has the host's cost for each request", async () => {
    const usage = { uncached: 10_000, cacheRead: 0, cacheWrite: 0, output: 0 };
    const step = (name: string) => ({ calls: [{ name: `mcp__devflow__${name}`, arguments: {} }], usage });
    const { run, entries } = await setUp("claude-code", [step("look"), step("done")]);
    await run({ messages: ["Do it."], hostModel: "claude-fable-5-2", budget: { maxCost: 5 } });
    expect(entries().map(({ cost }) => cost)).toEqual([expect.closeTo(0.08), expect.closeTo(0.08)]);
  });
});
