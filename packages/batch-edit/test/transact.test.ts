import {
  chmodSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { execaSync } from "execa";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { FileState } from "../src/index.js";
import { hashOf } from "../src/store/record.js";
import { interceptSteps } from "./fixtures/faults.mjs";
import { codes, edit, project } from "./project.js";

type Tree = Record<string, FileState>;

const file = (text: string, executable = false) => ({ content: Buffer.from(text, "latin1"), executable });

/** Files and links as `transact` describes them. An empty folder shows up as a difference. */
function readTree(root: string, folder = ""): Tree {
  const names = readdirSync(path.join(root, folder));
  if (folder && names.length === 0) return { [folder]: { link: "(an empty folder)" } };
  const trees = names.map((base) => {
    const name = path.posix.join(folder, base);
    const full = path.join(root, name);
    const stats = lstatSync(full);
    if (stats.isDirectory()) return readTree(root, name);
    if (stats.isSymbolicLink()) return { [name]: { link: readlinkSync(full) } };
    return { [name]: { content: readFileSync(full), executable: (stats.mode & 0o100) !== 0 } };
  });
  return Object.assign({}, ...trees);
}

function between(old: Tree, now: Tree) {
  const made = project();
  for (const [name, state] of Object.entries(old)) {
    mkdirSync(path.dirname(made.at(name)), { recursive: true });
    if ("link" in state) symlinkSync(state.link, made.at(name));
    else writeFileSync(made.at(name), state.content, { mode: state.executable ? 0o755 : 0o644 });
  }
  const updates = Object.keys({ ...old, ...now }).map((name) => ({
    path: made.at(name),
    before: old[name] ?? null,
    after: now[name] ?? null,
  }));
  return { ...made, updates, state: () => readTree(made.root) };
}

const OLD: Tree = {
  image: file("\xff\0old"),
  script: file("run"),
  "gone/a": file("a", true),
  "was-folder/deep/b": file("b"),
  "was-file": file("c"),
  "was-link": { link: "gone" },
};
const NEW: Tree = {
  image: file("\xfe\0\nnew"),
  script: file("run", true),
  "was-folder": { link: "nowhere" },
  "was-file/d": file("d", true),
  "was-link/a": file("e"),
};

describe.runIf(process.platform !== "win32")("transact (POSIX only)", () => {
  test("leads from any tree to any other, or back to the first if any one step fails", async () => {
    const name = fc.array(fc.constantFrom("a", "b"), { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
    const state = fc.oneof(
      fc.tuple(fc.constantFrom("", "a", "\xff\0\n"), fc.boolean()).map((parts) => file(...parts)),
      fc.constantFrom("a", "b", "..", "a/b").map((link) => ({ link })),
    );
    const tree = fc
      .array(fc.tuple(name, state), { maxLength: 5 })
      .map((all) => Object.fromEntries(all.filter(([one]) => !all.some(([other]) => other.startsWith(`${one}/`)))));
    const outcomes = { done: 0, failed: 0 };
    await fc.assert(
      fc.asyncProperty(tree, tree, fc.nat(45), async (old, now, failing) => {
        const { editor, updates, state: found } = between(old, now);
        let steps = 0;
        const fail = () => {
          throw Object.assign(new Error("disk full"), { code: "ENOSPC" });
        };
        // Removing an emptied folder is tidying, whose failure is ignored.
        const onStep = (step: string) => (step !== "rmdirSync" && ++steps === failing ? fail : undefined);
        const stop = interceptSteps(onStep, { onlyChanges: true });
        const error = await editor.transact(updates).catch(String).finally(stop);
        outcomes[error ? "failed" : "done"]++;
        expect(error ?? "disk full").toContain("disk full");
        expect(found()).toEqual(error ? old : now);
        expect(editor.history()).toEqual([]);
      }),
      { numRuns: 200 },
    );
    expect(Math.min(outcomes.done, outcomes.failed)).toBeGreaterThan(30);
  });

  test("killed at any step that changes a name, it ends all old or all new", async () => {
    let at = 0;
    for (let killed = true; killed; ) {
      const { editor, inChild, updates, state, journalDir } = between(OLD, NEW);
      const kill = { at: ++at, step: "^(rename|unlink|rmdir|mkdir|symlink)Sync" };
      const { signal, stderr } = await inChild({ calls: [["transact", updates]], kill });
      killed = signal === "SIGKILL";
      rmSync(path.join(journalDir, "edit.lock"), { force: true, recursive: true });
      const [recovery] = await editor.recover();
      const isOld = killed && recovery?.outcome !== "completed";
      expect([at, stderr, state()]).toEqual([at, "", isOld ? OLD : NEW]);
    }
    expect(at).toBeGreaterThan(15);
  });

  test.each([
    ["other content", ({ at }) => writeFileSync(at("image"), "mine"), "image"],
    ["another mode", ({ at }) => chmodSync(at("gone/a"), 0o644), "gone/a"],
    ["a file in a folder that is to go", ({ at }) => writeFileSync(at("was-folder/deep/mine"), ""), "deep/mine"],
  ])("refuses %s", async (_, disturb, named) => {
    const made = between(OLD, NEW);
    disturb(made);
    const disturbed = made.state();
    const refusal = { code: "changed-since", message: expect.stringContaining(named) };
    await expect(made.editor.transact(made.updates)).rejects.toMatchObject(refusal);
    expect(made.state()).toEqual(disturbed);
  });

  test("never reaches outside the roots, by name, link or hard link", async () => {
    const outside = scratchDir({ a: "theirs" });
    const { editor, at, read } = between({ out: { link: outside } }, {});
    linkSync(path.join(outside, "a"), at("twin"));
    const write = (target: string) => editor.transact([{ path: target, after: file("ours") }]);
    await expect(write(path.join(outside, "a"))).rejects.toMatchObject({ code: "forbidden" });
    await expect(write(at("out/a"))).rejects.toMatchObject({ code: "changed-since" });
    await editor.transact([{ path: at("out/a"), after: null }]);
    await write(at("twin"));
    expect([read("twin"), read("out/a")]).toEqual(["ours", "theirs"]);
  });
});

test.each(["node_modules/.pnpm/a@1/node_modules/a", "env/lib/python3.12/site-packages/a"])(
  "an edit in %s reaches neither the store nor an identical file",
  async (folder) => {
    const stored = path.join(scratchDir({ blob: "one" }), "blob");
    const { editor, at, read } = project();
    mkdirSync(at(folder), { recursive: true });
    const names = ["a", "b", "c"].map((name) => `${folder}/${name}`);
    for (const name of names) linkSync(stored, at(name));
    expect(codes(await editor.apply([edit(`${folder}/a`, "one", "1"), edit(`${folder}/b`, "one", "2")]))).toBe(
      "applied",
    );
    expect([...names.map(read), readFileSync(stored, "utf8")]).toEqual(["1", "2", "one", "one"]);
    await editor.undo();
    expect(names.map(read)).toEqual(["one", "one", "one"]);
  },
);

const run = (program: string, ...args: string[]) => execaSync(program, args, { reject: false });
const hasAttributeTools = !run("setfacl", "--version").failed && !run("setfattr", "--version").failed;

describe.runIf(hasAttributeTools)("ACLs and extended attributes (needs acl and attr)", () => {
  const traits = (name: string) => [
    statSync(name).mode,
    run("getfattr", "-dm-", "-ehex", name).stdout.split("\n").slice(1).sort(),
  ];

  test("are kept by edits, transactions and undo, and a folder's default ACL is not gained", async ({ skip }) => {
    const { editor, root, at } = project({ marked: "1", labelled: "1", plain: "1" });
    skip(run("setfattr", "-n", "user.note", "-v", "keep", at("marked")).failed);
    run("setfacl", "-m", "u:1234:rw,g::-", at("marked"));
    run("setfattr", "-n", "trusted.label", "-v", "root's", at("labelled"));
    run("setfacl", "-dm", "u:4321:rw", root);
    const names = ["marked", "labelled", "plain"];
    const all = () => names.map(at).map(traits);
    const before = all();
    expect(codes(await editor.apply(names.map((name) => edit(name, "1", "2"))))).toBe("applied");
    expect(all()).toEqual(before);
    await editor.undo();
    await editor.transact(names.map((name) => ({ path: at(name), after: file("3") })));
    expect(all()).toEqual(before);
  });
});

test("a journal of version 1 is recovered and undone", async () => {
  const { editor, at, journalDir, tree } = project({ done: "new", torn: "nld", renamed: "new" });
  const [before, after] = ["old", "new"].map((text) => hashOf(Buffer.from(text)));
  const { mode, uid, gid } = statSync(at("done"));
  const entry = {
    before,
    after,
    patches: [{ at: 0, removed: "old", added: "new" }],
    owner: { mode: mode & 0o777, uid, gid },
  };
  const record = (...files: object[]) => JSON.stringify({ version: 1, files, folders: [] });
  writeFiles(journalDir, {
    [`done/${Date.now() - 1}-1.json`]: record({ ...entry, path: at("done"), temp: at(".gone.tmp") }),
    [`${Date.now()}-1.committing`]: record(
      { ...entry, path: at("torn"), original: "old" },
      { ...entry, path: at("renamed"), temp: at(".gone.tmp") },
    ),
  });
  expect(await editor.recover()).toMatchObject([{ outcome: "rolled-back" }]);
  await editor.undo();
  expect(tree()).toEqual({ done: "old", torn: "old", renamed: "old" });
  expect(statSync(at("renamed")).mode).toBe(mode);
});
