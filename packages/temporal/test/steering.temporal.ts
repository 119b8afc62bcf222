import { readdirSync } from "node:fs";
import { git } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import * as fleet from "./fleet.js";

const { handoff, write, until, MODEL } = fleet;
const statuses = ({ tasks }) => tasks.map(({ status }) => status);
const conversationsIn = ({ home }) =>
  readdirSync(home, { recursive: true }).filter((file) => file.includes("conversations"));

test("approve and reject are signals, a waiting task leaves its place to others, and nothing stays behind", async () => {
  const { root, remote } = fleet.newProject();
  const temporal = await fleet.startTemporal();
  const model = await fleet.startModel(({ name, role, turn, text }) => {
    if (role === "reviewer") return { calls: [handoff("approved")] };
    if (name === "asks" && turn === 0) return { calls: [handoff("question", { summary: "Which colour?" })] };
    return { calls: [write(`${name}.md`, text.includes("Green") ? "green" : "plain"), handoff("done")] };
  });
  const worker = await fleet.startWorker(1, temporal, model, "--no-sandbox", "--model", MODEL);
  const user = fleet.newUser(root, { MY_TOKEN: "a-pasted-secret" });
  const file = fleet.taskFile([
    { requirement: "Write asks with a-pasted-secret", setup: "echo made > made.md", check: "grep green asks.md" },
    { requirement: "Write refused" },
  ]);
  const on = ["batch", file, "--temporal", temporal.address, "--gates", "review", "-j", "1"];
  expect((await user.run(...on, "--base-url", model.url)).error.message).toContain("devflow worker");

  const waiting = await user.run(...on);
  const [asks, refused] = waiting.tasks;
  expect([waiting.exitCode, asks.question, refused.question], waiting.stderr).toEqual([
    3,
    expect.stringContaining("Which colour?"),
    expect.stringContaining("Confirm the review"),
  ]);
  expect(git(remote, "for-each-ref", "refs/devflow").split("\n")).toHaveLength(2);
  expect(conversationsIn(worker)).toEqual([]);

  expect((await user.run("reject", refused.run.slice(-6))).exitCode).toBe(0);
  expect((await user.run("approve", asks.run, "--note", "Green, a-pasted-secret")).exitCode).toBe(0);
  // Workers go on with no client attached.
  await until(async () => (await user.run("batch", "--status")).tasks[0].question?.includes("Confirm the review"));
  expect((await user.run("approve", refused.run)).error.code).toBe("no-question");

  const batch = await user.run("batch", "--resume", "--yes");
  expect(batch.tasks, batch.stderr).toMatchObject([
    { status: "completed", check: "passed", pushed: true, summary: expect.stringContaining("asks.md") },
    { status: "failed", reason: "Rejected at the review gate.", ended: true, pushed: true },
  ]);
  expect(git(root, "diff", "--name-only", "main", batch.tasks[0].branch)).toBe("asks.md\nmade.md");
  expect(git(remote, "for-each-ref", "refs/devflow")).toBe("");
  await until(async () => (await temporal.history()).open.length === 0);
  expect((await temporal.history()).text).not.toContain("a-pasted-secret");
});

test("a stopped worker or batch keeps its conversation, an echoed key is left out, and an abort keeps the work", async () => {
  const { root, remote } = fleet.newProject();
  const temporal = await fleet.startTemporal();
  const model = await fleet.startModel(async ({ name, turn, key }) => {
    if (name === "refused") return { status: 401, text: `Incorrect key: ${key}` };
    if (turn > 0) await new Promise(() => {});
    return { calls: [write("half.md", "half")] };
  });
  const turns = () => model.asked.filter(({ name }) => name === "slow").map(({ turn }) => turn);
  const first = await fleet.startWorker(1, temporal, model, "--no-sandbox");
  const user = fleet.newUser(root);
  const file = fleet.taskFile(["refused", "slow", "later"].map((name) => ({ requirement: `Write ${name}` })));
  const client = user.start("batch", file, "--temporal", temporal.address, "--model", MODEL, "-j", "1");

  await until(() => turns().length === 2);
  first.child.kill("SIGTERM");
  expect((await first.child).exitCode, first.log()).toBe(0);
  await fleet.startWorker(2, temporal, model, "--no-sandbox");
  await until(() => turns().length === 3);
  client.kill("SIGINT");
  const stopped = await user.result(client);
  expect([stopped.exitCode, ...statuses(stopped)], stopped.stderr).toEqual([3, "paused", "paused", "waiting"]);
  expect(stopped.tasks[0].reason).toContain("Incorrect key");
  expect(turns()).toEqual([0, 1, 1]);

  const aborted = await user.run("batch", "--abort");
  expect(statuses(aborted), aborted.stderr).toEqual(["failed", "failed", "failed"]);
  expect(git(remote, "show", `${aborted.tasks[1].branch}:half.md`)).toBe("half");
  expect(git(remote, "for-each-ref", "refs/devflow")).toBe("");
  expect((await temporal.history()).text).not.toContain("dummy-key");
});
