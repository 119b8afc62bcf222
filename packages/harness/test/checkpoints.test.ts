import { randomUUID } from "node:crypto";
import { chmodSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createBatchEditor } from "@devflow/batch-edit";
import { scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { openCheckpoints } from "@devflow/workspace";
import fc from "fast-check";
import { expect, test } from "vitest";
import { repoWith, sh, treeOf } from "./scripted.js";

const open = (dir, id = randomUUID()) =>
  openCheckpoints({ dir, id, transact: createBatchEditor({ roots: [dir] }).transact });
const read = (dir, name) => readFileSync(path.join(dir, name), "utf8");
const withoutEmpty = (tree) =>
  Object.fromEntries(
    Object.entries(tree)
      .map(([name, value]) => [name, typeof value === "string" ? value : withoutEmpty(value)])
      .filter(([, value]) => Object.keys(value).length > 0),
  );

const NAMES = ["a", "d", "d/b", "d/e/c", 'odd "名"\n', ".gitignore"];
const action = fc.record({
  kind: fc.constantFrom("write", "remove", "link", "mode"),
  name: fc.constantFrom(...NAMES),
  text: fc.constantFrom("", "d\n", "a\r\n", "*\n"),
});

function act(dir, { kind, name, text }) {
  const file = path.join(dir, name);
  try {
    if (kind === "mode") return chmodSync(file, text ? 0o700 : 0o755);
    rmSync(file, { recursive: true, force: true });
    mkdirSync(path.dirname(file), { recursive: true });
    if (kind === "write") writeFileSync(file, text);
    if (kind === "link") symlinkSync("nowhere", file);
  } catch {
    // The path is below a file or a link, or missing.
  }
}

test.each(["a repository", "a plain folder"])("in %s, undo takes back any turn byte for byte", async (place) => {
  const files = { a: "1\r\n", "d/b": "2", ".gitattributes": "* text=auto\n" };
  const dir = place === "a repository" ? repoWith(files) : scratchDir(files);
  const checkpoints = open(dir);
  const state = () => JSON.stringify(withoutEmpty(treeOf(dir))).replaceAll(/"-> nowhere"/g, "link");
  const actions = fc.array(action, { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(actions, actions, actions, async (users, ...steps) => {
      for (const each of users) act(dir, each);
      const before = state();
      checkpoints.beginTurn();
      // Folders' modes are not kept.
      const done = steps.map((step) => step.filter(({ kind, name }) => kind !== "mode" || name !== "d"));
      for (const step of done) await checkpoints.step(() => step.map((each) => act(dir, each)));
      if (state() !== before) await checkpoints.undo();
      expect(state()).toBe(before);
    }),
    { numRuns: 12, endOnFailure: true },
  );
});

test("empty folders come back, but not those that the turn itself made", async () => {
  const dir = repoWith({ a: "0" });
  sh(dir, "mkdir -p uploads/new inbox; chmod 700 uploads/new");
  const checkpoints = open(dir);
  await checkpoints.step(() => sh(dir, "mkdir made"));
  await checkpoints.step(() => sh(dir, "touch inbox/a made/a; mkdir -p deep/er uploads/old"));
  checkpoints.beginTurn();
  await checkpoints.step(() => sh(dir, "rm -r uploads"));
  expect((await checkpoints.undo()).restored).toEqual(["uploads/new/", "uploads/old/"]);
  expect((await checkpoints.undo()).restored).toEqual(["inbox/a", "made/a"]);
  expect(treeOf(dir)).toEqual({ a: expect.any(String), inbox: {}, uploads: { new: {} } });
  expect(statSync(path.join(dir, "uploads/new")).mode & 0o777).toBe(0o700);
});

test("the user's edits between steps and after them stay, and the other version is at hand", async () => {
  const dir = repoWith({ between: "0", after: "0", plain: "0", gone: "0" });
  const checkpoints = open(dir);
  await checkpoints.step(() => sh(dir, "for f in between after plain; do echo 1 > $f; done; rm gone"));
  writeFiles(dir, { between: "mine", "own.txt": "mine" });
  await checkpoints.step(() => writeFiles(dir, { between: "2" }));
  writeFiles(dir, { after: "mine", "gone/inner": "mine" });
  const { restored, kept, copies } = await checkpoints.undo();
  expect([restored, kept]).toEqual([
    ["between", "plain"],
    ["after", "between", "gone"],
  ]);
  expect(["between", "after", "plain", "own.txt"].map((name) => read(dir, name))).toEqual([
    "mine",
    "mine",
    "0",
    "mine",
  ]);
  expect([read(copies, "earlier/gone"), read(copies, "replaced/between")]).toEqual(["0", "2"]);
  expect(await checkpoints.undo()).toBeUndefined();
});

test("files that only come into view are not deleted", async () => {
  const dir = repoWith({ ".gitignore": "dist\n" });
  writeFiles(dir, { "dist/a.js": "built" });
  const checkpoints = open(dir);
  await checkpoints.step(() => rmSync(path.join(dir, ".gitignore")));
  expect((await checkpoints.undo()).restored).toEqual([".gitignore"]);
  expect(read(dir, "dist/a.js")).toBe("built");
});

test("after a crash in a step, deleted files come back and nothing is overwritten", async () => {
  const [dir, id] = [repoWith({ a: "0" }), randomUUID()];
  writeFiles(dir, { draft: "only copy" });
  await new Promise((crashed) => open(dir, id).step(() => new Promise(() => crashed(sh(dir, "rm draft")))));
  writeFiles(dir, { a: "mine" });
  expect(await open(dir, id).undo()).toMatchObject({ restored: ["draft"], kept: ["a"] });
  expect([read(dir, "draft"), read(dir, "a")]).toEqual(["only copy", "mine"]);
});

test("ignored logs and build folders come back if deleted or moved, and a rebuild is not a turn", async () => {
  const dir = repoWith({ ".gitignore": "out\ndist\n*.log\n" });
  writeFiles(dir, { "out/results.csv": "only copy", "trial.log": "1", "dist/a.js": "built" });
  const checkpoints = open(dir);
  await checkpoints.step(() => sh(dir, "mv out results; rm trial.log"));
  checkpoints.beginTurn();
  await checkpoints.step(() => writeFiles(dir, { "dist/a.js": "rebuilt", "dist/b.js": "new" }));
  expect((await checkpoints.undo()).restored).toEqual(["out/results.csv", "results/results.csv", "trial.log"]);
  expect([read(dir, "out/results.csv"), read(dir, "dist/a.js")]).toEqual(["only copy", "rebuilt"]);
  expect((await checkpoints.undo()).restored).toEqual(["dist/a.js"]);
  expect(read(dir, "dist/a.js")).toBe("built");
});

test("deleted build output comes back whatever its size, after the chat was closed too", async () => {
  const [dir, id] = [repoWith({ ".gitignore": "dist\n" }), randomUUID()];
  const many = Array.from({ length: 2010 }, (_, at) => [`dist/${at}.js`, "same"]);
  writeFiles(dir, { ...Object.fromEntries(many), "dist/server/node_modules/a.js": "a", "dist/stays.bin": "" });
  sh(dir, "truncate -s 33M dist/app.bin dist/stays.bin");
  const listing = () => sh(dir, "find dist -type f -exec wc -c {} + | sort");
  const [before, checkpoints] = [listing(), open(dir, id)];
  await checkpoints.step(() => sh(dir, "rm -r dist/*.js dist/app.bin dist/server"));
  expect(checkpoints.unprotected()).toEqual([]);
  await checkpoints.close();
  expect(statSync(path.join(dir, "dist/stays.bin")).nlink).toBe(1);
  await open(dir, id).undo();
  expect(listing()).toBe(before);
});

test("build output of any size comes back once overwritten, and a log does unless it only grew", async () => {
  const [dir, id] = [repoWith({ ".gitignore": "out\n" }), randomUUID()];
  writeFiles(dir, { "out/notes.log": "mine", "out/run.log": "1", "out/small": "mine" });
  sh(dir, "for f in drawing same grows.log; do echo mine > out/$f; truncate -s 33M out/$f; done");
  const sums = () => sh(dir, "cksum out/drawing out/notes.log");
  const [before, checkpoints] = [sums(), open(dir, id)];
  await checkpoints.step(() =>
    sh(
      dir,
      "cd out; echo x > drawing; touch same; echo more | tee notes.log >> run.log; echo >> notes.log; echo 2 >> grows.log; truncate -s 5G small",
    ),
  );
  await checkpoints.step(() => sh(dir, "echo y > out/drawing"));
  await checkpoints.close();
  const { restored, copies } = await open(dir, id).undo();
  expect([restored, sums(), read(copies, "earlier/out/small")]).toEqual([
    ["out/drawing", "out/notes.log"],
    before,
    "mine",
  ]);
});

test("build output that there is no room for is named, so that commands are kept from it", async () => {
  const dir = repoWith({ ".gitignore": "out\n" });
  sh(dir, "mkdir out; truncate -s 5G out/huge");
  const checkpoints = open(dir);
  await checkpoints.step(() => {});
  expect(checkpoints.unprotected()).toEqual([path.join(dir, "out/huge")]);
});

test("a few packages are held, and what is not held is named", async () => {
  const dir = repoWith({ ".gitignore": "node_modules\nforks\n" });
  const many = Array.from({ length: 510 }, (_, at) => [`web/node_modules/a/${at}.js`, ""]);
  writeFiles(dir, { ...Object.fromEntries(many), "node_modules/a/index.js": "patched", "__pycache__/a.pyc": "" });
  sh(dir, "git init -q forks/lib");
  const checkpoints = open(dir);
  await checkpoints.step(() => sh(dir, "rm -r node_modules"));
  const edits = ["web/node_modules/a/1.js", "web/node_modules/a/new.js"];
  await checkpoints.step(() => writeFiles(dir, { [edits[0]]: "edited", [edits[1]]: "new" }), { edits });
  expect(checkpoints.unprotected().map((file) => path.relative(dir, file))).toEqual([
    "forks/lib/.git",
    "web/node_modules",
  ]);
  expect((await checkpoints.undo()).restored).toEqual(["node_modules/a/index.js", ...edits]);
  expect([read(dir, "node_modules/a/index.js"), read(dir, edits[0])]).toEqual(["patched", ""]);
});
