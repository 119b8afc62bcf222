import { chmodSync, existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { git, writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { applyRun } from "../src/index.js";
import { applyTo, checkoutState, repoWith, runWith, sh, withBranch, write } from "./scripted.js";

const read = (root, name) => readFileSync(path.join(root, name), "utf8");
const LIST = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
/** After this, HEAD lacks the commit that the branch began from. */
const AMEND = "git commit -q --amend -m Other";

async function expectRefusal(root, base, message) {
  const before = checkoutState(root);
  await expect(applyTo(root, base)).rejects.toThrow(message);
  expect(checkoutState(root)).toEqual(before);
}

test("applyRun names a changed lockfile, and says when there was nothing left to do", async () => {
  const root = repoWith({ "a.txt": "1\n" });
  await runWith(root, [[write("web/yarn.lock", "# pinned\n"), write("a.txt", "2\n")]]);
  expect(await applyRun({ root })).toMatchObject({ applied: "merged", lockfiles: ["web/yarn.lock"] });
  expect(await applyRun({ root })).toMatchObject({ files: [], lockfiles: [] });
});

test("a change is not taken for applied because a like function already has it", async () => {
  const handler = (name, guard = "") => `function ${name}() {\n  a;\n  b;\n  c;\n${guard}  d;\n  e;\n  f;\n}\n`;
  const root = repoWith({ "routes.js": handler("one", "  guard;\n") + handler("two") });
  const wanted = handler("one", "  guard;\n") + handler("two", "  guard;\n");
  const base = withBranch(root, `printf '${wanted}' > routes.js`, AMEND);
  expect(await applyTo(root, base)).toEqual({ applied: "patched", files: ["routes.js"] });
  expect(read(root, "routes.js")).toBe(wanted);
});

test("an uncommitted change follows the user's rename and joins their edit", async () => {
  const root = repoWith({ "a.txt": LIST });
  const base = withBranch(root, "echo 10 >> a.txt", `git mv a.txt b.txt; ${AMEND}`);
  writeFiles(root, { "b.txt": `0\n${LIST}` });
  await applyTo(root, base);
  expect([read(root, "b.txt"), existsSync(path.join(root, "a.txt"))]).toEqual([`0\n${LIST}10\n`, false]);
});

test("a follow-up that takes back part of an applied run does so in the checkout too", async () => {
  const root = repoWith({ "a.txt": "old\n" });
  const base = withBranch(
    root,
    "echo new | tee a.txt > b.txt; git add -A; git commit -qm First; echo old > a.txt",
    AMEND,
  );
  writeFiles(root, { "a.txt": "new\n", "b.txt": "new\n" });
  await applyTo(root, base, git(root, "rev-parse", "work~"));
  expect([read(root, "a.txt"), read(root, "b.txt")]).toEqual(["old\n", "new\n"]);
});

test("a merge keeps what is staged and edited elsewhere, and runs the user's hooks", async () => {
  const root = repoWith({ "a.txt": LIST, "staged.txt": "1\n", "edited.txt": "1\n" });
  const base = withBranch(root, "echo 10 >> a.txt", "sed -i 1d a.txt; git commit -qam Mine");
  sh(root, "echo 2 | tee staged.txt > edited.txt; git add staged.txt");
  const hook = path.join(root, ".git/hooks/commit-msg");
  writeFiles(root, { ".git/hooks/commit-msg": "#!/bin/sh\necho No ticket; exit 1\n" });
  chmodSync(hook, 0o755);
  await expectRefusal(root, base, /as it was.*No ticket/s);
  writeFiles(root, { ".git/hooks/commit-msg": '#!/bin/sh\necho T-1 >> "$1"\n' });
  await applyTo(root, base);
  expect(git(root, "status", "--porcelain")).toBe(" M edited.txt\nM  staged.txt");
  expect(git(root, "log", "-1", "--format=%p %B")).toMatch(/^\w+ \w+ Merge branch 'work'\nT-1/);
  expect([read(root, "a.txt"), git(root, "show", "HEAD:staged.txt")]).toEqual([`${LIST.slice(2)}10\n`, "1"]);
});

test.each([
  ["an edit", "echo mine >> a.txt", "a.txt"],
  ["a staged edit", "echo mine >> a.txt; git add a.txt; echo 1 > a.txt", "a.txt"],
  ["an edit that git was told to overlook", "git update-index --assume-unchanged a.txt; echo mine > a.txt", "a.txt"],
  ["an ignored file", "echo new > .git/info/exclude; mkdir new; echo mine > new/b.txt", "new/b.txt"],
  ["a file where a folder must go", "echo mine > new", "new"],
  ["another git's lock", "touch .git/index.lock", "index.lock"],
  ["a filter that fails", "git config filter.f.clean cat; git config filter.f.smudge 'exit 1'", "filter"],
])("%s stops a merge, and nothing changes", async (_, obstacle, named) => {
  const root = repoWith({ "a.txt": "1\n", ".gitattributes": "*.txt filter=f\n" });
  await expectRefusal(root, withBranch(root, "echo 2 > a.txt; mkdir new; echo b > new/b.txt", obstacle), named);
});

test("files are written under the attributes that come with them, and a sparse checkout stays sparse", async () => {
  const root = repoWith({ "src/a.txt": "1\n", "docs/b.txt": "1\n", ".gitattributes": "" });
  const change = "echo '*.txt eol=crlf' > .gitattributes; echo 2 | tee src/a.txt > docs/b.txt";
  await applyTo(root, withBranch(root, change, "git sparse-checkout set src"));
  expect([read(root, "src/a.txt"), existsSync(path.join(root, "docs"))]).toEqual(["2\r\n", false]);
  expect(git(root, "status", "--porcelain")).toBe("");
});
