import { existsSync, readdirSync, utimesSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { git, scratchDir } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";
import { EXAMPLE_FILES, REQUIREMENT } from "../../src/demo/example.js";
import { ADD_SUB, config, create, demoScript, handoff, setUp, TEST_SUB, textOf, turn } from "./support.js";

/** The demo's replies, from a model that does what a real one would: it repeats a step that a crash cut short. */
function persistent(request) {
  const replies = demoScript(request);
  const rounds = request.messages
    .map(({ role, text }) => (role === "assistant" ? "\0" : text))
    .join("")
    .split("\0")
    .slice(1);
  return (
    replies[rounds.filter((results) => !/interrupted|program stopped/.test(results)).length] ??
    turn(replies.at(-1).calls.at(-1))
  );
}

/** Spares each resume the seconds that it would wait to be sure that the killed holder is dead. */
function expireLocks(repo) {
  const runs = path.join(repo, ".devflow/runs");
  for (const name of readdirSync(runs, { recursive: true })) {
    if (name.endsWith(".lock")) utimesSync(path.join(runs, name), 0, 0);
  }
}

/** Runs and resumes until the run ends, with kill -9 whenever `killer` says so. */
async function survive(killer) {
  const { spawn, repo, modelFlags } = await setUp(persistent, { base: EXAMPLE_FILES, files: config({}) });
  for (let kills = 0; kills < 60; kills++) {
    const child = spawn([
      ...(kills === 0 ? ["run", REQUIREMENT, "--size", "full", "--yes", ...modelFlags] : ["resume"]),
      "--events",
    ]);
    let last = {};
    for await (const line of child) {
      last = JSON.parse(line);
      killer(last, () => child.kill("SIGKILL"));
    }
    if (last.type === "result") {
      expect(last.status, last.reason).toBe("completed");
      return { ...last, kills, tree: git(repo, "ls-tree", "-r", last.branch) };
    }
    expect((await child).signal).toBe("SIGKILL");
    expireLocks(repo);
  }
  throw new Error("The run never ended");
}

let reference: Awaited<ReturnType<typeof survive>> | undefined;
async function undisturbed() {
  reference ??= await survive(() => {});
  expect(reference.status).toBe("completed");
  return reference;
}

test("killed at every transition, a run reaches the same branch content and pays for no request twice", {
  timeout: 300_000,
}, async () => {
  const result = await survive((event, kill) => event.type === "stage-end" && kill());
  const { tree, usage, stages } = await undisturbed();
  expect(result).toMatchObject({ status: "completed", tree, usage: { requests: usage.requests } });
  expect(result.kills).toBeGreaterThanOrEqual(stages.length - 3);
});

test.each([1, 2])(
  "killed at random moments (seed %i), a run reaches the same branch content",
  { timeout: 300_000 },
  async (seed) => {
    const plan = fc.sample(fc.record({ events: fc.integer({ min: 2, max: 14 }), ms: fc.nat(60) }), {
      seed,
      numRuns: 7,
      unbiased: true,
    });
    let seen = 0;
    const result = await survive((event, kill) => {
      seen = event.type === "run" ? 0 : seen + 1;
      if (seen === plan[0]?.events) sleep(plan.shift().ms).then(kill);
    });
    expect(result).toMatchObject({ status: "completed", tree: (await undisturbed()).tree });
    expect(result.kills).toBeGreaterThan(3);
  },
);

test("Ctrl-C pauses with exit code 3, and of two resumes at once only one does the work", async () => {
  let interrupt = () => {};
  const { spawn, cli, modelFlags, server } = await setUp({
    solo: ({ turn: at }) =>
      at === 0
        ? turn(ADD_SUB, TEST_SUB)
        : server.requests.length === 2
          ? new Promise(() => interrupt())
          : turn(handoff("done")),
  });
  const child = spawn(["run", "Add sub", ...modelFlags]);
  interrupt = () => child.kill("SIGINT");
  expect((await child).exitCode).toBe(3);
  const results = await Promise.all([cli(["resume"]), cli(["resume"])]);
  expect(results.filter(({ stderr }) => stderr.includes("[solo]"))).toMatchObject([{ status: "completed" }]);
  expect(server.requests).toHaveLength(3);
});

test("eight runs at once in one repository each deliver their own change", { timeout: 300_000 }, async () => {
  const { cli, modelFlags, changed, repo } = await setUp({
    solo: (request) => turn(create(/file-\d\.js/.exec(textOf(request))[0], "// new\n"), handoff("done")),
  });
  const names = Array.from({ length: 8 }, (_, index) => `file-${index}.js`);
  const results = await Promise.all(names.map((name) => cli(["run", `Add ${name}`, ...modelFlags])));
  expect(results.map(({ branch }) => changed(branch))).toEqual(names.map((name) => [name]));
  expect(git(repo, "status", "--porcelain")).toBe("");
  expect(existsSync(path.join(repo, ".git/FETCH_HEAD"))).toBe(false);
});

test.each(["SIGKILL", "SIGINT"])(
  "%s during a handoff's checks costs no request, and what they rewrote is not taken for work",
  async (signal) => {
    const once = path.join(scratchDir(), "once");
    const formatter = `if grep -rq "a - b" src; then for f in src/a*; do echo // formatted >> $f; done; mkdir '${once}' && sleep 20; fi; node --test`;
    const { spawn, cli, modelFlags, repo, changed } = await setUp(
      { solo: [turn(ADD_SUB, TEST_SUB), turn(handoff("done"))] },
      { files: config({ checks: [formatter] }) },
    );
    await cli(["trust"]);
    const child = spawn(["run", "Add sub", ...modelFlags]);
    await expect.poll(() => existsSync(once), { timeout: 60_000 }).toBe(true);
    child.kill(signal);
    await child;
    expireLocks(repo);
    const { branch, reason, usage } = await cli(["resume"]);
    expect(reason).toBeUndefined();
    expect(usage.requests).toBe(2);
    expect(changed(branch)).toEqual(["src/sub.js", "test/sub.test.js"]);
  },
);
