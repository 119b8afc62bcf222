import { chmodSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { devflow } from "@devflow/testkit/cli";
import { git, scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { describe, expect, test } from "vitest";
import { compare, comparisonText } from "../../src/commands/bench/comparison.js";
import { readTasks } from "../../src/commands/bench/tasks.js";
import { greetingRepo, soloModel } from "./support.js";

const tasksFile = (...tasks) => path.join(scratchDir({ "tasks.json": JSON.stringify(tasks) }), "tasks.json");

/** A PATH on which these scripts come first. */
function pathWith(scripts) {
  const dir = scratchDir(Object.fromEntries(Object.entries(scripts).map(([name, s]) => [name, `#!/bin/sh\n${s}`])));
  for (const name of Object.keys(scripts)) chmodSync(path.join(dir, name), 0o755);
  return `${dir}${path.delimiter}${process.env.PATH}`;
}

const piReply = JSON.stringify({
  type: "message_end",
  message: { role: "assistant", usage: { input: 1000, cacheWrite: 2000, cacheRead: 10_000, output: 100 } },
});

describe.concurrent("devflow bench --against", () => {
  test("starts every agent at the base, and judges it by the later commit's tests", async () => {
    const repo = greetingRepo();
    const base = git(repo, "rev-parse", "HEAD").trim();
    writeFiles(repo, { "greeting.txt": "goodbye\n", "spec/word.sh": "grep -q goodbye greeting.txt\n" });
    git(repo, "add", "--all");
    git(repo, "commit", "--message", "The solution");
    const solution = git(repo, "rev-parse", "HEAD").trim();
    const tasks = tasksFile({
      repo: pathToFileURL(repo).href,
      base,
      setup: "echo ready > set-up.txt",
      requirement: "- Say goodbye",
      tests: { from: solution, paths: ["spec"] },
      check: "test -f set-up.txt && test ! -e spec/own.sh && sh spec/word.sh",
    });
    // The control solves the task. Plain pi rewrites the test instead.
    const pi = `[ "$(cat)" = "- Say goodbye" ] && [ -z "$OPENAI_API_KEY" ] && ! git cat-file -e ${solution} || exit 1
mkdir spec; echo true > spec/own.sh; echo true > spec/word.sh
case "$*" in *--append-system-prompt*) echo goodbye > greeting.txt ;; *) echo '${piReply}' ;; esac
echo '${piReply}'`;
    const { server, options, env } = await soloModel("goodbye");
    const { stdout, stderr, exitCode } = await devflow(
      ["bench", tasks, "--against", "pi, Control", "--repeat", "1", "--json", "--", ...options],
      { cwd: scratchDir(), env: { ...env, OPENAI_API_KEY: "dummy", PATH: pathWith({ pi }), TMPDIR: scratchDir() } },
    );
    await server.close();
    expect(exitCode, stderr).toBe(0);

    const { agents, stages } = JSON.parse(stdout);
    expect(agents.devflow, stderr).toMatchObject({ solved: 1, steps: server.requests.length, saved: null });
    expect([stages.solo.steps, stages.reviewer.steps]).toEqual([4, 1]);
    expect(agents.pi).toMatchObject({ solved: 0, costPerSolved: null, steps: 2, cachedTokens: 20_000 });
    expect(agents.control).toMatchObject({ solved: 1, steps: 1, uncachedTokens: 3000, outputTokens: 100 });
    expect(agents.control.costPerSolved).toBeCloseTo((1000 * 5 + 2000 * 6.25 + 10_000 * 0.5 + 100 * 25) / 1e6, 6);
    expect(git(repo, "for-each-ref").trim().split("\n")).toHaveLength(1);
  });

  test("stops rather than count an agent that never reached the model as free", async () => {
    const { server, options, env } = await soloModel("goodbye");
    const tasks = tasksFile({ requirement: "Say goodbye", check: "true" });
    const { stderr, exitCode } = await devflow(["bench", tasks, "--against", "pi", "--", ...options], {
      cwd: greetingRepo(),
      env: { ...env, PATH: pathWith({ pi: "echo 'Bad key' >&2" }), TMPDIR: scratchDir() },
    });
    await server.close();
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/pi got no reply.*\nBad key/)]);
  });

  const open = ["--no-sandbox", "--model", "anthropic/x"];
  test.each([
    ["aider", open, {}, /"aider" is not one of: pi, control/],
    ["pi", ["--model", "anthropic/x"], {}, /add --no-sandbox/],
    ["pi", ["--no-sandbox"], {}, /one model/],
    ["codex", open, {}, /codex cannot use anthropic\/x/],
    ["pi", open, { base: "nowhere" }, /cannot get nowhere/],
    ["pi", open, { setup: "false" }, /set-up failed/],
  ])("refuses %s %j %j before any run", async (against, options, task, message) => {
    const tasks = tasksFile({ requirement: "x", check: "true", ...task });
    const { exitCode, stderr } = await devflow(["bench", tasks, "--against", against, "--", ...options], {
      cwd: greetingRepo(),
      env: { PATH: pathWith({ pi: "", codex: "" }), TMPDIR: scratchDir() },
    });
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(stderr).not.toContain("Starting");
  });
});

test("a failed run's cost is charged to the solved ones, and an unknown price stays unknown", () => {
  const used = { steps: 2, inputTokens: 30, cachedTokens: 20, uncachedTokens: 10, outputTokens: 5, seconds: 3 };
  const round = (passed) => [
    { ...used, task: "t", agent: "devflow", passed, cost: 1, checkFailures: 2, stages: [] },
    { ...used, task: "t", agent: "pi", passed: true, cost: 4 },
    { ...used, task: "t", agent: "codex", passed: true, cost: null },
  ];
  const comparison = compare([round(true), round(false)]);
  expect(Object.values(comparison.agents).map(({ costPerSolved }) => costPerSolved)).toEqual([2, 4, null]);
  expect(comparison.agents.codex.saved).toBeNull();
  expect(comparisonText(comparison)).toMatch(/Check failures: 4\.[\s\S]*pi +2 of 2 .* 0\.25 \(0\.25 to 0\.25\)/);
});

test.each([
  ["open", 24],
  ["set-aside", 8],
])("the published %s tasks can be read", async (file, count) => {
  const tasks = await readTasks(path.join(import.meta.dirname, `../../../../bench/tasks/${file}.yaml`));
  expect(tasks.filter(({ base, tests }) => base && tests)).toHaveLength(count);
});
