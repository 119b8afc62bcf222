import { readFileSync } from "node:fs";
import path from "node:path";
import { git } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { DONE, repoWith, runWith, shell, write } from "./scripted.js";

const checks = (...list) => ({ config: { checks: list } });

test("backups, logs, dumps, build products and secrets stay off the branch, and are named", async () => {
  // Rules like these would overrule any that the engine added.
  const root = repoWith({ "a.txt": "1\n", ".gitignore": "!*.bak\n", "fixtures/old.env": "A=1\n" });
  const strays = ["a.txt.bak", "run.log", "heap.hprof", "dist/a.js", ".env", "server"];
  const make = `sed -i.bak s/1/2/ a.txt; mkdir dist; echo B=2 > fixtures/made.env; cp /bin/true server
    for name in run.log heap.hprof dist/a.js .env made.txt fixtures/sample.log; do echo $name > $name; done`;
  const run = await runWith(root, [[shell(make), write("example.log", "meant\n")]], checks("test ! -e .env"));
  expect(run.changed()).toEqual(["a.txt", "example.log", "fixtures/made.env", "fixtures/sample.log", "made.txt"]);
  expect(run.heard()).not.toContain("If that is as it should be");
  for (const name of strays) for (const text of [run.heard(), run.summary]) expect(text).toContain(`${name} (`);
});

test("a role that hands off at once hears of what may be work, and can keep it", async () => {
  const root = repoWith({ "a.txt": "1\n" });
  const turns = [[shell("echo 2 > a.txt; echo rows > seed.dump"), DONE], [shell("echo '!seed.dump' > .gitignore")]];
  const run = await runWith(root, turns);
  expect(run.heard()).toContain("seed.dump (dump)");
  expect(run.changed()).toEqual([".gitignore", "a.txt", "seed.dump"]);
});

test("a moved file is kept, whatever it looks like", async () => {
  const root = repoWith({ "old/a.log": "a", "old/b.txt": "b" }, "cp /bin/true old/tool");
  const run = await runWith(root, [[shell("mv old new; mv new/tool new/renamed; echo more >> new/a.log")]]);
  expect(git(root, "ls-tree", "-r", "--name-only", run.branch)).toBe("new/a.log\nnew/b.txt\nnew/renamed");
});

test("source that is moved into an ignored folder stops the handoff until git can carry it", async () => {
  const root = repoWith({ "guide.md": "Read me\n", ".gitignore": "lib/\n" });
  const move = [shell("mkdir lib; mv guide.md lib/; echo more >> lib/guide.md")];
  const leaveStub = [shell("mkdir lib; mv guide.md lib/full.md; echo See lib > guide.md")];
  expect((await runWith(root, [leaveStub])).status).toBe("failed");
  const run = await runWith(root, [move, [DONE], [shell(": > .gitignore")]]);
  expect(run.heard()).toContain("lib/guide.md looks like guide.md, but cannot take its place");
  expect(run.changed()).toEqual([".gitignore", "guide.md", "lib/guide.md"]);
});

test.each([
  ["an ignored file", "mkdir out; touch out/x", "test -e out/x"],
  ["an empty folder", "mkdir data", "test -d data"],
  ["a mode that git does not keep", "chmod 600 check.sh", "find check.sh -perm 600 | grep ."],
])("a check that needs %s fails, as it would on the branch", async (_, make, check) => {
  const root = repoWith({ "check.sh": "true\n", ".gitignore": "out\n" });
  const run = await runWith(root, [[shell(`echo '${check}' > check.sh; ${make}`)]], checks("sh check.sh"));
  expect(run.status).toBe("failed");
});

const BUILD = "mkdir -p dist && cp src/* dist/";
test.each([
  ["the checks", { checks: [BUILD, "cat dist/$(cat main)"] }],
  ["set-up", { setup: [BUILD], checks: ["cat dist/$(cat main)"] }],
])("what %s built from the old source hides nothing", async (_, config) => {
  const root = repoWith({ "src/a": "a\n", main: "a\n", ".gitignore": "dist\n" });
  expect((await runWith(root, [[shell("mv src/a src/b")]], { config })).status).toBe("failed");
  const mended = await runWith(root, [[shell("mv src/a src/b; echo b > main")]], { config });
  expect(mended.status).toBe("completed");
  expect(mended.summary).not.toMatch(/set-up|Left off/);
});

test("what set-up cannot make again stays, and an edit to it leaves the change unverified", async () => {
  const root = repoWith({ "a.txt": "1\n", ".gitignore": "node_modules\n" });
  const install = "mkdir -p node_modules/dep && echo 1 > node_modules/dep/index.js";
  const config = { setup: [install], checks: ["cmp a.txt node_modules/dep/index.js"] };
  const run = await runWith(root, [[shell("echo 2 | tee a.txt > node_modules/dep/index.js")]], { config });
  expect(run.status).toBe("completed");
  expect(run.summary).toMatch(/unverified.*node.*dep\/index\.js/s);
});

test("a regenerated file is kept, and one that was only reformatted is put back and named", async () => {
  const root = repoWith({
    "tidy.sh": "echo 2 > client.js; echo 'f(a);' > other.js",
    "client.js": "1\n",
    "other.js": "f( a )\n",
  });
  const run = await runWith(root, [[shell("sh tidy.sh"), write("notes.md", "Version 2\n")]], checks("sh tidy.sh"));
  expect(run.changed()).toEqual(["client.js", "notes.md"]);
  expect(readFileSync(path.join(run.checkOut(), "client.js"), "utf8")).toBe("2\n");
  expect(run.summary).toContain("other.js (only reformatted)");
});

test("a file that the checks leave behind stays off, unless it was asked for", async () => {
  const root = repoWith({ "a.txt": "1\n" });
  const turns = [[shell("echo 2 > a.txt; touch schema.json")]];
  const options = checks("touch schema.json");
  expect((await runWith(root, turns, options)).changed()).toEqual(["a.txt"]);
  const asked = await runWith(root, turns, { ...options, requirement: "Commit schema.json too" });
  expect(asked.changed()).toEqual(["a.txt", "schema.json"]);
});

test("a link that works only in the clone is refused", async () => {
  const run = await runWith(repoWith({ "a.txt": "1\n" }), [[shell('ln -s "$PWD/a.txt" b.txt')]]);
  expect([run.status, run.heard()]).toEqual(["failed", expect.stringContaining("Make the link relative")]);
});
