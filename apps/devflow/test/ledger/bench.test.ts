import path from "node:path";
import { devflow } from "@devflow/testkit/cli";
import { git, scratchDir } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { meanOf, rateChangeOf, rateOf, savingOf } from "../../src/commands/bench/statistics.js";
import { greetingRepo, soloModel } from "./support.js";

const tasksFile = (text) => path.join(scratchDir({ "tasks.yaml": text }), "tasks.yaml");
const rounded = (estimate) => Object.values(estimate).map((value) => Number(value.toFixed(3)));

describe.concurrent("devflow bench", () => {
  test("pairs real runs, and judges each by the task's own check on its branch", async () => {
    const { server, options, env } = await soloModel("goodbye");
    const cwd = greetingRepo();
    const tasks = tasksFile(
      `\uFEFF- {name: met, requirement: "- Say goodbye", check: grep -q goodbye greeting.txt}\r\n- {name: missed, requirement: Say ciao, check: grep -q ciao greeting.txt}\r\n`,
    );
    const { stdout, stderr, exitCode } = await devflow(["bench", tasks, "--repeat", "1", "--json", "--", ...options], {
      cwd,
      env,
    });
    await server.close();
    expect(exitCode, stderr).toBe(0);

    const { runs, on, off, saved } = JSON.parse(stdout);
    expect(stderr.match(/levers \w+/g)).toEqual(["levers on", "levers off", "levers off", "levers on"]);
    expect(runs.map(({ status, passed }) => `${status} ${passed}`)).toEqual([
      "completed true",
      "completed true",
      "completed false",
      "completed false",
    ]);
    expect([on.passRate.value, off.passRate.value]).toEqual([0.5, 0.5]);
    expect(runs.reduce((sum, { steps }) => sum + steps, 0)).toBe(server.requests.length);
    // The second read is a pointer only with the levers on.
    expect(saved.toolOutputTokens.value).toBeGreaterThan(0.3);
    expect(saved.cost.value).toBeCloseTo(1 - on.cost.value / off.cost.value);
    expect(git(cwd, "status", "--porcelain")).toBe("");
  });

  test.each([
    ["[", /neither YAML nor JSON/],
    ["- requirement: x", /check/],
    ["- {requirement: x, check: true, repo: gone}", /Task 1.*not in a git repository/],
    ["- {requirement: x, check: true}", /gave no result for "task 1"[\s\S]*ANTHROPIC_API_KEY/],
  ])("refuses %j with exit 2", async (tasks, message) => {
    const { exitCode, stderr } = await devflow(
      ["bench", tasksFile(tasks), "--", "--model", "anthropic/x", "--no-sandbox"],
      { cwd: greetingRepo() },
    );
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});

describe("intervals", () => {
  const outcomes = (passed, of) => Array.from({ length: of }, (_, at) => at < passed);

  test("match values worked out by the formulas", () => {
    expect(rounded(meanOf([1, 2, 3, 4, 5]))).toEqual([3, 1.037, 4.963]);
    expect(rounded(rateOf(outcomes(10, 10)))).toEqual([1, 0.722, 1]);
    expect(rounded(rateChangeOf(outcomes(56, 70), outcomes(48, 80)))).toEqual([0.2, 0.052, 0.334]);
    expect(meanOf([7])).toEqual({ value: 7, low: null, high: null });
    expect(savingOf([{ on: 0, off: 0 }])).toBeNull();
  });

  test("pairing removes the difference between tasks", () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 1e6 }), { minLength: 2 }), (sizes) => {
        expect(rounded(savingOf(sizes.map((off) => ({ on: off * 0.4, off }))))).toEqual([0.6, 0.6, 0.6]);
      }),
    );
  });
});
