// Which stages start, and what each is given.
import { chmodSync, readFileSync } from "node:fs";
import path from "node:path";
import { git, scratchDir } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { isSensitivePath, linesOfLogic } from "../src/stages/risks.js";
import { priceGuidance, readingAdvice } from "../src/tools/shared-prompts.js";
import { ADD, call, handoff, PROVEN, route, serve, testOf, textOf, turn, write } from "./served.js";

test("proven work ends after one small request, however many bullets and files it has", async () => {
  const docs = ["a", "b", "c", "d", "e"].map((name) => write(`docs/${name}.md`, "Use sub.\n"));
  const changelog = { "CHANGELOG.md": "- An old entry\n".repeat(600) };
  const { run, server } = await serve({ solo: [turn(...PROVEN, ...docs, handoff("done"))] }, changelog);
  const result = await run({ requirement: "Add sub to CHANGELOG.md too:\n- one\n- two\n- three\n- four\n- five" });
  expect([route(result), result.proof]).toEqual(["prepare:small solo:done summary:completed", "proven"]);
  expect(server.requests).toHaveLength(1);
  const [first] = server.requests;
  expect(countTokens(first.system + JSON.stringify(first.body.tools) + textOf(first))).toBeLessThan(1600);
  expect(textOf(first)).not.toContain("An old entry");
});

test.each([
  ["the caller", { review: true }, "done"],
  ["a gate", { gates: ["review"] }, "done"],
  ["the model", {}, "review"],
])("a review that %s asks for takes place, and no Tester follows it", async (_, options, outcome) => {
  const { run } = await serve({ solo: [turn(...PROVEN, handoff(outcome))] });
  expect(route(await run(options))).toContain("solo:grown reviewer:approved tester:skipped knowledge:skipped summary");
});

test("the Reviewer reads only the files that bear on the risk", async () => {
  const { run, requestsOf } = await serve({
    solo: [turn(...PROVEN, write(".github/workflows/release.yml", "on: push\n"), handoff("done"))],
  });
  await run();
  const seen = textOf(requestsOf("reviewer")[0]);
  expect(seen).toMatch(/sensitive files: \.github[\s\S]*\+on: push[\s\S]*src\/math\.js \(\+1 -0\)/);
  expect(seen).not.toContain("a - b");
});

test("an old test that was rewritten to pass goes to the Reviewer", async () => {
  const edits = [write("src/math.js", ADD.replace("+", "*")), write("test/add.test.js", testOf("add", "1, 2", 2))];
  const { run, requestsOf } = await serve({ solo: [turn(...edits, handoff("done"))] });
  expect((await run()).proof).toBe("proven");
  expect(textOf(requestsOf("reviewer")[0])).toMatch(/Old tests no longer hold[\s\S]*add\(1, 2\), 3/);
});

test("finished work does not go to an Architect", async () => {
  const { run } = await serve({ solo: [turn(...PROVEN, handoff("escalate")), turn(handoff("done"))] });
  expect(route(await run())).toBe("prepare:small solo:done summary:completed");
});

test("a refused handoff's summary need not be written again", async () => {
  const { run } = await serve({
    solo: [
      turn(write("../outside", ""), handoff("done", { summary: "Adds sub." })),
      turn(...PROVEN, handoff("done", { summary: "same" })),
    ],
  });
  expect((await run()).summary).toContain("Adds sub.");
});

test("a symbol's last line, as a search gives it, is an address", async () => {
  const body = "export function add(a, b) {\n  const sum = a + b;\n  return sum;\n}\n";
  const insert = { file_path: "src/math.js", at: "4", op: "after", new_str: "export const sub = (a, b) => a - b;" };
  const { run } = await serve(
    {
      solo: [
        turn(call("search", { queries: [{ q: "function add" }] })),
        turn(call("replace_batch", { replacements: [insert] }), PROVEN[1], handoff("done")),
      ],
    },
    { "src/math.js": body },
  );
  expect(await run()).toMatchObject({ proof: "proven", usage: { requests: 2 } });
});

test("what the project's formatter can mend costs no request", async () => {
  const complain = "grep -ls ugly examples/tool.go || exit 0; echo run gofmt; exit 1";
  const { run, root } = await serve({
    solo: [turn(...PROVEN, write("examples/tool.go", "// ugly\n"), handoff("done"))],
  });
  const bin = scratchDir({ gofmt: '#!/bin/sh\nsed -i.bak s/ugly/neat/ "$2"; rm "$2.bak"\n' });
  chmodSync(path.join(bin, "gofmt"), 0o755);
  const env = { ...process.env, PATH: `${bin}${path.delimiter}${process.env.PATH}` };
  const { branch, stages } = await run({ env, config: { checks: [complain, "node --test"] } });
  expect([git(root, "show", `${branch}:examples/tool.go`), stages[1].requests]).toEqual(["// neat", 1]);
});

test("a batch that is sent again does not hold back the handoff behind it", async () => {
  const swap = { file_path: "src/math.js", old_str: "a + b", new_str: "b + a" };
  const { run } = await serve({ solo: [turn(call("replace_batch", { replacements: [swap] }), handoff("done"))] });
  expect(await run()).toMatchObject({ status: "completed", proof: "checked", usage: { requests: 2 } });
});

test("after a question the conversation goes on, and each go is billed its own requests", async () => {
  const { run, requestsOf } = await serve({
    solo: [
      turn(call("read", { targets: ["src/math.js"] })),
      turn(handoff("question")),
      turn(...PROVEN, handoff("done")),
    ],
  });
  const result = await run({ yes: false, ask: () => ({ approved: true, note: "Integers" }) });
  expect(textOf(requestsOf("solo")[2])).toMatch(/a \+ b[\s\S]*Answer: Integers/);
  expect(result.stages.map(({ requests }) => requests)).toEqual([0, 2, 1, 0]);
});

test("a follow-up is shown the earlier change", async () => {
  const { run, requestsOf } = await serve({
    solo: (request) => [
      textOf(request).includes("Why?") ? turn(handoff("answered")) : turn(...PROVEN, handoff("done")),
    ],
  });
  await run({ from: (await run()).id, requirement: "Why?" });
  expect(textOf(requestsOf("solo")[1])).toContain("+export const sub");
});

const PLAN = { tasks: [{ task: "Add sub", files: ["src/math.js"] }], criteria: ["sub subtracts"] };
const EVIDENCE = { evidence: ["test/sub.test.js > sub works"] };
const team = (...developer) => ({
  architect: [turn(handoff("done", { plan: PLAN, decisions: ["Keep it pure"] }))],
  developer,
  tester: [turn(handoff("passed", EVIDENCE))],
});

test.each([
  ["skipped", EVIDENCE],
  ["passed", { evidence: ["test/sub.test.js > never written"] }],
  ["passed", {}],
])("the Tester is %s after the Developer cites %j", async (outcome, fields) => {
  const { run } = await serve(team(turn(...PROVEN, handoff("done", fields))));
  expect(route(await run({ size: "full" }))).toContain(`reviewer:approved tester:${outcome}`);
});

test("a file outside the plan needs a reason, and the design and plan are kept as artifacts", async () => {
  const { run, root, requestsOf } = await serve(
    team(
      turn(...PROVEN, write("NOTES.md", "New\n"), handoff("done", EVIDENCE)),
      turn(handoff("done", { ...EVIDENCE, decisions: ["NOTES.md lists the functions"] })),
    ),
  );
  const { id, status } = await run({ size: "full" });
  expect(status).toBe("completed");
  expect(textOf(requestsOf("developer")[1])).toContain("The plan does not cover NOTES.md");
  const artifact = (name) => readFileSync(path.join(root, ".devflow/runs", id, "artifacts", name), "utf8");
  expect(artifact("tech-design.md")).toContain("Keep it pure");
  expect(artifact("execution-plan.md")).toContain("Add sub (src/math.js)");
});

test("report templates arrive when the model runs the checks itself", async () => {
  const { run, requestsOf } = await serve(
    team(turn(...PROVEN, call("shell", { command: "node --test" })), turn(handoff("done", EVIDENCE))),
  );
  await run({ size: "full" });
  expect(requestsOf("developer").map(({ raw }) => raw.includes("change-report.md"))).toEqual([false, true]);
});

test("sensitive paths are known by whole words, and by the config", () => {
  const paths = ["src/auth/x.js", "src/OauthClient.ts", "db/migrations/1.sql", "infra/main.tf", "core/a.c"];
  const others = ["src/author.js", "test/auth.test.js", "docs/security.md", "src/oracle.js"];
  expect([...paths, ...others].filter((file) => isSensitivePath(file, { sensitivePaths: ["core"] }))).toEqual(paths);
});

test("lines that only move are not new logic", () => {
  const file = (to, type, lines) => ({
    to,
    chunks: [{ changes: lines.map((line) => ({ type, content: ` ${line}` })) }],
  });
  fc.assert(
    fc.property(fc.array(fc.string()), fc.nat(20), (moved, count) => {
      const fresh = Array.from({ length: count }, (_, at) => `const brandNewName${at} = 1;`);
      const files = [
        file("a.js", "del", moved),
        file("b.js", "add", [...moved, ...fresh]),
        file("b.test.js", "add", fresh),
      ];
      expect(linesOfLogic(files, {})).toBe(count);
    }),
  );
});

test("roles are told their own model's prices", () => {
  const price = { input: 1, cacheWrite5m: 1, cacheWrite1h: 1, cacheRead: 0.5, output: 8 };
  expect(priceGuidance({ price })).toMatch(/8 times.* 50% .*use few/);
  expect([readingAdvice({ price }), readingAdvice({})]).toEqual(["", expect.stringContaining("a second read")]);
  expect(priceGuidance({})).toMatch(/4 times.* 8% .*First only search/);
});
