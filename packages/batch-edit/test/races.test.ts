import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, closeSync, linkSync, openSync, renameSync, rmSync, writeFileSync, writeSync } from "node:fs";
import native from "fs-native-extensions";
import { afterEach, describe, expect, test, vi } from "vitest";
import { interceptSteps } from "./fixtures/faults.mjs";
import { edit, project } from "./project.js";

const OLD = { a: "one", b: "two", gone: "three" };
const BATCH = [edit("a", "one", "1"), edit("b", "two", "2"), { file_path: "gone", op: "delete" }, edit("new", "", "4")];
const WRITERS = {
  "in place": (file) => writeFileSync(file, "USR"),
  "by appending": (file) => appendFileSync(file, "USR"),
  "by rename": (file) => {
    writeFileSync(`${file}~`, "USR");
    renameSync(`${file}~`, file);
  },
};
const fails = (code) => () => {
  throw Object.assign(new Error(code), { code });
};

afterEach(() => vi.restoreAllMocks());

describe.runIf(process.platform === "linux").each(["one step", "several steps"])("where names trade in %s", (how) => {
  /** Calls `act` before the `at`th change to the project that a batch makes. Nothing if it makes fewer. */
  async function withStep(at, act) {
    if (how === "several steps") vi.spyOn(native, "swapSync").mockImplementation(fails("EINVAL"));
    const made = project(OLD);
    let steps = 0;
    const onStep = (name, [target]) =>
      (name === "fsync" || String(target).startsWith(made.at(""))) && ++steps === at ? act(made) : undefined;
    const stop = interceptSteps(onStep, { onlyChanges: true });
    const result = await made.editor.apply(BATCH).finally(stop);
    return steps >= at && { ...made, result };
  }

  test.each([...Object.keys(WRITERS).map((writer) => [writer, "b"]), ["in place", "gone"], ["by rename", "new"]])(
    "no moment loses a save %s to %s",
    async (writer, name) => {
      let at = 0;
      for (;;) {
        const made = await withStep(++at, (each) => WRITERS[writer](each.at(name)));
        if (!made) break;
        const tree = made.tree();
        expect([at, tree[name]]).toEqual([at, expect.stringContaining("USR")]);
        expect(tree.a).toBe(made.result.status === "applied" ? "1" : "one");
        expect(Object.keys(tree).filter((each) => each.startsWith("."))).toEqual([]);
        if (writer === "by appending") expect(Object.values(tree).join()).toMatch(/two|2/);
      }
      expect(at).toBeGreaterThan(10);
    },
  );

  test("an error at any step leaves the old files", async () => {
    for (let at = 1; ; at++) {
      const made = await withStep(at, () => fails("EIO"));
      if (!made) break;
      expect([at, made.tree()]).toEqual([at, made.result.status === "applied" ? { a: "1", b: "2", new: "4" } : OLD]);
    }
  });
});

test.runIf(process.platform === "linux")("writes to both the old file and the new are both kept", async () => {
  const { editor, at, tree, read } = project(OLD);
  const descriptor = openSync(at("b"), "a");
  const stop = interceptSteps((name) => {
    if (name !== "fsync" || read("b") !== "2") return;
    writeSync(descriptor, " late");
    appendFileSync(at("b"), " later");
  });
  const result = await editor.apply(BATCH).finally(stop);
  closeSync(descriptor);
  expect(result.failures[0].message).toContain("b.conflict-1");
  expect(tree()).toEqual({ ...OLD, b: "two late", "b.conflict-1": "2 later" });
});

test.runIf(process.platform === "linux")("a save that a crash left aside comes back", async () => {
  const { editor, inChild, at, tree, journalDir } = project(OLD);
  await inChild({ calls: [["apply", BATCH]], kill: { step: "^unlinkSync .*old$", at: 1 } });
  appendFileSync(at(Object.keys(tree()).find((name) => name.endsWith("-0.old"))), " late");
  rmSync(`${journalDir}/edit.lock`, { recursive: true });
  expect(await editor.recover()).toMatchObject([{ outcome: "rolled-back" }]);
  expect(tree()).toEqual({ ...OLD, a: "one late" });
});

test.each(Object.keys(WRITERS))("a hard-linked file keeps a save %s after the last check", async (writer) => {
  const { editor, at, read } = project(OLD);
  linkSync(at("b"), at("twin"));
  let isSaved = false;
  const stop = interceptSteps((name, [file, flags]) => {
    if (isSaved || name !== "openSync" || file !== at("b") || !(flags & 3)) return;
    isSaved = true;
    WRITERS[writer](at("b"));
  });
  expect((await editor.apply(BATCH).finally(stop)).status).toBe("refused");
  expect([read("a"), read("b")]).toEqual(["one", expect.stringContaining("USR")]);
});

test.runIf(process.platform === "linux").each([
  ["edited", edit("out", "one", "1"), { out: "1\ntwo\n" }],
  ["moved", { file_path: "out", op: "move", new_str: "moved" }, { moved: "one\ntwo\n" }],
])("a program that keeps a file open still writes to it once it is %s", async (_, entry, expected) => {
  const { editor, at, tree } = project({ out: "one\n" });
  const descriptor = openSync(at("out"), "a");
  const logger = spawn("cat", { stdio: ["pipe", descriptor, "ignore"] });
  closeSync(descriptor);
  const { status } = await editor.apply([entry]);
  logger.stdin.end("two\n");
  await once(logger, "close");
  expect([status, tree()]).toEqual(["applied", expected]);
});
