import { chmodSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { inputJsonSchema } from "@devflow/core/tool";
import fc from "fast-check";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { type Edit, type Locator, replaceBatchTool } from "../src/index.js";
import { interceptSteps } from "./fixtures/faults.mjs";
import { codes, project } from "./project.js";

const CODE = "// One.\nfn one {\n  1\n}\n\nfn two {\n  1\n}\n\nfn three {\n  one()\n}\n";

/** For a language of `fn NAME {` blocks, whose every `NAME(` in the files `a` and `b` is a use. */
const locator: Locator = {
  async symbolLines(_, text, symbol) {
    const lines = text.split("\n");
    const start = lines.indexOf(`fn ${symbol} {`) + 1;
    if (start === 0) throw new Error(`no ${symbol}`);
    return { from: lines[start - 2]?.startsWith("//") ? start - 1 : start, start, to: lines.indexOf("}", start) + 1 };
  },
  async renameSites(file, name, text) {
    const sites = ["a", "b"].flatMap((base) => {
      const other = path.join(path.dirname(file), base);
      return readFileSync(other, "utf8")
        .replace("\ufeff", "")
        .split("\n")
        .flatMap((content, at) => {
          const column = content.search(`${name}(\\(| \\{)`);
          return column < 0 ? [] : { path: other, line: at + 1, column, text };
        });
    });
    return { name, sites, mentions: ["notes:3"] };
  },
  isAsRead: () => true,
};

const inA = (edits: object[]) => edits.map((edit) => ({ file_path: "a", ...edit }) as Edit);

describe("a place", () => {
  test.each([
    ["a symbol keeps its comment", [{ at: "one", new_str: "fn one {}" }], CODE.replace("{\n  1\n}", "{}")],
    [
      "or gets a new one",
      [{ at: "one", new_str: "// 1\nfn one {}" }],
      CODE.replace("One.\nfn one {\n  1\n}", "1\nfn one {}"),
    ],
    ["before a symbol's comment", [{ at: "one", op: "before", new_str: "x" }], `x\n${CODE}`],
    [
      "the first symbols deleted",
      [
        { at: "one", op: "delete" },
        { at: "two", new_str: "" },
      ],
      "fn three {\n  one()\n}\n",
    ],
    [
      "the last symbols deleted",
      [
        { at: "two", op: "delete" },
        { at: "three", op: "delete" },
      ],
      "// One.\nfn one {\n  1\n}\n",
    ],
    ["text inside a symbol", [{ at: "two", old_str: "1", new_str: "2" }], CODE.replace("two {\n  1", "two {\n  2")],
    [
      "first and last line",
      [{ old_str: "fn two {", through: "one()\n}", new_str: "x" }],
      "// One.\nfn one {\n  1\n}\n\nx\n",
    ],
    [
      "after the line of a match",
      [{ old_str: "three", op: "after", new_str: "  x" }],
      CODE.replace("three {\n", "$&  x\n"),
    ],
    ["a quoted line deleted", [{ old_str: "one()", op: "delete" }], CODE.replace("  one()\n", "")],
    ["part of a line deleted", [{ old_str: "()", op: "delete" }], CODE.replace("()", "")],
    [
      "the file's ends",
      [
        { op: "after", new_str: "y" },
        { op: "after", new_str: "z" },
        { op: "before", new_str: "x" },
      ],
      `x\n${CODE}y\nz\n`,
    ],
  ])("%s", async (_, edits, expected) => {
    const { editor, read } = project({ a: CODE.replaceAll("\n", "\r\n") }, { locator });
    expect(codes(await editor.apply(inA(edits)))).toBe("applied");
    expect(read("a")).toBe(expected.replaceAll("\n", "\r\n"));
  });

  test.each([
    [{ at: "four", new_str: "x" }, "no four"],
    [{ at: "12-13", new_str: "x" }, "it has 12"],
    [{ at: "3-2", new_str: "x" }, "no lines 3-2"],
    [{ at: "0", new_str: "x" }, "no lines 0-0"],
    [{ old_str: "fn two {", through: "}", new_str: "x" }, "fits lines 8, 12"],
    [{ old_str: "two {", through: "one()", new_str: "x" }, "must start its line"],
    [{ old_str: "fn two {", through: "fn three", new_str: "x" }, "ends with through"],
    [{ at: "three", old_str: "1", new_str: "x" }, "not found in three"],
    [{ at: "two", new_str: "5|\nfn two {}" }, "is a line number"],
    [{ old_str: "10|fn three {", new_str: "x" }, "is a line number"],
    [{ through: "}", new_str: "x" }, "first line"],
    [{ at: "one" }, "new_str is missing"],
    [{ op: "delete", new_str: "x" }, "takes no new_str"],
    [{ at: "one", op: "move", new_str: "b" }, "whole file"],
    [{ new_str: "x" }, "exists and has text"],
    [{ file_path: "absent", op: "after", new_str: "x" }, "no such file"],
    [{ file_path: "absent", op: "delete" }, "no such file"],
  ])("refuses %j", async (edit, cause) => {
    const { call, tree } = project({ a: CODE }, { locator });
    expect(await call({ replacements: inA([edit]) })).toEqual({ isError: true, text: expect.stringContaining(cause) });
    expect(tree()).toEqual({ a: CODE });
  });

  test("by line numbers is refused when stale, or when nothing can vouch for it", async () => {
    const edits = inA([{ at: "2", new_str: "x" }]);
    const stale = project({ a: CODE }, { locator: { isAsRead: () => false } });
    expect(codes(await stale.editor.apply(edits))).toEqual(["stale-address"]);
    expect(codes(await project({ a: CODE }).editor.apply(edits))).toEqual(["bad-address"]);
  });

  test("by line numbers does not follow a later read while it is held", async () => {
    const { call, at, read } = project({ a: "1\n2\n" }, { locator });
    const { text } = await call({ replacements: inA([{ at: 2, op: "delete" }]), dry_run: true });
    writeFileSync(at("a"), "0\n1\n2\n");
    expect((await call({ resume: /"(b\w{5})"/.exec(text)?.[1] })).text).toContain("changed or moved");
    expect(read("a")).toBe("0\n1\n2\n");
  });

  test("agrees with a list of lines, however it is named and the file is saved, and undoes", async () => {
    const { editor, at, read } = project({}, { locator });
    const pick = fc.record({
      from: fc.integer({ min: 1, max: 9 }),
      length: fc.nat(2),
      op: fc.constantFrom(undefined, "before", "after", "delete"),
      byText: fc.boolean(),
    });
    const form = fc.tuple(fc.constantFrom("\n", "\r\n", "\r"), fc.constantFrom("", "\ufeff"), fc.boolean());
    const lines = Array.from({ length: 9 }, (_, line) => ` é${line + 1};`);
    const outcomes = { applied: 0, refused: 0, previewed: 0 };
    await fc.assert(
      fc.asyncProperty(fc.array(pick, { minLength: 1, maxLength: 4 }), form, async (picks, [ending, bom, ended]) => {
        const places = picks.map((one, id) => ({ ...one, to: Math.min(9, one.from + one.length), text: `🌲${id}` }));
        const taken = places.filter(({ op }) => !op || op === "delete");
        const clashes = taken.some((range) =>
          places.some(({ op, from, to, text }) => {
            if (op === "before") return range.from < from && from <= range.to;
            if (op === "after") return range.from <= to && to < range.to;
            return text !== range.text && from <= range.to && range.from <= to;
          }),
        );
        const expected = lines.flatMap((line, index) => {
          const added = (op: unknown, end: "from" | "to") =>
            places.filter((place) => place.op === op && place[end] === index + 1).map(({ text }) => text);
          const kept = taken.some(({ from, to }) => from <= index + 1 && index < to) ? [] : [line];
          return [...added("before", "from"), ...added(undefined, "from"), ...kept, ...added("after", "to")];
        });
        const edits = places.map(({ from, to, op, text, byText }) => ({
          op,
          new_str: op === "delete" ? undefined : text,
          ...(byText && to > from ? { old_str: `é${from};`, through: `é${to};` } : { at: `${from}-${to}` }),
        }));

        const saved = bom + lines.join(ending) + (ended ? ending : "");
        writeFileSync(at("a"), saved);
        const result = await editor.apply(inA(edits));
        outcomes[result.status]++;
        expect(result.status).toBe(clashes ? "refused" : "applied");
        if (!clashes) {
          const staysOpen = !ended && expected.at(-1) === lines.at(-1);
          expect(read("a")).toBe(
            bom + expected.map((line, at) => (staysOpen && at === expected.length - 1 ? line : line + ending)).join(""),
          );
          await editor.undo();
        }
        expect(read("a")).toBe(saved);
      }),
      { numRuns: 200 },
    );
    expect(Math.min(outcomes.applied, outcomes.refused)).toBeGreaterThan(30);
  });
});

describe("files", () => {
  const START = { a: "one", b: "two", image: Buffer.from([0, 255]) };
  const BATCH = [
    { file_path: "a", old_str: "o", new_str: "O" },
    { op: "move", new_str: "lib/c" },
    { file_path: "lib/c", old_str: "e", new_str: "E" },
    { file_path: "b", op: "delete" },
    { file_path: "image", op: "move", new_str: "picture" },
    { file_path: "d", new_str: "new" },
  ];

  test("are edited, moved, deleted and created together, and undone with their modes", async () => {
    const { call, editor, at, tree } = project(START);
    for (const name of ["a", "b"]) chmodSync(at(name), 0o751);
    const [before, { mode }] = [tree(), statSync(at("a"))];
    expect((await call({ replacements: BATCH, dry_run: true })).text).toContain("--- b\n+++ /dev/null");
    expect((await call({ replacements: BATCH })).text).toContain("lib/c: moved\nb: deleted");
    expect(tree()).toEqual({ lib: null, "lib/c": "OnE", picture: before.image, d: "new" });
    expect([statSync(at("lib/c")).mode, readFileSync(at("picture"))]).toEqual([mode, START.image]);
    await call({ replacements: [{ file_path: "lib/c", op: "move", new_str: "b" }] });
    await editor.undo(2);
    expect([tree(), statSync(at("a")).mode, statSync(at("b")).mode]).toEqual([before, mode, mode]);
  });

  test("are all back after an error at any step", async () => {
    const { call, tree } = project(START);
    const before = tree();
    const fail = () => {
      throw new Error("disk full");
    };
    let at = 1;
    for (; ; at++) {
      let steps = 0;
      const stop = interceptSteps(() => (++steps === at ? fail : undefined), { onlyChanges: true });
      if (!(await call({ replacements: BATCH }).finally(stop)).isError) break;
      expect([at, tree()]).toEqual([at, before]);
    }
    expect(at).toBeGreaterThan(15);
  });

  test("are not brought back over a newer one", async () => {
    const { editor, at, read } = project(START);
    await editor.apply(inA([{ op: "delete" }]));
    writeFileSync(at("a"), "mine");
    await expect(editor.undo()).rejects.toMatchObject({ code: "changed-since" });
    expect(read("a")).toBe("mine");
  });

  test.runIf(process.platform !== "win32").each([
    [[{ file_path: "a", op: "move", new_str: "b" }], "exists already"],
    [[{ file_path: "a", op: "move", new_str: "b/c" }], "cannot be checked"],
    [[{ file_path: "a", op: "move", new_str: "../out" }], "outside"],
    [[{ file_path: "a", op: "move", new_str: ".git/hooks/pre-commit" }], "protected"],
    [[{ file_path: "a", op: "move", new_str: "secret2" }], "guarded"],
    [[{ file_path: "secret", op: "move", new_str: "c" }], "guarded"],
    [[{ file_path: "secret", op: "delete" }], "guarded"],
    [[{ file_path: "link", op: "delete" }], "symbolic link"],
    [
      [
        { file_path: "a", op: "move", new_str: "c" },
        { file_path: "b", op: "move", new_str: "c" },
      ],
      "moved here too",
    ],
    [
      [
        { file_path: "a", op: "move", new_str: "c" },
        { file_path: "c", new_str: "x" },
      ],
      "exists and has text",
    ],
    [
      [
        { file_path: "a", op: "move", new_str: "c" },
        { op: "move", new_str: "d" },
      ],
      "twice",
    ],
    [
      [
        { file_path: "a", op: "delete" },
        { old_str: "one", new_str: "1" },
      ],
      "both edited and deleted",
    ],
    [[{ file_path: "a", old_str: "one", new_str: "1" }, { op: "delete" }], "file_path is missing"],
  ])("refuses %j", async (replacements, cause) => {
    const guard = (file: string) => (path.basename(file).startsWith("secret") ? "guarded" : undefined);
    const { call, at, tree } = project({ ...START, secret: "" }, { guard });
    symlinkSync("a", at("link"));
    const before = tree();
    expect(await call({ replacements })).toEqual({ isError: true, text: expect.stringContaining(cause) });
    expect(tree()).toEqual(before);
  });
});

describe("a rename", () => {
  const FILES = { a: CODE, b: "\ufeff🌲 one()\r\n" };
  const RENAME = { at: "one", op: "rename", new_str: "first" };

  test("changes every use, and leaves a rewritten one to the entry that rewrites it", async () => {
    const { call, tree } = project(FILES, { locator });
    const { text } = await call({ replacements: inA([RENAME, { old_str: "one()", new_str: "first(1)" }]) });
    expect(tree()).toEqual({
      a: CODE.replace("fn one", "fn first").replace("one()", "first(1)"),
      b: "\ufeff🌲 first()\r\n",
    });
    expect(text).toContain("one was in notes:3");
  });

  test("is refused whole if a use is guarded, stale, or written again under the old name", async () => {
    const guarded = project(FILES, { locator, guard: (file) => (file.endsWith("b") ? "no" : undefined) });
    expect(codes(await guarded.editor.apply(inA([RENAME])))).toEqual(["forbidden"]);
    const renameSites = async (file: string) => ({
      name: "one",
      sites: [{ path: file, line: 2, column: 0, text: "x" }],
    });
    const stale = project(FILES, { locator: { renameSites } });
    expect(codes(await stale.editor.apply(inA([RENAME])))).toEqual(["stale-address"]);
    const { editor } = project(FILES, { locator });
    expect(codes(await editor.apply(inA([RENAME, { at: "three", new_str: "one()" }])))).toEqual(["overlap"]);
  });
});

test("the definition offers only what the editor can do, in about 300 tokens", async () => {
  const define = (options: object) => {
    const tool = replaceBatchTool(project({}, options).editor, { afterCommit: async () => "" });
    return JSON.stringify({ name: tool.name, description: tool.description, input_schema: inputJsonSchema(tool) });
  };
  expect(define({})).not.toMatch(/rename|"at"/);
  expect(encode(define({ locator })).length).toBeLessThan(310);
});
