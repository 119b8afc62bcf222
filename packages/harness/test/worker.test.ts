import { readdirSync } from "node:fs";
import { git, scratchDir, scratchRepo } from "@devflow/testkit/scratch";
import { expect, test, vi } from "vitest";
import { newRunId } from "../src/state/folders.js";
import { createSteps } from "../src/worker/index.js";
import { DONE, modelFor, write } from "./scripted.js";

test("each step of a run can be on a new machine, and one that is repeated is not paid for again", async () => {
  const remote = scratchDir();
  git(remote, "clone", "-q", "--bare", scratchRepo({ "a.md": "a\n" }), ".");
  const job = {
    ...{ batch: newRunId(), run: newRunId(), seal: "ab".repeat(32), settings: {}, options: { yes: true } },
    task: { requirement: "Private words", repo: remote },
  };
  const spent = [];
  const budget = { read: () => ({ limits: {}, spent }), record: (entry) => spent.push(entry) };
  const steps = createSteps({
    model: modelFor([[write("b.md", "b\n"), DONE]]),
    sandbox: false,
    config: { checks: ["true"] },
  });
  async function take(step) {
    const home = scratchDir();
    vi.stubEnv("DEVFLOW_HOME", home);
    const result = await steps.take({ job, ...step }, { budget, signal: new AbortController().signal });
    expect(readdirSync(home, { recursive: true }).filter((file) => file.endsWith(".jsonl"))).toEqual([]);
    return result;
  }

  await take({});
  await take({ stage: "1-prepare" });
  const solo = await take({ stage: "2-solo" });
  expect(await take({ stage: "2-solo" })).toEqual(solo);
  expect(spent).toHaveLength(1);
  expect(JSON.stringify(solo.outline)).not.toMatch(/Private words|Done\./);
  expect(git(remote, "cat-file", "--batch-all-objects", "--batch")).not.toContain("Private words");
  await expect(take({ job: { ...job, seal: "cd".repeat(32) } })).rejects.toThrow("not written by this batch");

  const { outcome } = await take({ job: { ...job, abort: true } });
  expect(git(remote, "show", `${outcome.branch}:b.md`)).toBe("b");
  await steps.remove(job);
  expect(git(remote, "for-each-ref", "refs/devflow")).toBe("");
});
