import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { git, writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import {
  ADD_SUB,
  BLOCKING,
  BREAK_ADD,
  commit,
  edit,
  handoff,
  PIPELINE,
  route,
  setUp,
  textOf,
  turn,
} from "./support.js";

/** Solo answers a follow-up with `later`, and the run before it with `first`. */
async function setUpTwo(first, later, others = {}) {
  const world = await setUp({ ...others, solo: (request) => (textOf(request).includes("Also") ? later : first) });
  return {
    ...world,
    followUp: (id) => world.cli(["run", "Also this", "--from", id, ...world.modelFlags]),
    read: (file) => readFileSync(path.join(world.repo, file), "utf8"),
  };
}

const done = (...calls) => [turn(...calls, handoff("done"))];
const ADD_ZERO = edit("src/sub.js", "a - b", "a - b + 0");

test.each([true, false])("a follow-up on uncommitted changes applies (the first run applied: %s)", async (applied) => {
  const { run, cli, repo, followUp, read } = await setUpTwo(
    done(edit("draft.js", "draft", "second")),
    done(edit("draft.js", "second", "third")),
  );
  writeFiles(repo, { "draft.js": "// draft\n" });
  const { id } = await run("--include-dirty");
  if (applied) await cli(["apply"]);
  await followUp(id);
  for (const _ of ["once", "again"]) expect(await cli(["apply"])).toMatchObject({ applied: "patched" });
  expect(read("draft.js")).toBe("// third\n");
  expect(git(repo, "log", "--format=%s")).toBe("Start");
});

test("apply on another branch brings the run's change, and none of the commits that it began from", async () => {
  const { run, cli, repo } = await setUp({ solo: done(ADD_SUB) });
  git(repo, "switch", "-qc", "experiment");
  commit(repo, { "experiment.md": "not ready\n" });
  await run();
  git(repo, "switch", "-q", "main");
  expect((await cli(["apply"])).applied).toBe("patched");
  expect(git(repo, "status", "--porcelain")).toBe("?? src/sub.js");
  expect(existsSync(path.join(repo, "experiment.md"))).toBe(false);
});

test("a follow-up starts from the checkout once the branch is merged and deleted", async () => {
  const { run, cli, repo, followUp, changed } = await setUpTwo(done(ADD_SUB), done(ADD_ZERO));
  const { id, branch } = await run();
  await cli(["apply"]);
  git(repo, "branch", "-qd", branch);
  expect((await cli(["apply"])).stderr).toContain("change.patch");
  commit(repo, { "later.md": "later\n" });
  expect(changed((await followUp(id)).branch)).toEqual(["src/sub.js"]);
});

test("a follow-up on an answer gets that answer, and the uncommitted changes that it was about", async () => {
  const { run, repo, followUp, server, show } = await setUpTwo(
    [turn(handoff("answered", { answer: "Call it final." }))],
    done(edit("draft.js", "draft", "final")),
  );
  writeFiles(repo, { "draft.js": "// draft\n" });
  const { branch } = await followUp((await run("--include-dirty")).id);
  expect(textOf(server.requests[1])).toContain("Call it final.");
  expect(show(branch, "draft.js")).toBe("// final");
});

test("what a failed run broke is no old failure to its follow-up", async () => {
  const { run, followUp, changed, requestsOf } = await setUpTwo(
    [turn(BREAK_ADD, handoff("blocked"))],
    [...done(ADD_SUB), ...done(edit("src/add.js", "a * b", "a + b")), turn(handoff("done"))],
    PIPELINE,
  );
  const { status, branch } = await followUp((await run()).id);
  expect(textOf(requestsOf("solo").at(-1))).toMatch(/refused[\s\S]*new failures.*\nFAIL .* > adds/);
  expect([status, ...changed(branch)]).toEqual(["completed", "src/sub.js"]);
});

test("work that a review sent back is reviewed again in its follow-up, unless that only asks about it", async () => {
  const later = [turn(handoff("answered"))];
  let verdict = handoff("defects", BLOCKING);
  const { run, cli, followUp, requestsOf } = await setUpTwo([], later, {
    ...PIPELINE,
    developer: (request) => (textOf(request).includes("swapped") ? turn(handoff("question")) : PIPELINE.developer),
    reviewer: () => turn(verdict),
  });
  await run("--size", "full", "--gates", "none");
  const asked = await followUp((await cli(["abort"])).id);
  expect(asked).toMatchObject({ status: "answered", branch: null });
  expect(textOf(requestsOf("solo")[0])).toContain("Operands are swapped");
  [later[0], verdict] = [...done(ADD_ZERO), handoff("approved")];
  expect(route(await followUp(asked.id))).toMatch(/solo:grown reviewer:approved.*completed/);
});

test("a run whose branch could not be made is not cleaned away", async () => {
  const { run, cli, repo, changed } = await setUp({ solo: [turn(ADD_SUB, handoff("question"))] });
  await run();
  git(repo, "branch", "devflow");
  expect((await cli(["abort"])).exitCode).toBe(1);
  expect((await cli(["clean"])).cleaned).toEqual([]);
  git(repo, "branch", "-qD", "devflow");
  expect(changed((await cli(["abort"])).branch)).toEqual(["src/sub.js"]);
});

test("a run whose clone is gone says so, and can still be ended, shown and followed up", async () => {
  const { run, cli, followUp } = await setUpTwo([turn(handoff("question"))], done(ADD_SUB));
  const { id } = await run();
  rmSync(path.join(process.env.HOME, "devflow-clones", id), { recursive: true });
  expect((await cli(["approve"])).stderr).toContain("devflow abort");
  for (const command of ["abort", "status", "report", "clean"]) expect((await cli([command])).exitCode).toBe(0);
  expect((await followUp(id)).status).toBe("completed");
});
