import { appendFileSync, linkSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { git, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { createBatchEditor } from "../src/index.js";
import { edit, project } from "./project.js";

test("undo walks back through batches, one or several at a time", async () => {
  const { editor, at, tree } = project({ a: "\ufeffone\r\n" });
  linkSync(at("a"), at("twin"));
  const start = tree();
  await editor.apply([edit("a", "one", "two\nlines"), edit("new/b", "", "b")]);
  await editor.apply([edit("twin", "two", "三"), edit("new/b", "b", "c")]);
  const middle = tree();
  await editor.write("a", "whole");
  expect(await editor.undo()).toEqual([{ time: expect.any(String), files: [at("a")] }]);
  expect(tree()).toEqual(middle);
  await expect(editor.undo(3)).rejects.toThrow("Only 2");
  await editor.undo(2);
  expect(tree()).toEqual(start);
  await expect(editor.undo()).rejects.toMatchObject({ code: "nothing-to-undo" });
});

test("undo changes nothing if any file has changed since", async () => {
  const { editor, at, tree } = project({ a: "x", b: "x" });
  await editor.apply([edit("a", "x", "y"), edit("b", "x", "y")]);
  appendFileSync(at("b"), "!");
  await expect(editor.undo()).rejects.toThrow(`Changed since: ${at("b")}`);
  expect(tree()).toEqual({ a: "y", b: "y!" });
});

test("projects that share a journal undo only their own batches", async () => {
  const one = project({ a: "x" });
  const other = project({ a: "x" }, { journalDir: one.journalDir });
  for (const { editor } of [one, other]) await editor.apply([edit("a", "x", "y")]);
  await one.editor.undo();
  expect([one.read("a"), other.read("a")]).toEqual(["x", "y"]);
});

test("the journal is private and out of git, even inside the repository", async () => {
  const root = scratchRepo({ a: "x" });
  const journalDir = path.join(root, "state");
  await createBatchEditor({ roots: [root], cwd: root, journalDir }).apply([edit("a", "x", "y")]);
  expect(git(root, "status", "--porcelain")).toBe(" M a");
  if (process.platform === "win32") return;
  for (const name of ["", ...readdirSync(journalDir, { recursive: true, encoding: "utf8" })]) {
    // A displaced file keeps its own mode, inside a private folder.
    if (!/\.json\.\d+$/.test(name)) expect(statSync(path.join(journalDir, name)).mode & 0o077).toBe(0);
  }
});

test.each([
  ["number", Array.from({ length: 250 }, (_, age) => `${Date.now() - age}-10`), 200],
  ["size", [1, 2, 3].map((age) => `${Date.now() - age}-30000000`), 3],
  ["age", [1, 40].map((days) => `${Date.now() - days * 86_400_000}-10`), 2],
])("history is bounded in %s", async (_, ids, left) => {
  const { editor, journalDir } = project({ a: "x" });
  writeFiles(journalDir, Object.fromEntries(ids.map((id) => [`done/${id}.json`, ""])));
  await editor.apply([edit("a", "x", "y")]);
  expect(readdirSync(path.join(journalDir, "done"))).toHaveLength(left);
  expect(editor.history()).toHaveLength(1);
});

test("a record from a newer release is refused, not misread", async () => {
  const { editor, journalDir, read } = project({ a: "x" });
  await editor.apply([edit("a", "x", "y")]);
  const record = path.join(journalDir, "done", readdirSync(path.join(journalDir, "done"))[0] ?? "");
  writeFileSync(record, readFileSync(record, "utf8").replace('"version":2', '"version":3'));
  await expect(editor.undo()).rejects.toThrow("newer DevFlow");
  expect(read("a")).toBe("y");
});

test("with no place for a journal, nothing is written", async () => {
  const blocked = project({ file: "" });
  const { editor, read } = project({ a: "x" }, { journalDir: blocked.at("file/journal") });
  expect(await editor.apply([edit("a", "x", "y")])).toMatchObject({
    failures: [{ code: "not-written", message: expect.stringContaining("DEVFLOW_HOME") }],
  });
  expect(read("a")).toBe("x");
});
