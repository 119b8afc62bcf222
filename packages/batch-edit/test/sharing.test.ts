import { chmodSync, chownSync, statSync } from "node:fs";
import path from "node:path";
import { execa, execaSync } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { codes, edit, project, RUN_BATCH } from "./project.js";

const isRoot = process.getuid?.() === 0;
const OTHER_USER = 54_321;

test("parallel calls and parallel processes lose no edit", async () => {
  const slots = Array.from({ length: 50 }, (_, slot) => `<${slot}>`);
  const { editor, inChild, read } = project({ a: slots.join(""), b: slots.join("") });
  const batches = slots.map((slot) => ["a", "b"].map((file) => edit(file, slot, "+")));
  await Promise.all([
    ...[0, 10, 20, 30].map((from) =>
      inChild({ calls: batches.slice(from, from + 10).map((batch) => ["apply", batch]) }),
    ),
    ...batches.slice(40).map((batch) => editor.apply(batch)),
  ]);
  expect([read("a"), read("b")]).toEqual(["+".repeat(50), "+".repeat(50)]);
  expect(editor.history()).toHaveLength(50);
});

describe.runIf(isRoot)("owners (needs root, to act as two users)", () => {
  test("root's edit leaves a user's file theirs", async () => {
    const { editor, at } = project({ a: "x" });
    chownSync(at("a"), OTHER_USER, OTHER_USER);
    chmodSync(at("a"), 0o4750);
    expect(codes(await editor.apply([edit("a", "x", "y")]))).toBe("applied");
    expect(statSync(at("a"))).toMatchObject({ uid: OTHER_USER, gid: OTHER_USER, mode: 0o104750 });
  });

  test("an ordinary user edits what they may write, keeps its owner, and is refused the rest", async () => {
    const names = ["own", "shared", "foreign-group", "closed/own", "roots", "private"];
    const { root, journalDir, inChild, at, tree } = project(Object.fromEntries(names.map((name) => [name, "x"])));
    chmodSync(path.dirname(root), 0o755);
    for (const owned of [root, path.dirname(journalDir), at("own"), at("closed/own")]) {
      chownSync(owned, OTHER_USER, OTHER_USER);
    }
    chownSync(at("foreign-group"), OTHER_USER, 0);
    chmodSync(at("shared"), 0o666);
    chmodSync(at("private"), 0o600);
    const owners = () => names.map((name) => statSync(at(name))).map(({ uid, gid, mode }) => [uid, gid, mode]);
    const [ownersBefore, treeBefore] = [owners(), tree()];
    const edits = names.map((name) => edit(name, "x", "longer"));
    const calls = [
      ["apply", edits],
      ["apply", [edits[0], edit("closed/new", "", "y")]],
      ["apply", edits.slice(0, 4)],
      ["apply", [edits[0], edits[2], edits[3]]],
    ];

    const { stdout } = await inChild({ calls, user: OTHER_USER });
    expect(JSON.parse(stdout).map(codes)).toEqual([
      ["unfit-file", "unfit-file"],
      ["not-written"],
      ["not-written"],
      "applied",
    ]);
    // Nothing keeps its owner's programs out of another user's file.
    expect(stdout).toContain("DEVFLOW_WRITE_UNLOCKED");
    vi.stubEnv("DEVFLOW_WRITE_UNLOCKED", "1");
    onTestFinished(() => vi.unstubAllEnvs());
    await inChild({ calls: [["apply", [edits[1]]]], user: OTHER_USER });
    expect(tree()).toEqual({ ...treeBefore, ...Object.fromEntries(names.slice(0, 4).map((name) => [name, "longer"])) });
    expect(owners()).toEqual(ownersBefore);
    await inChild({ calls: [["undo", 2]], user: OTHER_USER });
    expect([tree(), owners()]).toEqual([treeBefore, ownersBefore]);
  });
});

const UNSHARE = isRoot ? "-m" : "-rm";
const canMount = !execaSync("unshare", [UNSHARE, "true"], { reject: false }).failed;

test.runIf(canMount).each(["b", "linked"])("a really full disk at %s rolls back (needs unshare)", async (name) => {
  const { root, settings } = project();
  const script = `mount -t tmpfs -o size=64k none "$0" && cd "$0" && echo one >a && echo two >b && echo two >linked &&
    ln linked twin && "$1" "$2" && ls -A && cat a b twin`;
  const calls = [["apply", [edit("a", "one", "1"), edit(name, "two", "2".repeat(200_000))]]];
  const { stdout } = await execa("unshare", [UNSHARE, "sh", "-c", script, root, process.execPath, RUN_BATCH], {
    input: JSON.stringify({ settings, calls }),
  });
  expect(stdout.split("\n")).toEqual([
    expect.stringMatching(/refused.*ENOSPC/),
    ..."a b linked twin one two two".split(" "),
  ]);
});
