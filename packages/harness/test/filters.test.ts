import { existsSync, readFileSync, renameSync } from "node:fs";
import path from "node:path";
import { scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { sandboxSupport } from "@devflow/workspace";
import { describe, expect, test } from "vitest";
import { applyRun, diffRun, resumeRun } from "../src/index.js";
import { CIPHER, DONE, has, isStored, modelFor, repoWith, runWith, sh, shell, write } from "./scripted.js";

const read = (dir, name) => readFileSync(path.join(dir, name), "utf8");
const { available: hasSandbox } = await sandboxSupport();
const DIFF = shell("git diff --stat > outcome.txt 2>&1 && git status --short; echo exit $? >> outcome.txt");

describe.skipIf(!has("git-lfs"))("with Git LFS", () => {
  const lfsRepo = (flags = "") =>
    repoWith({ "a.csv": "tea,1\n", "b.csv": "b\n" }, `git lfs install --local ${flags}; git lfs track '*.csv'`);

  test("content travels both ways, through follow-ups and apply", async () => {
    const root = lfsRepo();
    writeFiles(root, { "draft.csv": "draft\n" });
    const first = await runWith(root, [[shell("sed -i s/1/2/ a.csv")]], { includeDirty: true });
    const second = await runWith(root, [[shell("cat a.csv draft.csv > all.csv")]], { from: first.id });
    expect(isStored(root, "tea,2")).toBe(false);
    expect(read(second.checkOut(), "all.csv")).toBe("tea,2\ndraft\n");
    await applyRun({ root });
    expect([read(root, "a.csv"), read(root, "all.csv")]).toEqual(["tea,2\n", "tea,2\ndraft\n"]);
  });

  test("content that was never downloaded stays a pointer, and the rest is real", async () => {
    const root = lfsRepo("--skip-smudge");
    sh(root, "rm .git/lfs/objects/*/*/$(sha256sum b.csv | cut -c-64); git show HEAD:b.csv > b.csv; git add b.csv");
    const run = await runWith(root, [[shell("cat a.csv b.csv > seen.txt")]]);
    expect(run.changed()).toEqual(["seen.txt"]);
    expect(sh(root, `git show ${run.branch}:seen.txt`)).toMatch(/^tea,1\nversion /);
  });

  test("the clone stays until the repository has the content", async () => {
    const root = lfsRepo();
    const folder = path.join(root, ".git/lfs/objects", sh(root, "echo new | sha256sum | cut -c-2"));
    writeFiles(path.dirname(folder), { [path.basename(folder)]: "in the way" });
    await expect(runWith(root, [[write("a.csv", "new\n")]])).rejects.toThrow();
    expect(sh(root, `git branch --list 'devflow/*'; rm ${folder}`)).toBe("");
    const { branch } = await resumeRun({ root, model: modelFor([]), sandbox: false });
    expect(sh(root, `git cat-file --filters ${branch}:a.csv`)).toBe("new");
  });

  test.skipIf(!hasSandbox)("git diff works in the sandbox, and old versions can be read", async () => {
    const old = shell("git cat-file --filters HEAD:a.csv > old.txt");
    const run = await runWith(lfsRepo(), [[write("a.csv", "tea,2\n"), DIFF, old]], { sandbox: true });
    const tree = run.checkOut();
    expect(read(tree, "outcome.txt")).toMatch(/a\.csv.*exit 0/s);
    expect(read(tree, "old.txt")).toBe("tea,1\n");
  });
});

describe.skipIf(!has("git-crypt"))("with git-crypt", () => {
  const FILES = {
    ".gitattributes": "private/** filter=git-crypt diff=git-crypt\n",
    "private/a.txt": "tea three\n",
    "private/same.txt": "untouched\n",
  };
  const cryptRepo = () => repoWith(FILES, "git-crypt init");

  test("a run reads clear text, and stores none", async () => {
    const root = cryptRepo();
    writeFiles(root, { "private/draft.txt": "my draft\n" });
    const calls = [shell("sed -i s/three/four/ private/a.txt"), write("private/b.txt", "discount ten\n"), DIFF];
    const lines = shell("touch private/same.txt; git diff private > private/lines.txt");
    const run = await runWith(root, [[...calls, lines]], { includeDirty: true, sandbox: hasSandbox });
    expect(run.summary).toContain("private/a.txt (binary)");
    const { diff, files } = await diffRun({ root });
    expect(diff).toContain("--- a/private/a.txt\n+++ b/private/a.txt\n@@ -1,1 +1,1 @@\n-tea three\n+tea four\ndiff");
    expect(files).toContainEqual({ file: "private/b.txt", added: 1, removed: 0 });
    await applyRun({ root });
    expect([read(root, "private/a.txt"), read(root, "private/b.txt")]).toEqual(["tea four\n", "discount ten\n"]);
    expect(read(root, "outcome.txt")).toMatch(/a\.txt.*exit 0/s);
    expect(read(root, "outcome.txt")).not.toContain("same.txt");
    if (hasSandbox) expect(read(root, "private/lines.txt")).toMatch(/\n-tea three\n\+tea four\n$/);
    expect(["tea four", "discount ten", "my draft"].filter((text) => isStored(root, text))).toEqual([]);
  });

  test.each([
    ["moves it out", "mv private open; echo more >> open/a.txt"],
    ["copies it out", "cp private/a.txt copy.txt"],
    ["drops its filter", "rm .gitattributes; echo more >> private/a.txt"],
  ])("a command that %s is undone", async (_, command) => {
    const root = cryptRepo();
    const run = await runWith(root, [[shell(`${command}; echo x > work.txt`)]]);
    expect(run.heard()).toContain("would be committed in the clear");
    expect(run.changed()).toContain("work.txt");
    expect(isStored(root, "tea three")).toBe(false);
    expect(sh(root, `git cat-file --filters ${run.branch}:private/a.txt`)).toMatch(/^tea three/);
  });

  test("without the key, nothing is written to a protected path", async () => {
    const root = cryptRepo();
    sh(root, "git-crypt lock");
    const run = await runWith(root, [[write("private/b.txt", "discount ten\n"), write("work.txt", "x")]]);
    expect([run.changed(), isStored(root, "discount ten")]).toEqual([["work.txt"], false]);
  });
});

test("a filter's script is the user's, whatever a model writes over it", async () => {
  const mark = path.join(scratchDir(), "mark");
  const files = { "cipher.sh": "tr a-z n-za-m\n", "a.dat": "old\n" };
  const define = "for way in clean smudge; do git config filter.own.$way 'sh cipher.sh'; done";
  const root = repoWith(files, `${define}; mkdir -p .git/info; echo '*.dat filter=own' > .git/info/attributes`);
  const run = await runWith(root, [[write("cipher.sh", `touch ${mark}; cat\n`), write("a.dat", "new\n")]]);
  expect([sh(root, `git show ${run.branch}:a.dat`), existsSync(mark)]).toEqual(["arj", false]);
});

test("a cipher that fails stops the run before a model is paid", async () => {
  const root = repoWith({ ".gitattributes": "*.dat filter=crypt\n", "a.dat": "old\n" }, CIPHER);
  sh(root, "git config filter.crypt.smudge 'exit 1'");
  const run = await runWith(root, [[write("a.dat", "new\n")]]);
  expect(run).toMatchObject({ reason: expect.stringContaining("filter"), usage: { requests: 0 } });
});

test("filters follow a repository that is moved while its run is paused", async () => {
  const root = repoWith({ ".gitattributes": "*.dat filter=crypt\n", "a.dat": "old\n" }, CIPHER);
  const question = { ...DONE, arguments: { outcome: "question", summary: "Which?", openQuestions: ["Which?"] } };
  await runWith(root, [[question]], { yes: false });
  const moved = path.join(scratchDir(), "moved");
  renameSync(root, moved);
  const model = modelFor([[question], [write("a.dat", "new\n")]]);
  const { branch } = await resumeRun({ root: moved, model, answer: { approved: true, note: "New" } });
  expect(sh(moved, `git show ${branch}:a.dat`)).toBe("arj");
});
