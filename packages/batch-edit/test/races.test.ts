import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  closeSync,
  existsSync,
  linkSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import native from "fs-native-extensions";
import { afterEach, describe, expect, test, vi } from "vitest";
import { stillOpen } from "../src/store/open-files.js";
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
  await inChild({ calls: [["apply", BATCH]], kill: { step: "^renameSync .*old$", at: 1 } });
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

/** A program that has the file open, and appends to it when the returned function is called. */
function holding(file) {
  const descriptor = openSync(file, "a");
  const logger = spawn("cat", { stdio: ["pipe", descriptor, "ignore"] });
  closeSync(descriptor);
  return () => once(logger.stdin.end("two\n") && logger, "close");
}

describe.runIf(process.platform === "linux")("a program that keeps a file open", () => {
  const move = { op: "move", new_str: "b.js" };

  test("loses no later output, whatever the batch does to the file", async () => {
    const names = ["edited.js", "a.js", "both.js", "gone", "quiet.js"];
    const { editor, at, tree, journalDir } = project(Object.fromEntries(names.map((name) => [name, "one\n"])));
    const writes = names.slice(0, 4).map((name) => holding(at(name)));
    const edits = ["edited.js", "both.js", "quiet.js"].map((name) => edit(name, "one", "1"));
    const others = [
      { file_path: "a.js", ...move },
      { file_path: "both.js", ...move, new_str: "c.js" },
      { file_path: "gone", op: "delete" },
    ];
    expect((await editor.apply([...edits, ...others])).status).toBe("applied");
    const waiting = () => readdirSync(`${journalDir}/displaced`).filter((name) => !name.endsWith(".json"));
    await expect.poll(waiting, { timeout: 20_000 }).toHaveLength(3);
    await Promise.all(writes.map((write) => write()));
    await expect.poll(() => readdirSync(`${journalDir}/displaced`), { timeout: 20_000 }).toEqual([]);
    const late = ["b.js", "edited.js.conflict-1", "both.js.conflict-1", "gone.conflict-1"].map((name) => [
      name,
      "one\ntwo\n",
    ]);
    expect(tree()).toEqual({ "edited.js": "1\n", "c.js": "1\n", "quiet.js": "1\n", ...Object.fromEntries(late) });
  });

  test.each(["out.log", "linked.js"])("is not written over in %s", async (name) => {
    const { editor, at, read } = project({ "out.log": "one\n", "linked.js": "one\n" });
    linkSync(at("linked.js"), at("twin"));
    const write = holding(at(name));
    const { failures } = await editor.apply([edit(name, "one", "1")]);
    await write();
    expect([failures[0].message, read(name)]).toEqual([expect.stringContaining("Another program has"), "one\ntwo\n"]);
  });

  test.runIf(existsSync("/usr/bin/lsof"))("is found as on other systems too", async () => {
    const { at } = project({ "名 a": "", b: "" });
    const write = holding(at("名 a"));
    vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
    expect([...(await stillOpen([at("名 a"), at("b")]).finally(write))]).toEqual([at("名 a")]);
  });
});

test.runIf(process.platform === "linux")("a write in the instant of an edit in place waits for it", async () => {
  const { editor, at, read } = project({ a: "one, at length\n" });
  linkSync(at("a"), at("twin"));
  let ended: Promise<unknown> | undefined;
  const stop = interceptSteps((name, [target]) => {
    if (ended || name !== "ftruncateSync" || typeof target !== "number") return;
    ended = once(spawn("sh", ["-c", 'echo mine >> "$0"', at("twin")]), "close");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
  });
  await editor.apply([edit("a", "one, at length", "1")]).finally(stop);
  await ended;
  expect(read("a")).toBe("1\nmine\n");
});
