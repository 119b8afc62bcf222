import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { startModelServer } from "@devflow/testkit/model-server";
import { git, scratchDir, scratchRepo } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { isUrl, parseTasks, readTasks, repoName } from "../src/batch/tasks.js";
import { resumeBatch, resumeRun, startBatch, viewBatch } from "../src/index.js";
import { handoff, textOf, turn, write } from "./served.js";

/** "Write NAME" takes one reply, which costs a dollar. */
async function setUp(onRequest = (_name) => {}) {
  const asked = [];
  const server = await startModelServer(async (request) => {
    const [, name] = /Write (\w+)/.exec(textOf(request));
    asked.push(name);
    await onRequest(name);
    return { ...turn(write(`${name}.md`, `${name}\n`), handoff("done")), usage: { output: 1000 } };
  });
  onTestFinished(() => server.close());
  const cwd = scratchRepo({ "a.md": "a\n" });
  const config = { checks: ["true"], prices: { "openai-compatible/m": { input: 0, output: 1000 } } };
  const model = { model: "openai-compatible/m", baseUrl: `${server.url}/v1`, sandbox: false, yes: true };
  return { asked, cwd, config, given: { cwd, config, ...model } };
}

const tasksOf = (...names) => names.map((name) => ({ requirement: `Write ${name}` }));
const statuses = ({ tasks }) => tasks.map(({ status }) => status);

test("tasks in several repositories end with their branches, and a failure stops no other", async () => {
  const { given, cwd, asked } = await setUp();
  const remote = scratchDir();
  git(remote, "clone", "-q", "--bare", cwd, ".");
  git(cwd, "remote", "add", "origin", remote);
  git(cwd, "commit", "-q", "--allow-empty", "-m", "Later");
  const tasks = [
    {
      requirement: "Write one",
      repos: ["missing", `file://${remote}`],
      setup: "echo b > b.md",
      check: "test -f one.md",
    },
    { requirement: "Write two", base: "HEAD~1", check: "test -f three.md" },
  ];

  const batch = await startBatch({ ...given, tasks, push: true });
  const [missing, pushed, refused] = batch.tasks;
  expect(missing).toMatchObject({ status: "failed", ended: false, reason: expect.stringContaining("no folder") });
  expect(pushed).toMatchObject({ status: "completed", check: "passed", pushed: true, usage: { cost: 1 } });
  expect(git(remote, "diff", "--name-only", "main", pushed.branch)).toBe("b.md\none.md");
  expect(refused).toMatchObject({ status: "failed", check: "failed", pushed: false, folder: cwd });
  expect(git(cwd, "rev-parse", `${refused.branch}~1`)).toBe(git(cwd, "rev-parse", "HEAD~1"));
  expect(git(remote, "branch", "--list", refused.branch)).toBe("");
  expect(batch).toMatchObject({ status: "failed", usage: { requests: 2, cost: 2 } });

  // The list is mended: only the new task runs.
  tasks[0].repos[0] = ".";
  const again = await startBatch({ ...given, tasks });
  expect([again.id, ...statuses(again)]).toEqual([batch.id, "completed", "completed", "failed"]);
  expect(asked.sort()).toEqual(["one", "one", "two"]);
});

test("one budget holds for every run, also for one that is resumed alone, and a new limit goes on", async () => {
  const { given, cwd, config, asked } = await setUp();
  const batch = await startBatch({ ...given, tasks: tasksOf("one", "two", "three"), concurrency: 1, maxCost: 1 });
  expect([batch.status, ...statuses(batch)]).toEqual(["paused", "completed", "paused", "waiting"]);
  expect((await resumeRun({ root: cwd, config, id: batch.tasks[1].run })).reason).toContain("limit of $1");
  expect(asked).toEqual(["one"]);

  const resumed = await resumeBatch({ cwd, config, maxCost: 3 });
  expect(resumed).toMatchObject({ status: "completed", usage: { cost: 3 }, budget: { maxCost: 3 } });
  expect(asked).toEqual(["one", "two", "three"]);
});

test("a stop starts no more tasks, and keeps those that were at work", async () => {
  const stop = new AbortController();
  const { given, cwd, asked } = await setUp(async () => {
    if (asked.length === 2) stop.abort();
    await expect.poll(() => stop.signal.aborted, { timeout: 60_000 }).toBe(true);
  });
  const tasks = tasksOf("one", "two", "three");
  const batch = await startBatch({ ...given, tasks, concurrency: 2, signal: stop.signal });
  expect(statuses(batch)).toEqual(["paused", "paused", "waiting"]);
  expect(await viewBatch({ cwd })).toEqual(batch);

  const log = path.join(process.env.HOME, ".local/state/devflow/batches", batch.id, "batch.jsonl");
  writeFileSync(log, readFileSync(log, "utf8").replace('"version":1', '"version":2'));
  await expect(resumeBatch({ cwd, id: batch.id })).rejects.toThrow("newer DevFlow");
});

test.each([
  [{ tasks: [] }, "must be a list"],
  [{ tasks: [{ requirement: "x", repo: "a", repos: ["b"] }] }, "not both"],
  [{ tasks: [{ requirement: "x", repo: "https://me:secret@example.invalid/a.git" }] }, "credential helper"],
  [{ tasks: [{ requirement: "x", base: "--upload-pack=x" }] }, "Expected a commit"],
  [{ tasks: tasksOf("one"), concurrency: 0 }, "concurrency"],
  [{ tasks: tasksOf("one"), maxcost: 1 }, "maxcost"],
])("%j is refused before anything starts", async (options, text) => {
  const cwd = scratchRepo();
  await expect(startBatch({ cwd, ...options })).rejects.toThrow(text);
  expect(existsSync(path.join(cwd, ".devflow"))).toBe(false);
});

test("a task file reads as people save it", async () => {
  const dir = scratchDir({ "t.yaml": "\uFEFF- requirement: 404\r\n\r\n  repos: [shop, git@host:team/api.git]\r\n" });
  expect(await readTasks(path.join(dir, "t.yaml"), dir)).toEqual([
    { requirement: "404", repo: path.join(dir, "shop") },
    { requirement: "404", repo: "git@host:team/api.git" },
  ]);
  expect(["C:\\work\\shop", "ext::sh -c x", "-oProxy:x", "../a:b"].filter(isUrl)).toEqual([]);
});

test("a list of repositories gives one task for each, which keeps its name", () => {
  const names = fc.uniqueArray(fc.stringMatching(/^[a-z][\w-]{0,8}$/), { minLength: 1 });
  const shapes = fc.constantFrom("https://h/o/%.git", "git@h:%.git", "ssh://h/%/", "../%", "%/.git");
  fc.assert(
    fc.property(names, shapes, (all, shape) => {
      const repos = all.map((name) => shape.replace("%", name));
      const tasks = parseTasks([{ requirement: "x", repos }], { source: "tasks", dir: "/a/b", cwd: "/" });
      expect(tasks.map(({ repo }) => repoName(repo))).toEqual(all);
    }),
  );
});
