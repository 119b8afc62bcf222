import { existsSync } from "node:fs";
import path from "node:path";
import { ROLES } from "@devflow/harness/names";
import { devflow } from "@devflow/testkit/cli";
import { git, scratchDir } from "@devflow/testkit/scratch";
import { sandboxSupport } from "@devflow/workspace";
import { countTokens } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { EXAMPLE_FILES, REQUIREMENT } from "../../src/demo/example.js";
import {
  ADD_SUB,
  BLOCKING,
  call,
  create,
  demoScript,
  handoff,
  PIPELINE,
  roleOf,
  route,
  setUp,
  textOf,
  turn,
} from "./support.js";

const WHOLE =
  "architect:done developer:done reviewer:defects developer:done reviewer:approved tester:passed recheck:approved knowledge:done summary:completed";

test("the demo runs the whole pipeline with no key, and says that its replies are replayed", async () => {
  const { exitCode, stdout, stderr } = await devflow(["demo", "--json"], {
    cwd: scratchDir(),
    env: { TMPDIR: scratchDir() },
  });
  const result = JSON.parse(stdout);
  expect([exitCode, result.status, route(result)]).toEqual([0, "completed", `prepare:full scope:done ${WHOLE}`]);
  expect(result.usage.requests).toBe(12);
  expect(result.summary).toMatch(/An unknown coupon gets a 400\n {2}Evidence: "an unknown coupon is refused"/);
  expect(stderr).toContain("replies are replayed");
});

test.each(["anthropic/claude-sonnet-5-5", "openai/gpt-5.5", "openai-compatible/local"])(
  "%s takes a requirement to a branch over HTTP",
  async (model) => {
    const { cli, modelFlags, repo, server, changed, show, requestsOf } = await setUp(demoScript, {
      base: EXAMPLE_FILES,
      model,
    });
    const result = await cli(["run", REQUIREMENT, ...modelFlags, "--size", "full", "--yes"]);
    expect(route(result)).toBe(`prepare:full scope:skipped ${WHOLE}`);
    expect(result).toMatchObject({
      exitCode: 0,
      branch: `devflow/${result.id}`,
      usage: { requests: server.requests.length },
    });
    expect(changed(result.branch)).toEqual([
      ".devflow/knowledge/rounding.md",
      "src/coupons.js",
      "src/orders.js",
      "src/pricing.js",
      "src/server.js",
      "test/coupons.test.js",
      "test/discount.test.js",
    ]);
    expect(show(result.branch, "src/pricing.js")).toContain("Math.round");
    expect(git(repo, "status", "--porcelain", "--branch")).toBe("## main");
    expect(existsSync(path.join(repo, "src/coupons.js"))).toBe(false);

    for (const request of server.requests) expect(textOf(request)).toContain(REQUIREMENT);
    expect(requestsOf("developer")[0].system).toContain("Amounts are whole cents.");
    // The Developer starts with the planned regions, and gets its templates only once the checks pass.
    const [before, after] = requestsOf("developer").map(({ raw }) => raw);
    expect(before).toContain("sum + cents * quantity");
    expect([before, after].map((raw) => raw.includes("change-report.md"))).toEqual([false, true]);
    // Reports travel by name. Later reviews read only what is new.
    const [first, second, third] = requestsOf("reviewer").map(textOf);
    expect([first.includes("api.md"), first.includes("Responses: 201")]).toEqual([true, false]);
    expect([first, second, third].map((text) => text.includes("+const PERCENT_OFF"))).toEqual([true, false, false]);
    expect([second.includes("Math.round"), third.includes("+++ b/test/coupons.test.js")]).toEqual([true, true]);
  },
);

test("each role has only its own tools, and its prompt and schemas stay under 2,000 tokens", async () => {
  const { run, cli, server } = await setUp(
    {
      ...PIPELINE,
      solo: [turn(call("explore", { question: "Where is add?" })), turn(handoff("escalate"))],
      explorer: [{ text: "src/add.js:1" }],
      architect: (request) =>
        textOf(request).includes("From the main") ? PIPELINE.architect : [turn(handoff("blocked"))],
      main: [turn(handoff("retry"))],
      developer: [turn(ADD_SUB, handoff("done", { lesson: "Mind the sign" }))],
    },
    // With the sandbox and a skill, roles have every tool and field that they can have.
    {
      files: { ".agents/skills/x/SKILL.md": "---\nname: x\ndescription: X\n---\nX" },
      sandbox: (await sandboxSupport()).available,
    },
  );
  await run();
  expect((await cli(["approve"])).status).toBe("completed");
  const byRole = Object.fromEntries(server.requests.map((request) => [roleOf(request), request]));
  expect(Object.keys(byRole).sort()).toEqual([...ROLES].sort());
  const sizes = Object.entries(byRole).map(([role, { system, body }]) => [
    role,
    countTokens(system + JSON.stringify(body.tools)),
  ]);
  expect(sizes.filter(([, tokens]) => tokens >= 2000)).toEqual([]);
  expect(byRole.explorer.tools).toEqual(["read", "search"]);
  expect(byRole.reviewer.tools).toEqual(["read", "search", "recall", "skill", "handoff"]);
  expect(textOf(byRole.developer)).toMatch(/explored-\w+\.txt: Where is add\?/);
});

test("Solo escalates and its work is kept", async () => {
  const { run, changed, requestsOf } = await setUp({
    ...PIPELINE,
    solo: [turn(create("src/begun.js", "// begun\n"), handoff("escalate"))],
  });
  const result = await run("--yes");
  expect(route(result)).toMatch(
    /^prepare:small solo:escalate scope:skipped architect:done .* recheck:skipped knowledge:skipped summary:completed$/,
  );
  expect(changed(result.branch)).toEqual(["src/begun.js", "src/sub.js"]);
  expect(textOf(requestsOf("reviewer")[0])).toContain("Changed outside the plan:\n- src/begun.js");
});

test("Solo's work goes to the Reviewer and the Tester when no check reaches it", async () => {
  const files = ["a", "b", "c", "d"].map((name) => create(`src/${name}.js`, "// new\n"));
  const { run } = await setUp({ ...PIPELINE, solo: [turn(...files, handoff("done"))] });
  expect(route(await run())).toMatch(/solo:grown reviewer:approved tester:passed/);
});

test("a blocking finding that stays open fails the run, and the work is still delivered", async () => {
  const { run, requestsOf, changed } = await setUp({ ...PIPELINE, reviewer: [turn(handoff("defects", BLOCKING))] });
  const result = await run("--size", "full", "--yes");
  expect(result).toMatchObject({
    exitCode: 1,
    status: "failed",
    summary: expect.stringContaining("Operands are swapped"),
  });
  expect(requestsOf("developer")).toHaveLength(4);
  expect(changed(result.branch)).toEqual(["src/sub.js"]);
});

test("a group of tasks that needs no change does not end the plan", async () => {
  const tasks = Array.from({ length: 6 }, (_, index) => ({ task: `Task ${index}`, files: [] }));
  const { run } = await setUp({
    ...PIPELINE,
    architect: [turn(handoff("done", { plan: { tasks, criteria: ["all there"] } }))],
    developer: (request) => (textOf(request).includes("Not yours") ? turn(handoff("answered")) : PIPELINE.developer),
  });
  expect(route(await run("--size", "full", "--yes"))).toMatch(/developer:more developer:done.*completed/);
});

test("a long plan is carried out in groups, each in a fresh conversation", async () => {
  const tasks = Array.from({ length: 7 }, (_, index) => ({ task: `Task ${index}`, files: [`src/${index}.js`] }));
  const { run, changed, requestsOf } = await setUp({
    ...PIPELINE,
    architect: [turn(handoff("done", { plan: { tasks, criteria: ["all there"] } }))],
    developer(request) {
      const mine = /Your tasks:\n((?:- .*\n)+)/.exec(textOf(request))[1].match(/src\/\d\.js/g);
      return turn(...mine.map((file) => create(file, "// done\n")), handoff("done"));
    },
  });
  const result = await run("--size", "full", "--yes");
  expect(route(result)).toContain("developer:more developer:done reviewer:approved");
  expect(changed(result.branch)).toHaveLength(7);
  expect(textOf(requestsOf("reviewer")[0]).match(/From the developer/g)).toHaveLength(2);
});
