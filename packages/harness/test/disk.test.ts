import { existsSync, readdirSync, rmSync, utimesSync } from "node:fs";
import path from "node:path";
import { replayModel } from "@devflow/agent";
import { devflowHome } from "@devflow/core/home";
import { git, scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { boundStateFolder } from "../src/disk/bound.js";
import { abortRun, clean, createChat, resumeRun } from "../src/index.js";
import { findRun } from "../src/runs.js";
import { modelFor, repoWith, runWith, write } from "./scripted.js";

const ASKS = { name: "handoff", arguments: { outcome: "question", summary: "Unsure.", openQuestions: ["Which?"] } };
const paused = (root) => runWith(root, [[write("b.txt", "b"), ASKS]], { yes: false });
const MEGABYTE = "x".repeat(1e6);

async function chatIn(root) {
  const model = replayModel({ replies: [{ calls: [write("c.txt", "c")] }, { text: "Done." }] });
  const chat = await createChat({ root, model, sandbox: false });
  await chat.send("Add c");
  return chat;
}

beforeEach(() => {
  vi.stubEnv("DEVFLOW_HOME", scratchDir());
  vi.stubEnv("TMPDIR", scratchDir());
});
afterEach(() => vi.unstubAllEnvs());

test("a paused run outlives git clean, DevFlow's clean and the bound", async () => {
  const root = repoWith({ "a.txt": "a" });
  const { id, status, usage } = await paused(root);
  expect(status).toBe("paused");
  git(root, "clean", "-ffdxq");
  vi.stubEnv("DEVFLOW_CACHE_GB", "0");
  await boundStateFolder();
  expect((await clean({ root })).kept).toEqual([expect.stringContaining(id)]);
  expect(git(root, "status", "--short")).toBe("");
  const answer = { approved: true, note: "That one" };
  const run = await resumeRun({ root, model: modelFor([]), sandbox: false, yes: true, answer });
  expect([run.status, git(root, "show", `${run.branch}:b.txt`)]).toEqual(["completed", "b"]);
  expect(run.usage.requests).toBeGreaterThan(usage.requests);
  git(root, "clean", "-fdxq");
  expect(() => findRun(root)).toThrow("There is no run");
});

test("a failed run keeps its source but no packages, and clean reports what it frees", async () => {
  const root = repoWith({ ".gitignore": "node_modules\n" });
  writeFiles(root, { "node_modules/big/index.js": MEGABYTE });
  const { id } = await paused(root);
  await abortRun({ root });
  expect(readdirSync(findRun(root).clone).filter((name) => !name.startsWith("."))).toEqual(["b.txt"]);
  const temporary = process.env.TMPDIR;
  writeFiles(temporary, { "devflow-check-oldold/out": MEGABYTE, "devflow-check-recent/out": "", "other/out": "" });
  for (const name of ["devflow-check-oldold", "other"]) utimesSync(path.join(temporary, name), 0, 0);
  const { cleaned, freed } = await clean({ root });
  expect([cleaned, Math.round(freed.caches / 1e6), Math.round(freed.temporary / 1e6)]).toEqual([[id], 1, 1]);
  expect(readdirSync(temporary).sort()).toEqual(["devflow-check-recent", "other"]);
  expect((await clean({ root })).freedBytes).toBe(0);
});

test("chats and unfinished work go only with records, and an open chat and other projects' never", async () => {
  const [root, gone, other] = [1, 2, 3].map(() => repoWith({ "a.txt": "a" }));
  const [own, orphan, others] = await Promise.all([root, gone, other].map(paused));
  const [closed, open] = [await chatIn(root), await chatIn(root)];
  await closed.close();
  rmSync(gone, { recursive: true });
  vi.stubEnv("DEVFLOW_CACHE_GB", "0");
  await boundStateFolder();
  expect(await clean({ root })).toMatchObject({ cleaned: [], chats: [], orphans: [] });
  expect(await clean({ root, records: true })).toMatchObject({
    cleaned: [own.id],
    orphans: [orphan.id],
    chats: [closed.id],
  });
  await open.close();
  expect(readdirSync(devflowHome("clones"))).toEqual([others.id]);
  expect(existsSync(devflowHome("checkpoints", closed.id))).toBe(false);
  expect(git(root, "show", `devflow/${own.id}:b.txt`)).toBe("b");
});

test("the bound removes the caches that were used longest ago", async () => {
  const days = { fresh: 0, recent: 1, older: 2, stale: 40 };
  for (const [name, age] of Object.entries(days)) {
    writeFiles(devflowHome("cache", name), { file: name === "stale" ? "" : MEGABYTE });
    const time = new Date(Date.now() - age * 86_400_000);
    for (const each of ["file", "."]) utimesSync(devflowHome("cache", name, each), time, time);
  }
  vi.stubEnv("DEVFLOW_CACHE_GB", "0.0025");
  await boundStateFolder();
  expect(readdirSync(devflowHome("cache")).sort()).toEqual(["fresh", "recent"]);
});
