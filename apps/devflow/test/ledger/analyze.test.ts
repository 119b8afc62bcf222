import { readFileSync } from "node:fs";
import path from "node:path";
import { NO_USAGE } from "@devflow/ledger/usage";
import { devflow } from "@devflow/testkit/cli";
import { scratchDir, scratchRepo } from "@devflow/testkit/scratch";
import { describe, expect, test } from "vitest";
import { bash, jsonl, recording } from "../../../../packages/ledger/test/recording.js";
import { periodOf } from "../../src/commands/ledger/period.js";
import { SESSION, transcript } from "./support.js";

describe.concurrent("devflow analyze", () => {
  test("finds a host's transcripts by default, beside what the router did in them", async () => {
    const home = scratchDir({ [`.claude/projects/p/${SESSION}.jsonl`]: transcript() });
    const options = { cwd: scratchDir(), env: { HOME: home, USERPROFILE: home } };
    const input = `${Array.from({ length: 200 }, (_, at) => `=== RUN   Test${at}\n--- PASS: Test${at} (0.00s)`).join("\n")}\nPASS\nok  \tx\t0.1s\n`;
    for (const conversation of [SESSION, "another"]) {
      await devflow(["fold", "--command", "go test -v ./...", "--exit-code", "0", "--conversation", conversation], {
        ...options,
        input,
      });
    }
    const analysis = JSON.parse((await devflow(["analyze", "--json"], options)).stdout);
    expect(analysis).toMatchObject({
      requests: 3,
      inputTokens: 93_000,
      router: [{ source: "hosts", adopted: 1, cost: analysis.cost }],
    });
    expect(analysis.replay.inputSaved).toBeGreaterThan(0.7);
    expect(analysis.replay.host.inputSaved).toBeLessThan(0);
  });

  test("shows an unknown price as unknown until the config gives it, and no control character", async () => {
    const files = { "t.jsonl": transcript("/repo/\u001b[2Jwiped.ts", "mine") };
    const { stdout } = await devflow(["analyze", ".", "--tables"], { cwd: scratchDir(files) });
    expect(stdout).toContain("Cost: unknown");
    expect(stdout).toContain("wiped.ts");
    expect(stdout).not.toMatch(/\$0|[^\P{Cc}\n]/u);
    const config = '{"prices": {"mine": {"input": 10, "output": 0}}}';
    expect(
      (await devflow(["analyze", "t.jsonl"], { cwd: scratchDir({ ...files, "devflow.config.json": config }) })).stdout,
    ).toContain("Cost: $0.93");
  });

  test("opens with the bill and advice, and counts the last day of a period whole", async () => {
    const cwd = scratchDir({ [`${SESSION}.jsonl`]: transcript() });
    const run = async (...flags) => (await devflow(["analyze", ".", ...flags], { cwd, env: { TZ: "UTC" } })).stdout;
    const text = await run();
    expect(text).toMatch(/^Cost: \$0.23.*\n\nWhat to do\n\n1\. .*: would have saved \$/);
    expect(text).not.toMatch(/devflow init|Heaviest/);
    const day = JSON.parse(await run("--since", "2027-01-15", "--until", "2027-01-15", "--by", "session", "--json"));
    expect(day.groups).toMatchObject([{ name: SESSION, cost: day.cost, inputTokens: 93_000 }]);
    expect(JSON.parse(await run("--until", "2027-01-14", "--json"))).toMatchObject({ cost: 0, groups: [], advice: [] });
  });

  test("takes a time as the table of sessions prints it", () => {
    expect(periodOf({ since: "2026-03-01 14:05" }).since).toBe(new Date(2026, 2, 1, 14, 5).getTime());
    expect(periodOf({ until: "2026-03-01T14:05+02:00" }).until).toBe(Date.UTC(2026, 2, 1, 12, 5));
  });

  test("prices a long instructions file, and compares sessions before and after an install", async () => {
    const cwd = scratchDir({ "CLAUDE.md": "x".repeat(88_000) });
    const inProject = (text) =>
      text.replaceAll('{"type":"assistant"', `{"cwd":${JSON.stringify(cwd)},"type":"assistant"`);
    const later = transcript("/b.ts").replaceAll("2027-", "2028-").replace('"Read"', '"mcp__devflow__read"');
    const dir = scratchDir({ "a.jsonl": inProject(transcript()), "b.jsonl": inProject(later) });
    const { advice, sinceInstall } = JSON.parse((await devflow(["analyze", dir, "--json"], { cwd })).stdout);
    // 20,000 tokens less in six requests, at $0.50 a million.
    expect(advice.find(({ action }) => action.includes("CLAUDE.md")).saving).toBeCloseTo(0.06);
    expect(sinceInstall).toMatchObject({ before: { sessions: 1 }, after: { sessions: 1 } });
  });

  test("advises an install that replay shows to pay, until there is one", async () => {
    const cwd = scratchRepo({ "a.txt": "" });
    const rounds = Array.from({ length: 80 }, (_, at) => [bash(`make ${at}`, 3000)]);
    const dir = scratchDir({ "a.jsonl": jsonl(recording(rounds).map((line) => ({ ...line, cwd }))) });
    const home = scratchDir();
    const options = { cwd, env: { HOME: home, DEVFLOW_HOME: path.join(home, "state") } };
    const analysis = async () => JSON.parse((await devflow(["analyze", dir, "--json"], options)).stdout);
    const { advice, replay } = await analysis();
    expect(advice.find(({ how }) => how === "devflow init").saving).toBeCloseTo(replay.host.dollarsSaved);
    expect((await devflow(["init", "--host", "claude-code", "--yes"], options)).exitCode).toBe(0);
    expect((await analysis()).advice.map(({ how }) => how)).not.toContain("devflow init");
  });

  test("keeps no long command in memory for the sake of its first words", async () => {
    const lines = Array.from({ length: 2000 }, (_, at) => {
      const content = [
        { type: "tool_use", id: "c", name: "Bash", input: { command: `echo ${at} ${"x".repeat(50_000)}` } },
      ];
      const usage = { input_tokens: 1000 + (at % 20) * 13_000 };
      return JSON.stringify({ type: "assistant", message: { id: `m${at}`, content, usage } });
    });
    const cwd = scratchDir({ "t.jsonl": lines.join("\n") });
    const { stdout } = await devflow(["analyze", "t.jsonl"], { cwd, env: { NODE_OPTIONS: "--max-old-space-size=64" } });
    expect(stdout).toContain("Requests: 2,000");
  });

  test("aligns columns after wide characters", async () => {
    const cwd = scratchDir({ "a.jsonl": transcript("/仓库/订单.ts"), "b.jsonl": transcript("/abcd/efgh.ts") });
    const { stdout } = await devflow(["analyze", ".", "--tables"], { cwd });
    expect(stdout).toContain("/仓库/订单.ts  file reads");
    expect(stdout).toContain("/abcd/efgh.ts  file reads");
  });

  test("reads another format through a plugin, once it is trusted", async () => {
    const reader = `{ name: "mine", recognises: (line) => "spent" in line, open: () => (line) => [{ type: "response", id: "a", usage: line.spent }] }`;
    const cwd = scratchDir({
      "devflow.config.json": '{"plugins": ["./reader.mjs"]}',
      "reader.mjs": `export const plugin = { transcriptReaders: [${reader}] };`,
      "t.jsonl": JSON.stringify({ spent: { ...NO_USAGE, uncached: 700 } }),
    });
    expect((await devflow(["analyze", "t.jsonl"], { cwd })).exitCode).toBe(2);
    await devflow(["trust"], { cwd });
    expect(JSON.parse((await devflow(["analyze", "t.jsonl", "--json"], { cwd })).stdout).inputTokens).toBe(700);
  });

  test("masks a key from the environment that a transcript holds", async () => {
    const key = "dummy-0123456789abcdef";
    const options = { cwd: scratchDir({ "t.jsonl": transcript(`/repo/${key}.ts`) }), env: { SHOP_API_KEY: key } };
    const [{ subject }] = JSON.parse((await devflow(["analyze", "t.jsonl", "--json"], options)).stdout).heaviest;
    expect(subject).toMatch(/^\/repo\//);
    expect(subject).not.toContain(key);
  });

  test.each([
    [[], /Found no transcripts/],
    [["gone.jsonl"], /Cannot read gone.jsonl/],
    [["notes.txt"], /notes.txt.*no transcript/],
    [["a.jsonl", "--top", "0"], /above zero/],
    [["a.jsonl", "--since", "2026-02-30"], /--since needs a date/],
    [["--html", "a.jsonl", "b.jsonl"], /not a page/],
    [["a.jsonl", "--html", "notes.txt"], /not a page/],
    [["a.jsonl", "--html", ""], /name is empty/],
  ])("refuses %j with exit 2", async (args, message) => {
    const cwd = scratchDir({ "notes.txt": "hi", "a.jsonl": transcript(), "b.jsonl": transcript() });
    const { exitCode, stderr } = await devflow(["analyze", ...args], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(readFileSync(path.join(cwd, "a.jsonl"), "utf8")).toBe(transcript());
  });
});
