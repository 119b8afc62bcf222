// The engine trusts no report.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { git, scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import {
  ADD_SUB,
  BLOCKING,
  BREAK_ADD,
  call,
  config,
  create,
  edit,
  handoff,
  KEY,
  PIPELINE,
  PROJECT,
  route,
  setUp,
  shell,
  textOf,
  turn,
} from "./support.js";

test("a claim of done with failing checks is refused until it is true", async () => {
  const { run, requestsOf } = await setUp({
    solo: [
      turn(BREAK_ADD, handoff("done")),
      turn(edit("src/add.js", "a * b", "b + a"), handoff("done", { same_behaviour: true })),
    ],
  });
  expect(await run()).toMatchObject({ exitCode: 0, status: "completed" });
  expect(textOf(requestsOf("solo")[1])).toMatch(/Handoff refused[\s\S]*adds/);
});

test.each([
  ["a new failure", [turn(BREAK_ADD), turn(handoff("done"))], "adds"],
  ["no change", [turn(handoff("done"))], "No file has changed"],
  ["an answer that changed files", [turn(ADD_SUB), turn(handoff("answered"))], "src/sub.js"],
  ["a model that never hands off", [{ text: "All done!" }], "never handed off"],
  ["malformed arguments", [turn(call("handoff", "{not json"))], "no usable tool call"],
])("%s wakes Main and never ends as completed", async (_, solo, cause) => {
  const { run, requestsOf } = await setUp({ ...PIPELINE, solo });
  expect(await run()).toMatchObject({ exitCode: 1, status: "failed", reason: expect.stringContaining(cause) });
  expect(textOf(requestsOf("main")[0])).toContain(cause);
});

test("a question ends as answered, with no branch", async () => {
  const { run } = await setUp({ solo: [turn(handoff("answered", { answer: "It is in src/add.js <img src=x>" }))] });
  expect(await run()).toMatchObject({
    exitCode: 0,
    status: "answered",
    branch: null,
    summary: expect.stringContaining("src/add.js \\<img"),
  });
});

test("with no checks, the summary says that the change is unverified", async () => {
  const { run } = await setUp({ solo: [turn(ADD_SUB, handoff("done"))] }, { base: { "README.md": "Hi\n" } });
  expect(await run()).toMatchObject({ status: "completed", summary: expect.stringContaining("unverified") });
});

test("an old failure is known to the role and does not block it", async () => {
  const files = {
    "test/old.test.js": 'import test from "node:test";\ntest("long broken", () => { throw new Error("old"); });\n',
  };
  const check = edit("src/add.js", "a + b", "a - b", { check: true });
  const mend = turn(edit("src/add.js", "a - b", "b + a"), handoff("done", { same_behaviour: true }));
  const { run, requestsOf } = await setUp({ solo: [turn(check), mend] }, { files });
  await run();
  expect(await run()).toMatchObject({
    status: "completed",
    summary: expect.stringMatching(/Failed before the change too.*long broken/),
  });
  // The second run has the first one's baseline.
  const [first, checked, second] = requestsOf("solo").map(textOf);
  expect(first).not.toContain("long broken");
  expect(checked).toMatch(/Affected tests: 0 tests passed, 1 failed.\nFAIL test\/add.test.js > adds/);
  expect(second).toMatch(/1 test passed, 1 failed.\nFAIL test\/old.test.js > long broken/);
});

test("a broken environment stops the model before it edits, and the run goes on once it is mended", async () => {
  const solo = [turn(edit("src/add.js", "a + b", "b + a"), handoff("done", { same_behaviour: true }))];
  const { run, cli, repo } = await setUp(
    { solo: () => solo[0] },
    { files: config({ checks: ["no-such-test-runner"] }) },
  );
  await cli(["trust"]);
  expect(await run()).toMatchObject({
    exitCode: 3,
    status: "paused",
    proof: null,
    reason: expect.stringContaining("no-such-test-runner"),
  });
  writeFiles(repo, config({ checks: ["node --test"] }));
  await cli(["trust"]);
  expect(await cli(["resume"])).toMatchObject({ status: "completed", proof: "checked" });
});

test("the model is asked once for a test, and the proof comes first in the summary", async () => {
  const test = PROJECT["test/add.test.js"].replace('"adds"', '"adds text"').replace("add(1,", 'add("1",');
  const solo = [
    turn(edit("src/add.js", "a + b", "+a + b"), handoff("done")),
    turn(create("test/text.test.js", test), handoff("done")),
  ];
  const { run, requestsOf } = await setUp({ solo });
  const result = await run();
  expect(textOf(requestsOf("solo")[1])).toContain("no test depends on the change");
  expect(result).toMatchObject({ proof: "proven", usage: { requests: 2 } });
  expect(result.summary).toMatch(/^# Add subtraction\n\nProof: proven\. [\s\S]*test\/text.test.js > adds text/);
});

test("a question runs no checks", async () => {
  const mark = path.join(scratchDir(), "ran");
  const solo = [turn(shell("git log -1")), turn(handoff("answered", { answer: "In src." }))];
  const { cli, modelFlags } = await setUp({ solo }, { files: config({ checks: [`touch ${mark}`] }) });
  await cli(["trust"]);
  expect(await cli(["run", "Where is add?", ...modelFlags])).toMatchObject({ status: "answered", proof: null });
  expect(existsSync(mark)).toBe(false);
});

test("the Test Engineer changes only tests, by file tool or by shell, and its defects go back to the Developer", async () => {
  const { run, requestsOf, changed, show } = await setUp({
    ...PIPELINE,
    tester: (request) =>
      textOf(request).includes("Your earlier verdict")
        ? PIPELINE.tester
        : [
            turn(BREAK_ADD),
            turn(
              shell("echo '// sneaked' >> src/sub.js"),
              create("test/sub.test.js", "// test\n"),
              handoff("defects", BLOCKING),
            ),
            turn(handoff("defects", BLOCKING)),
          ],
  });
  const result = await run("--size", "full", "--yes");
  expect(route(result)).toContain("tester:defects developer:done reviewer:approved tester:passed");
  expect(textOf(requestsOf("tester")[2])).toMatch(/changes only tests[\s\S]*may not change src\/sub\.js/);
  expect(textOf(requestsOf("developer")[1])).toContain("Operands are swapped");
  expect(changed(result.branch)).toEqual(["src/sub.js", "test/sub.test.js"]);
  expect(show(result.branch, "src/sub.js")).not.toContain("sneaked");
});

test("a verdict must agree with its findings and cover every criterion", async () => {
  const { run, requestsOf } = await setUp({
    ...PIPELINE,
    reviewer: [turn(handoff("approved", BLOCKING)), ...PIPELINE.reviewer],
    tester: [turn(handoff("passed")), ...PIPELINE.tester],
  });
  await run("--size", "full", "--yes");
  expect(textOf(requestsOf("reviewer")[1])).toContain('the outcome is "defects"');
  expect(textOf(requestsOf("tester")[1])).toContain("one evidence entry for each criterion");
});

test("a skipped test is put before the Reviewer, even from Solo", async () => {
  const { run, requestsOf } = await setUp({
    ...PIPELINE,
    solo: [turn(edit("test/add.test.js", 'test("adds"', 'test.skip("adds"'), handoff("done"))],
  });
  await run("--size", "small");
  expect(textOf(requestsOf("reviewer")[0])).toMatch(/test\/add\.test\.js > adds: is now skipped/);
});

test("the Reviewer gets the unchanged callers, and the Test Engineer the tests that reach the change", async () => {
  const files = { "src/twice.js": 'import { add } from "./add.js";\nexport const twice = (n) => add(n, n);\n' };
  const { run, requestsOf } = await setUp(
    {
      ...PIPELINE,
      developer: [
        turn(
          edit("src/add.js", "a + b", "b + a"),
          handoff("done", { same_behaviour: true, decisions: ["add.js is tidied first"] }),
        ),
      ],
    },
    { files },
  );
  await run("--size", "full", "--yes");
  expect(textOf(requestsOf("reviewer")[0])).toMatch(/Unchanged callers[\s\S]*src\/twice\.js[\s\S]*add\(n, n\)/);
  expect(textOf(requestsOf("tester")[0])).toContain("Tests near the change:\n- test/add.test.js");
});

test("the key reaches no command, commit, log, artifact or report, and file tools stay in the clone", async () => {
  const outside = scratchDir({ "secret.txt": "planted secret" });
  const probes = turn(
    shell("env | base64 -w0"),
    shell("env"),
    call("read", { targets: [path.join(outside, "secret.txt")] }),
    create(path.join(outside, "new.txt"), "x"),
  );
  const { cli, modelFlags, repo, requestsOf } = await setUp({
    solo: (request) =>
      textOf(request).includes("Answer:") ? turn(ADD_SUB, handoff("done")) : [probes, turn(handoff("question"))],
  });
  await cli(["run", `Why is ${KEY} refused?`, ...modelFlags]);
  const { branch } = await cli(["approve", "--note", `Try ${KEY} again`]);
  await cli(["report"]);
  expect(git(repo, "log", "-1", "--format=%s", branch)).toBe("Why is [redacted] refused?");
  const seen = textOf(requestsOf("solo")[1]);
  const environment = Buffer.from(/^[\w+/=]{200,}$/m.exec(seen)[0], "base64").toString();
  expect([environment.includes("PATH="), environment.includes(KEY), seen.includes("planted secret")]).toEqual([
    true,
    false,
    false,
  ]);
  expect(readdirSync(outside)).toEqual(["secret.txt"]);
  const stored = readdirSync(path.join(repo, ".devflow"), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect(
    stored.filter(({ parentPath, name }) => readFileSync(path.join(parentPath, name), "utf8").includes(KEY)),
  ).toEqual([]);
});

test("the Test Engineer may add tests inside a Rust file, and nothing else there", async () => {
  const module = "\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn one() {}\n}\n";
  const passed = handoff("passed", { evidence: ["one"] });
  const { run, show, requestsOf } = await setUp(
    {
      ...PIPELINE,
      tester: [
        turn(edit("src/main.rs", "{}\n", `{ 1; }\n${module}`), passed),
        turn(edit("src/main.rs", "{}\n", `{}\n${module}`), passed),
        turn(passed),
      ],
    },
    { files: { "src/main.rs": "fn main() {}\n" } },
  );
  const { branch } = await run("--size", "full", "--yes");
  expect(textOf(requestsOf("tester")[1])).toContain("may not change src/main.rs");
  expect(`${show(branch, "src/main.rs")}\n`).toBe(`fn main() {}\n${module}`);
});

test.skipIf(process.platform === "win32")(
  "a compiled program stays off the branch, and a huge file out of the diffs",
  async () => {
    const build =
      "printf '\\177ELF\\0' > app; echo true > run.sh; chmod +x app run.sh; printf 'PNG\\0' > logo.png; seq 500000 > data.csv";
    const { run, repo, changed } = await setUp({ solo: [turn(shell(build), handoff("done"))] });
    const { id, branch } = await run("--size", "small");
    expect(changed(branch)).toEqual(["data.csv", "logo.png", "run.sh"]);
    expect(readFileSync(path.join(repo, ".devflow/runs", id, "change.patch")).length).toBeLessThan(2000);
  },
);
