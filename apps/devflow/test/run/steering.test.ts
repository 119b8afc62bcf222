import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { git, scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { sandboxSupport } from "@devflow/workspace";
import { expect, test } from "vitest";
import {
  ADD_SUB,
  BLOCKING,
  config,
  create,
  edit,
  handoff,
  PIPELINE,
  PLAN,
  route,
  setUp,
  shell,
  TEST_SUB,
  textOf,
  turn,
} from "./support.js";

const solo = [turn(ADD_SUB, TEST_SUB, handoff("done"))];

test("gates wait; a rejection repeats the stage, and every note reaches later stages word for word", async () => {
  const { run, cli, requestsOf } = await setUp(PIPELINE);
  const waiting = await run("--size", "full", "--gates", "scope,design");
  expect(waiting).toMatchObject({
    exitCode: 3,
    status: "paused",
    question: expect.stringMatching(/Integers only\?[\s\S]*1\. sub subtracts/),
  });
  expect((await cli(["resume"])).exitCode).toBe(3);
  expect((await cli(["reject", "--note", "Floats too"])).question).toContain("Confirm the scope");
  expect((await cli(["approve", waiting.id.slice(-6), "--note", "去做吧"])).question).toMatch(
    /Confirm the design[\s\S]*Add sub/,
  );
  expect(await cli(["approve"])).toMatchObject({ exitCode: 0, status: "completed" });
  expect(textOf(requestsOf("tester")[0])).toMatch(/Floats too[\s\S]*去做吧/);
  expect((await cli(["approve"])).exitCode).toBe(2);
});

test("the quick forms of status, list and --help print what the full program does", async () => {
  const { run, spawn } = await setUp(PIPELINE);
  const { id } = await run("--size", "full");
  for (const args of [["status"], ["status", "--json", id], ["list"], ["list", "--json"], ["--help"]]) {
    const [quick, full] = [await spawn(args), await spawn([...args, "--"])];
    expect(quick.stdout).toMatch(/paused|Usage/);
    expect(quick).toMatchObject({ exitCode: 0, stdout: full.stdout, stderr: "" });
  }
  expect(await spawn(["status", "absent"])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("no run") });
});

test("a role's question waits for its answer", async () => {
  const asking = (request) =>
    textOf(request).includes("Answer: minus") ? solo : [turn(handoff("question", { openQuestions: ["Which name?"] }))];
  const { run, cli } = await setUp({ solo: asking });
  expect((await run()).question).toContain("Which name?");
  expect((await cli(["approve", "--note", "minus"])).status).toBe("completed");
});

test.skipIf(!(await sandboxSupport()).available)(
  "a command that the sandbox refuses runs once, and only when the user approves it",
  async () => {
    const file = path.join(scratchDir(), "outside");
    const command = `echo ran >> '${file}'`;
    const script = (request) =>
      textOf(request).includes("has been run") ? solo : [turn(shell(command)), turn(handoff("question", { command }))];
    const { run, cli } = await setUp({ solo: script }, { sandbox: true });
    expect(await run("--yes")).toMatchObject({ exitCode: 3, question: expect.stringContaining(command) });
    expect(existsSync(file)).toBe(false);
    expect((await cli(["approve"])).status).toBe("completed");
    expect(readFileSync(file, "utf8")).toBe("ran\n");
  },
);

test.skipIf(!(await sandboxSupport()).available)(
  "what an approved command changes is kept, even where the role itself may not write",
  async () => {
    const { run, cli, changed } = await setUp(
      {
        ...PIPELINE,
        tester: (request) =>
          textOf(request).includes("has been run")
            ? PIPELINE.tester
            : turn(handoff("question", { command: "echo >> package.json" })),
      },
      { sandbox: true },
    );
    await run("--size", "full", "--yes");
    const result = await cli(["approve"]);
    expect(route(result)).toContain("tester:passed recheck:approved");
    expect(changed(result.branch)).toEqual(["package.json", "src/sub.js"]);
  },
);

test("a spent budget pauses, and a larger one pays for nothing twice", async () => {
  const { run, cli, server } = await setUp({
    solo: [{ ...turn(ADD_SUB, TEST_SUB), usage: { output: 50_000 } }, turn(handoff("done"))],
  });
  expect(await run("--max-cost", "0.1")).toMatchObject({ exitCode: 3, usage: { requests: 1 } });
  expect(await cli(["resume", "--max-cost", "5"])).toMatchObject({ exitCode: 0, usage: { requests: 2 } });
  expect(server.requests).toHaveLength(2);
});

test("--plan skips design, as a typed plan or in the user's words", async () => {
  const { run, requestsOf } = await setUp(PIPELINE, {
    files: { "plan.json": JSON.stringify(PLAN), "plan.md": "First, add sub.\r\n" },
  });
  for (const file of ["plan.json", "plan.md"])
    expect(route(await run("--plan", file))).toMatch(/^prepare:planned developer:done.*completed$/);
  expect(textOf(requestsOf("developer")[1])).toContain("First, add sub.");
});

test("--from builds on an earlier run's branch and handoff", async () => {
  const more = [turn(edit("src/sub.js", "a - b", "a - b + 0"), handoff("done", { same_behaviour: true }))];
  const { run, cli, modelFlags, show, requestsOf } = await setUp({
    solo: (request) => (textOf(request).includes("also zero") ? more : solo),
  });
  const second = await cli(["run", "also zero", "--from", (await run()).id, ...modelFlags]);
  expect(show(second.branch, "src/sub.js")).toContain("+ 0");
  expect(textOf(requestsOf("solo")[1])).toContain("It was asked: Add subtraction");
});

test("--include-dirty takes changes along, and apply lays the run's part on top of them", async () => {
  const { run, cli, repo } = await setUp({ solo: [turn(edit("draft.js", "draft", "final"), handoff("done"))] });
  writeFiles(repo, { "draft.js": "// draft\n" });
  await run("--include-dirty");
  expect(git(repo, "status", "--porcelain")).toBe("?? draft.js");
  expect((await cli(["apply"])).exitCode).toBe(0);
  expect(readFileSync(path.join(repo, "draft.js"), "utf8")).toBe("// final\n");
});

test("apply merges, and on a conflict changes nothing", async () => {
  const { run, cli, repo } = await setUp({ solo });
  await run();
  writeFiles(repo, { "src/sub.js": "// mine\n" });
  git(repo, "add", "-A");
  git(repo, "commit", "-qm", "Mine");
  git(repo, "config", "user.name", "Test");
  git(repo, "config", "user.email", "test@example.invalid");
  writeFiles(repo, { "src/add.js": "// unsaved thought\n" });
  expect(await cli(["apply"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("conflicts in src/sub.js"),
  });
  expect(git(repo, "status", "--porcelain")).toBe(" M src/add.js");
  git(repo, "reset", "-q", "--hard", "HEAD~");
  expect((await cli(["apply"])).applied).toBe("merged");
  expect(readFileSync(path.join(repo, "src/sub.js"), "utf8")).toContain("a - b");
});

test("review runs the Reviewer alone, and a blocking finding exits with 1", async () => {
  const verdicts = [turn(handoff("approved")), turn(handoff("defects", BLOCKING))];
  const { cli, repo, modelFlags, server } = await setUp({ reviewer: () => verdicts.shift() });
  const review = () => cli(["review", "--base", "main", ...modelFlags]);
  expect((await review()).exitCode).toBe(2);
  git(repo, "switch", "-qc", "topic");
  writeFiles(repo, { "src/sub.js": "// swapped\n" });
  git(repo, "add", "-A");
  git(repo, "commit", "-qm", "Add sub");
  expect(await review()).toMatchObject({ exitCode: 0, status: "answered", branch: null });
  expect(await review()).toMatchObject({ exitCode: 1, summary: expect.stringContaining("Operands are swapped") });
  expect(textOf(server.requests[0])).toContain("+// swapped");
});

test("abort stops a run at work and keeps what it had; clean removes only ended runs", async () => {
  let reached = () => {};
  const waiting = new Promise((resolve) => {
    reached = resolve;
  });
  const { run, cli, changed, spawn } = await setUp({
    solo: ({ turn: at }) => (at === 0 ? turn(ADD_SUB) : new Promise(() => reached())),
  });
  const running = run();
  await waiting;
  expect((await cli(["status"])).status).toBe("running");
  expect((await cli(["clean", "--records"])).cleaned).toEqual([]);
  const { id, branch } = await cli(["abort"]);
  expect(await running).toMatchObject({ exitCode: 1, status: "failed" });
  expect(changed(branch)).toEqual(["src/sub.js"]);
  expect((await cli(["apply"])).exitCode).toBe(2);
  expect((await spawn(["list"])).stdout).toMatch(new RegExp(`${id} +failed`));
  expect((await cli(["clean", "--records"])).cleaned).toEqual([id]);
  expect(changed(branch)).toEqual(["src/sub.js"]);
});

test("a role has its own model and effort, and a stronger model on retry", async () => {
  const roles = { solo: { model: "anthropic/claude-sonnet-5", effort: "low", retryModel: "anthropic/claude-opus-5" } };
  const { run, server } = await setUp(
    {
      solo: ({ body }) => (body.model === "claude-opus-5" ? solo : [turn(handoff("blocked"))]),
      main: [turn(handoff("retry", { nextStep: "Try harder" }))],
    },
    { files: config({ roles }) },
  );
  expect((await run()).status).toBe("completed");
  expect(server.requests.map(({ body }) => body.model)).toEqual([
    "claude-sonnet-5",
    "claude-sonnet-5-5",
    "claude-opus-5",
  ]);
  expect(server.requests[0].raw).toContain('"effort":"low"');
  expect(textOf(server.requests[2])).toContain("Try harder");
});

test("--events prints one JSON object a line, ending with the result", async () => {
  const { spawn, modelFlags } = await setUp({ solo: [turn(create("a.js", ""), handoff("done"))] });
  const { stdout } = await spawn(["run", "--events", ...modelFlags], { input: "Add a.js" });
  const events = stdout.split("\n").map((line) => JSON.parse(line));
  expect(events.map(({ type }) => type)).toEqual(
    expect.arrayContaining(["run", "stage-start", "tool-call", "usage", "stage-end"]),
  );
  expect(events.at(-1)).toMatchObject({ type: "result", status: "completed", requirement: "Add a.js" });
});
