import { appendFileSync, existsSync, linkSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { flush } from "../src/store/disk.js";
import { interceptSteps } from "./fixtures/faults.mjs";
import { codes, edit, project, RUN_BATCH } from "./project.js";

const OLD = { a: "one", b: "two", linked: "three, at length", twin: "three, at length" };
const NEW = {
  a: "1",
  b: "2",
  linked: "THREE, AT GREATER LENGTH",
  twin: "THREE, AT GREATER LENGTH",
  new: null,
  "new/c": "4",
};
const BATCH = [
  edit("a", "one", "1"),
  edit("b", "two", "2"),
  edit("linked", OLD.linked, NEW.linked),
  edit("new/c", "", "4"),
];
const APPLY = [["apply", BATCH]];

function everyKindOfFile() {
  const made = project({ a: OLD.a, b: OLD.b, linked: OLD.linked });
  linkSync(made.at("linked"), made.at("twin"));
  const openRecords = () =>
    (existsSync(made.journalDir) ? readdirSync(made.journalDir) : []).filter((name) => /^\d/.test(name));
  /** Runs the calls in a process that is killed at a step. Its lock is then cleared, rather than waited out each time. */
  const crash = async (calls: unknown[], kill: { at: number; step?: string }) => {
    const { signal, stderr } = await made.inChild({ calls, kill });
    expect(stderr).toBe("");
    rmSync(path.join(made.journalDir, "edit.lock"), { force: true, recursive: true });
    return signal === "SIGKILL";
  };
  return { ...made, openRecords, crash };
}

const diskFull = () => {
  throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
};

describe("an error", () => {
  test("at any one step leaves all old or all new, as the result says, and nothing else", async () => {
    const failedAt = new Set();
    for (let at = 1, steps = 1; steps >= at - 1; at++) {
      const { editor, tree, openRecords } = everyKindOfFile();
      await editor.apply([edit("a", "absent", "")]);
      steps = 0;
      const stop = interceptSteps((name: string) => (++steps === at && failedAt.add(name) ? diskFull : undefined));
      const { status } = await editor.apply(BATCH).finally(stop);
      expect([at, tree(), openRecords()]).toEqual([at, status === "applied" ? NEW : OLD, []]);
    }
    expect([...failedAt]).toEqual(expect.arrayContaining(["writeFileSync", "fsync", "renameSync", "ftruncateSync"]));
  });

  test("in one flush is thrown only when the other files are closed", async () => {
    const { at } = everyKindOfFile();
    const steps = [];
    const stop = interceptSteps((name: string) => (steps.push(name) === 2 ? diskFull : undefined));
    await expect(flush([at("a"), at("b")], []).finally(stop)).rejects.toThrow("ENOSPC");
    expect(steps.filter((name) => name === "closeSync")).toHaveLength(2);
  });

  test("that also stops the rollback is reported, and the next call restores the files", async () => {
    const { editor, call, tree } = everyKindOfFile();
    let renames = 0;
    const stop = interceptSteps((name: string) => (name === "renameSync" && ++renames > 2 ? diskFull : undefined));
    const reply = await call({ replacements: BATCH }).finally(stop);
    expect(reply).toEqual({ isError: true, text: expect.stringContaining("Rolling back failed") });
    expect(codes(await editor.apply(BATCH))).toBe("applied");
    expect(tree()).toEqual(NEW);
  });
});

test("a change by someone else during the commit is kept, and the batch is held", async () => {
  const { call, at, tree } = everyKindOfFile();
  const stop = interceptSteps((name: string) => (name === "fsync" ? writeFileSync(at("b"), "two!") : undefined));
  const { text } = await call({ replacements: BATCH }).finally(stop);
  expect(text).toContain("changed by someone else");
  expect(tree()).toEqual({ ...OLD, b: "two!" });
  await call({ resume: /"(b\w{5})"/.exec(text)?.[1] });
  expect(tree()).toEqual({ ...NEW, b: "2!" });
});

test("a stalled process leaves alone a batch that another has since completed and built on", async () => {
  const { editor, settings, journalDir, tree, read } = everyKindOfFile();
  let overtaken = false;
  const stop = interceptSteps((name: string) => {
    if (overtaken || name !== "fsync" || read("a") !== NEW.a) return;
    overtaken = true;
    rmSync(path.join(journalDir, "edit.lock"), { recursive: true });
    const input = JSON.stringify({ settings, calls: [["apply", [edit("a", "1", "1 more")]]] });
    execaSync(process.execPath, [RUN_BATCH], { input });
  });
  await expect(editor.apply(BATCH).finally(stop)).rejects.toMatchObject({ code: "outcome-unknown" });
  expect(tree()).toEqual({ ...NEW, a: "1 more" });
});

test("a cancelled call changes nothing", async () => {
  const { editor, tree } = everyKindOfFile();
  expect(codes(await editor.apply(BATCH, { signal: AbortSignal.abort() }))).toEqual(["not-written"]);
  expect(tree()).toEqual(OLD);
});

describe.runIf(process.platform !== "win32").concurrent("kill -9 (POSIX only)", () => {
  const secondRename = { step: "^renameSync .*tmp$", at: 2 };

  test.for([
    ["a batch", APPLY, async () => {}],
    ["an undo", [["undo"]], (made) => made.editor.apply(BATCH)],
    ["a recovery", [["recover"]], (made) => made.crash(APPLY, secondRename)],
  ] as [string, unknown[], (made: ReturnType<typeof everyKindOfFile>) => Promise<unknown>][])(
    "at any step of %s is mended by the next start",
    async ([, calls, prepare], { expect }) => {
      let at = 0;
      for (let killed = true; killed; ) {
        const made = everyKindOfFile();
        await prepare(made);
        killed = await made.crash(calls, { at: ++at });
        await made.editor.recover();
        const isNew = made.read("a") === NEW.a;
        expect([at, made.tree(), made.openRecords()]).toEqual([at, isNew ? NEW : OLD, []]);
        expect(made.editor.history()).toHaveLength(isNew ? 1 : 0);
      }
      expect(at).toBeGreaterThan(10);
    },
  );

  test.for([
    ["a file not yet replaced", "b", { ...OLD, b: "two later" }, "rolled-back"],
    ["a file already replaced", "a", { ...NEW, a: "1 later" }, "completed"],
    [
      "a file written in place",
      "twin",
      { ...OLD, linked: `${NEW.twin} later`, twin: `${NEW.twin} later` },
      "rolled-back",
    ],
  ] as const)("never costs a later change to %s", async ([, name, expected, outcome], { expect }) => {
    const { crash, editor, at, tree } = everyKindOfFile();
    await crash(APPLY, secondRename);
    appendFileSync(at(name), " later");
    expect(await editor.recover()).toMatchObject([{ outcome, kept: [expect.any(String)] }]);
    expect(tree()).toEqual(expected);
  });

  test("leaves a lock that the next editor outlasts", async ({ expect }) => {
    const { inChild, editor, journalDir, tree } = everyKindOfFile();
    await inChild({ calls: APPLY, kill: secondRename });
    expect(existsSync(path.join(journalDir, "edit.lock"))).toBe(true);
    expect(codes(await editor.apply(BATCH))).toBe("applied");
    expect(tree()).toEqual(NEW);
  });
});
