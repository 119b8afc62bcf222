import { git, writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { applyRun, diffRun } from "../src/index.js";
import { checkoutState, has, repoWith, runWith, sh, shell, write } from "./scripted.js";

const hook = (root, name, body) => {
  writeFiles(root, { [`.git/hooks/${name}`]: `#!/bin/sh\n${body}\n` });
  sh(root, `chmod +x .git/hooks/${name}`);
};

test("a squash is one commit under the user's hooks, all or nothing, and a follow-up's joins it", async () => {
  const root = repoWith({ "a.md": "1\n", "mine.md": "1\n" });
  const first = await runWith(root, [[write("a.md", "2\n"), write("new/b.md", "1\n")]]);
  await runWith(root, [[write("a.md", "3\n")]], { from: first.id, requirement: "Count on" });
  sh(root, "echo staged > mine.md; git add mine.md; echo unstaged >> mine.md");
  const before = checkoutState(root);
  hook(root, "pre-commit", "echo tidied >> a.md; echo Not like that; exit 1");
  await expect(applyRun({ root, id: first.id, squash: true })).rejects.toThrow(/as it was.*Not like that/s);
  expect(checkoutState(root)).toEqual(before);

  hook(root, "pre-commit", "echo tidied > new/b.md; git add new/b.md");
  hook(root, "commit-msg", 'echo "Seen: yes" >> "$1"');
  expect(await applyRun({ root, id: first.id, squash: true })).toMatchObject({ applied: "squashed" });
  expect(git(root, "show", "--format=%B", "--name-only")).toMatch(/^Change it\n\nDone.\nSeen: yes\s+a.md\nnew\/b.md$/);
  expect([git(root, "show", "HEAD:new/b.md"), git(root, "status", "--short")]).toEqual(["tidied", "MM mine.md"]);

  await applyRun({ root, squash: true });
  expect([git(root, "log", "--format=%s"), git(root, "show", "HEAD:a.md")]).toEqual([
    "Count on\nChange it\nStart",
    "3",
  ]);
  const head = git(root, "rev-parse", "HEAD");
  for (const squash of [true, false]) expect(await applyRun({ root, squash })).toMatchObject({ files: [] });
  expect(git(root, "rev-parse", "HEAD")).toBe(head);
});

test.each([true, false])(
  "a change that was applied and reverted is not said to be there (squash: %s)",
  async (squash) => {
    const root = repoWith({ "a.md": "1\n" });
    await runWith(root, [[write("a.md", "2\n")]]);
    await applyRun({ root, squash });
    git(root, "revert", "--no-edit", "HEAD");
    await expect(applyRun({ root })).rejects.toThrow("took back its change to a.md");
    sh(root, "echo 3 > a.md; git commit -qam Later");
    expect(await applyRun({ root, squash })).toMatchObject({ files: [] });
  },
);

test.skipIf(!has("ssh-keygen"))("a squash is signed, and a follow-up then starts from the checkout", async () => {
  const root = repoWith({ "a.md": "1\n" });
  const { id } = await runWith(root, [[write("a.md", "2\n")]]);
  sh(root, "git config gpg.format ssh; git config commit.gpgSign true; git config user.signingKey $PWD/.git/key");
  const before = checkoutState(root);
  await expect(applyRun({ root, squash: true })).rejects.toThrow("as it was");
  expect(checkoutState(root)).toEqual(before);
  sh(root, "ssh-keygen -qt ed25519 -N '' -f .git/key");
  await applyRun({ root, message: "#1 is done" });
  expect(git(root, "cat-file", "commit", "HEAD")).toMatch(/SSH SIGNATURE.*\n#1 is done$/s);
  const next = await runWith(root, [[write("a.md", "3\n")]], { from: id });
  expect(git(root, "rev-parse", `${next.branch}^`)).toBe(git(root, "rev-parse", "HEAD"));
});

test("diff shows a move as a move, in the middle of a stage and once the clone is gone", async () => {
  const root = repoWith({ "old name.md": "one\ntwo\n", "a.md": "1\r\n" });
  const stop = new AbortController();
  const turns = [[shell("mv 'old name.md' '新 名.md'"), write("a.md", "2\r\n")], [shell("true")]];
  let requests = 0;
  const onEvent = ({ type }) => type === "request" && ++requests === 2 && stop.abort();
  expect(await runWith(root, turns, { signal: stop.signal, onEvent })).toMatchObject({ status: "paused" });
  const paused = await diffRun({ root });
  expect(paused.files).toEqual([
    { file: "a.md", added: 1, removed: 1 },
    { file: "新 名.md", movedFrom: "old name.md", added: 0, removed: 0 },
  ]);
  const { summary } = await runWith(root, turns);
  expect(summary).toContain("- old name.md → 新 名.md (moved)\n");
  expect((await diffRun({ root })).diff).toBe(paused.diff);
  writeFiles(root, { ".git/patch": paused.diff });
  expect(sh(root, "git apply .git/patch 2>/dev/null; ls")).toBe("a.md\n新 名.md");
});
