import { rmSync } from "node:fs";
import { ArtifactStore } from "@devflow/core/artifacts";
import { estimateTokens } from "@devflow/core/tokens";
import { callTool } from "@devflow/core/tool";
import { scratchDir } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import {
  artifactProblems,
  handoffJsonSchema,
  handoffSchema,
  handoffTool,
  planField,
  plannedFiles,
  readField,
  renderHandoff,
} from "../src/index.js";
import { HANDOFF_TOKEN_LIMIT } from "../src/schema.js";

function setUp(options = {}) {
  const artifacts = new ArtifactStore(scratchDir());
  const tool = handoffTool({ outcomes: ["done"], artifacts, fields: [planField], ...options });
  return { artifacts, send: (input) => callTool(tool, { outcome: "done", summary: "Did it.", ...input }) };
}

test("an accepted handoff is versioned, fits its JSON Schema and names artifacts without carrying them", async () => {
  const { artifacts, send } = setUp();
  const ref = await artifacts.write("design.md", "the long design");
  const { finish } = await send({
    artifacts: ["design.md"],
    codeMap: { symbols: [{ file: "a.ts", line: 3, symbol: "f" }] },
  });
  const handoff = handoffSchema.parse(finish);
  expect(handoff).toMatchObject({ version: 1, artifacts: [ref] });
  expect(z.fromJSONSchema(handoffJsonSchema()).safeParse(handoff).success).toBe(true);
  expect(renderHandoff(handoff)).toBe("Did it.\nCode map:\n- a.ts:3 f\nArtifacts: design.md");
});

test("a changed or missing artifact is caught later", async () => {
  const { artifacts, send } = setUp();
  await artifacts.write("a.md", "one");
  const handoff = handoffSchema.parse((await send({ artifacts: ["a.md"] })).finish);
  expect(await artifactProblems(handoff, artifacts)).toEqual([]);
  await artifacts.write("a.md", "two");
  expect(await artifactProblems(handoff, artifacts)).toEqual(["Artifact a.md has changed since the handoff."]);
  rmSync(artifacts.pathOf("a.md"));
  expect(await artifactProblems(handoff, artifacts)).toEqual(["Artifact a.md is missing."]);
});

test("one refusal names everything to fix", async () => {
  const result = await setUp().send({ summary: "word ".repeat(960), artifacts: ["absent.md"] });
  expect(result).toMatchObject({
    isError: true,
    text: expect.stringMatching(/no artifact absent\.md[\s\S]*Cut at least 50%/),
  });
  expect(result.finish).toBeUndefined();
});

test("the caller's judgement can refuse or replace a handoff", async () => {
  expect((await setUp({ accept: () => ["Tests fail."] }).send({})).text).toContain("Tests fail.");
  const replaced = await setUp({ accept: (handoff) => ({ ...handoff, outcome: "grown" }) }).send({});
  expect(replaced.finish).toMatchObject({ outcome: "grown" });
});

test("the plan is typed and has a budget apart from the handoff's", async () => {
  const { send } = setUp();
  const plan = {
    tasks: [{ task: "x".repeat(4000), files: ["./a.ts#f", "a.ts:1-9", "a.ts:3-7,41-45, 50", "a.ts:60-", "c#/b.cs"] }],
    criteria: ["works"],
  };
  expect(readField(handoffSchema.parse((await send({ plan })).finish), planField)).toEqual(plan);
  expect(plannedFiles(plan.tasks)).toEqual(["a.ts", "c#/b.cs"]);
  expect((await send({ plan: { tasks: [], criteria: [] } })).text).toContain("plan.tasks");
  expect((await send({ plan: { ...plan, criteria: ["y".repeat(9000)] } })).text).toContain('"plan" is about');
});

test("whatever is accepted renders within the limit", async () => {
  const { send } = setUp();
  const text = fc.string({ unit: "grapheme", minLength: 1, maxLength: 250, size: "max" });
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(text, fc.array(text, { maxLength: 8 }), async (summary, decisions) => {
      const { finish } = await send({ summary, decisions });
      seen.add(Boolean(finish));
      return !finish || estimateTokens(renderHandoff(handoffSchema.parse(finish))) <= HANDOFF_TOKEN_LIMIT;
    }),
  );
  expect(seen.size).toBe(2);
});
