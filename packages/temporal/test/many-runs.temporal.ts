import { git } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import * as fleet from "./fleet.js";

const { handoff, write, MODEL } = fleet;
const TASKS = 24;
const CONCURRENCY = 4;
const FIRST_BUDGET = 10;
const PRIVATE = "words-of-the-conversation";

const testOf = (name, file) =>
  `import assert from "node:assert";\nimport test from "node:test";\nimport { ${name} } from "../${file}";\ntest("${name}", () => assert.equal(${name}(), "${name}"));\n`;

/** Two turns of Solo. Every third task writes under `auth`, which brings in the Reviewer. */
function script({ name, role, turn }) {
  const file = `src/${name.slice(1) % 3 === 0 ? "auth/" : ""}${name}.js`;
  if (role === "reviewer") return { calls: [handoff("approved")] };
  if (turn === 0) return { text: PRIVATE, calls: [write(file, `export const ${name} = () => "${name}";\n`)] };
  return { calls: [write(`test/${name}.test.js`, testOf(name, file)), handoff("done")] };
}

const resultOf = ({ status, proof, branch }, repository) => ({
  ...{ status, proof },
  commits: git(repository, "log", "--format=%T %s", branch),
});

test("24 tasks on three workers end as a local batch does, although a worker is killed and the server restarts", {
  timeout: 1_800_000,
}, async () => {
  const projects = ["one", "two"].map((name) =>
    fleet.newProject({
      "src/base.js": `export const ${name} = () => "${name}";\n`,
      "test/base.test.js": testOf(name, "src/base.js"),
    }),
  );
  const tasks = Array.from({ length: TASKS }, (_, at) => ({ requirement: `Write t${at}`, repo: projects[at % 2].url }));
  const file = fleet.taskFile([
    ...tasks,
    { requirement: "Write nothing", repo: projects[0].url, base: "no-such-branch" },
  ]);
  const common = ["batch", file, "--yes", "--model", MODEL, "-j", String(CONCURRENCY)];
  const secondsSince = (start) => Math.round((Date.now() - start) / 1000);

  const localModel = await fleet.startModel(script);
  let start = Date.now();
  const local = await fleet
    .newUser(projects[0].root)
    .run(...common, "--base-url", localModel.url, "--no-sandbox", "--trust");
  const localSeconds = secondsSince(start);
  expect(
    local.tasks.map(({ proof }) => proof),
    local.stderr,
  ).toEqual([...Array(TASKS).fill("proven"), null]);

  const temporal = await fleet.startTemporal();
  const faults = {};
  const model = await fleet.startModel(async (request) => {
    const { name, role, key } = request;
    // Mid-stage, and after the task's Solo stage has been paid for.
    if (role === "reviewer" && name === "t12" && !faults.killed) {
      faults.killed = workers.find((worker) => worker.key === key);
      faults.killed.child.kill("SIGKILL");
      await faults.killed.child;
    }
    // This reply comes while the server is down.
    if (name === "t19") faults.restarted ??= temporal.restart();
    return script(request);
  });
  const workers = await Promise.all(
    [1, 2, 3].map((n) => fleet.startWorker(n, temporal, model, "--no-sandbox", "-j", "2")),
  );
  const user = fleet.newUser(projects[0].root);
  start = Date.now();

  const paused = await user.run(...common, "--temporal", temporal.address, "--max-cost", String(FIRST_BUDGET));
  const atPause = model.asked.length;
  expect([paused.exitCode, paused.usage?.cost], paused.stderr).toEqual([3, atPause]);
  expect(atPause).toBeGreaterThanOrEqual(FIRST_BUDGET);
  expect(atPause).toBeLessThan(FIRST_BUDGET + CONCURRENCY);

  const batch = await user.run("batch", "--resume", "--max-cost", "100");
  await faults.restarted;
  const temporalSeconds = secondsSince(start);
  const idOf = ({ name, role, turn }) => `${name} ${role} ${turn}`;
  const repeated = model.asked.filter((first, at) =>
    model.asked.slice(at + 1).some((later) => idOf(later) === idOf(first)),
  );
  const requests = {
    local: localModel.asked.length,
    atPause,
    sent: model.asked.length,
    counted: batch.usage?.requests,
  };
  console.log("Scripted:", JSON.stringify({ localSeconds, temporalSeconds, requests, repeated: repeated.map(idOf) }));

  expect(
    batch.tasks?.map(({ status }) => status),
    batch.stderr,
  ).toEqual([...Array(TASKS).fill("completed"), "failed"]);
  expect(Object.keys(faults)).toEqual(["killed", "restarted"]);
  expect(batch.tasks.slice(0, TASKS).map((task, at) => resultOf(task, projects[at % 2].remote))).toEqual(
    local.tasks.slice(0, TASKS).map((task) => resultOf(task, task.folder)),
  );

  // Only the two stages that the killed worker can have been in the middle of were asked for again.
  expect(new Set(model.asked.map(idOf))).toEqual(new Set(localModel.asked.map(idOf)));
  expect(repeated.filter(({ key }) => key !== faults.killed.key)).toEqual([]);
  expect(repeated.filter(({ name }) => name === "t12").map(idOf)).toEqual(["t12 reviewer 0"]);
  expect(new Set(repeated.map(({ name, role }) => name + role)).size).toBeLessThanOrEqual(2);
  expect(requests.sent - requests.counted).toBeLessThanOrEqual(2);
  expect(new Set(model.asked.map(({ key }) => key)).size).toBe(3);

  const { text } = await temporal.history();
  expect(text).toContain("Write t12");
  expect(text).not.toMatch(new RegExp(`dummy-key|${PRIVATE}`));
  for (const { remote } of projects) {
    expect(git(remote, "for-each-ref", "refs/devflow")).toBe("");
    expect(git(remote, "cat-file", "--batch-all-objects", "--batch")).not.toContain(PRIVATE);
  }
});
