import { resolveModel } from "@devflow/agent";
import { git } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { startRun } from "../src/index.js";
import { ADD, call, handoff, PROVEN, route, serve, textOf, turn, write } from "./served.js";

const LADDER = { model: undefined, ladder: ["openai-compatible/cheap", "openai-compatible/strong:high"] };
const byRung = (cheap) => (request) => (request.body.model === "cheap" ? cheap : [turn(...PROVEN, handoff("done"))]);
const modelsOf = ({ requests }) => requests.map(({ body }) => body.model);

test("a rung that fails the checks twice hands up its result and a clean tree, never its conversation", async () => {
  const wrong = [write("src/math.js", ADD.replace("+", "*")), write("src/junk.js", "// junk\n")];
  const { run, root, server } = await serve({
    solo: byRung([{ text: "Private musing", ...turn(...wrong, handoff("done")) }, turn(handoff("done"))]),
  });
  const result = await run(LADDER);
  expect([route(result), result.proof]).toEqual(["prepare:small solo:climb solo:done summary:completed", "proven"]);
  expect(modelsOf(server)).toEqual(["cheap", "cheap", "strong"]);
  expect(textOf(server.requests[2])).toContain("add works");
  expect(server.requests[2].raw).not.toContain("Private musing");
  expect(git(root, "diff", "--name-only", "main", result.branch)).toBe("src/math.js\ntest/sub.test.js");
  expect(result.summary).toMatch(/cheap: \d+ tokens in 2 requests.*\n.*strong:high: \d+ tokens in 1 request /);
});

test.each([
  ["asks to", [turn(handoff("climb", { summary: "It is in math.js" }))], "It is in math.js"],
  ["makes no progress", [turn(call("read", { targets: ["src/math.js"] }))], "A cheaper model did not finish"],
  [
    "leaves its change unverified",
    [turn(write("src/unused.js", "export const x = 1;\n"), handoff("done"))],
    "unverified",
  ],
])("a run climbs when the lower rung %s", async (_, cheap, told) => {
  const tester = [turn(handoff("passed", { evidence: ["test/sub.test.js > sub works"] }))];
  const { run, server } = await serve({ solo: byRung(cheap), tester });
  expect(route(await run(LADDER))).toMatch(/solo:climb solo:.* summary:completed/);
  expect(textOf(server.requests.find(({ body }) => body.model === "strong"))).toContain(told);
});

test("the top rung reads a lower rung's proven diff once", async () => {
  const { run, server } = await serve({ solo: [turn(...PROVEN, handoff("done"))] });
  expect((await run(LADDER)).proof).toBe("proven");
  expect(modelsOf(server)).toEqual(["cheap", "strong"]);
  expect(textOf(server.requests[1])).toContain("+export const sub");
});

const EXPLORING = {
  solo: [turn(call("explore", { question: "Where?" })), turn(handoff("answered"))],
  explorer: [{ text: "Here." }],
};

test("a model that the user names is the only one called, whatever the config's ladder", async () => {
  const { run, server } = await serve(EXPLORING);
  await run({ config: { ladder: LADDER.ladder } });
  expect(modelsOf(server)).toEqual(["m", "m", "m"]);
  await expect(run({ ladder: LADDER.ladder })).rejects.toThrow("a model or a ladder, not both");
});

test("with no model named, the Explorer is cheap and a retry gets more effort", async () => {
  const { given, server } = await serve({
    ...EXPLORING,
    solo: (request) => (textOf(request).includes("From the main") ? EXPLORING.solo : [turn(handoff("blocked"))]),
    main: [turn(handoff("retry"))],
  });
  await startRun({ ...given, env: { ...process.env, OPENAI_API_KEY: "a-key-for-a-test" } });
  expect(server.requests.map(({ body }) => [body.model, body.reasoning?.effort]).slice(1, 4)).toEqual([
    ["gpt-6.2-sol", undefined],
    ["gpt-6.2-sol", "high"],
    ["gpt-6-luna", undefined],
  ]);
});

test("edits that a lower rung leaves in the tree are reviewed, whoever finishes them", async () => {
  const { run, requestsOf } = await serve({
    solo: ({ body }) => [body.model === "cheap" ? turn(...PROVEN, handoff("climb")) : turn(handoff("done"))],
  });
  expect((await run(LADDER)).proof).toBe("proven");
  expect(requestsOf("reviewer").map(textOf)).toEqual([expect.stringContaining("+export const sub")]);
});

test("an explorer's cost goes to the model that served it, not to the rung that asked", async () => {
  const { run } = await serve({
    ...EXPLORING,
    solo: ({ body }) => (body.model === "cheap" ? [turn(handoff("climb"))] : EXPLORING.solo),
  });
  expect((await run(LADDER)).summary).toMatch(
    /cheap: .* 2 requests \(solo, explorer\)\n.*high: .* 2 requests \(solo\)/,
  );
});

test.each([
  ["a role's own model", () => ({ ...LADDER, config: { roles: { solo: { model: "openai-compatible/own" } } } })],
  ["a model object", (model) => ({ model, config: { ladder: LADDER.ladder } })],
  [
    "another executor",
    (model) => ({
      executor: { name: "host", model: () => model },
      model: undefined,
      config: { ladder: LADDER.ladder },
    }),
  ],
])("%s is not on the ladder", async (_, options) => {
  const { run, server, given } = await serve({ solo: [turn(handoff("answered"))] });
  const result = await run(options(resolveModel({ model: "openai-compatible/own", baseUrl: given.baseUrl, env: {} })));
  expect(server.requests.map(({ body }) => [body.model, body.reasoning_effort])).toEqual([["own", undefined]]);
  expect(server.requests[0].raw).not.toContain("climb");
  expect(result.summary).not.toContain("cheap");
});
