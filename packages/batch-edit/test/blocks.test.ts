import { callTool, inputJsonSchema } from "@devflow/core/tool";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Locator, replaceBatchTool } from "../src/index.js";
import { project } from "./project.js";

const FIVE = "1\n2\n3\n4\n5\n";

function withBlocks(files: Record<string, string>, options = {}) {
  const locator: Locator = {
    isAsRead: (_file, _text, _from, to) => to < 100,
    symbolLines: async () => ({ from: 2, start: 3, to: 4 }),
  };
  const made = project(files, { locator, ...options });
  const tool = replaceBatchTool(made.editor, { blocks: true });
  return { ...made, tool, send: (blocks: string, rest = {}) => callTool(tool, { blocks, ...rest }) };
}

test.each([
  ["@@ a:2-3\nx", { a: "1\nx\n4\n5\n" }],
  ["\n@@ a:1\nx\n\n@@ after 3\ny\n@@ before 5\nz\n", { a: "x\n\n2\n3\ny\n4\nz\n5\n" }],
  ["@@ a:2\n@@ delete :4-5\n", { a: "1\n3\n" }],
  ["@@ a:2\r\nx\r\n@@ after a\r\ny", { a: "1\nx\n3\n4\n5\ny\n" }],
  ["@@ a#name\nx", { a: "1\n2\nx\n5\n" }],
  ["@@ my file\n@@ -1 +1 @@\n-old\n+new", { a: FIVE, "my file": "@@ -1 +1 @@\n-old\n+new\n" }],
  ["@@ after a:1 & 3 & a:5\nx", { a: "1\nx\n2\n3\nx\n4\n5\nx\n" }],
  ["@@ delete a:1 & 3-4", { a: "2\n5\n" }],
  ["@@ R & D\nx", { a: FIVE, "R & D": "x\n" }],
  ["@@ move a\nb\n", { b: FIVE }],
  ["@@ delete a", {}],
  ["@@ after a:5 < 1-2\nx\n@@ delete 1-2", { a: "3\n4\n5\n1\n2\nx\n" }],
  ["@@ a:1 < #name\nx", { a: "2\n3\n4\nx\n2\n3\n4\n5\n" }],
  ["@@ b\ntop\n@@ after b < a:4-5\nend", { a: FIVE, b: "top\n4\n5\nend\n" }],
  ["@@ b < a\nend", { a: FIVE, b: `${FIVE}end\n` }],
])("blocks %j", async (blocks, expected) => {
  const { send, tree } = withBlocks({ a: FIVE });
  expect((await send(blocks)).text).toMatch(/^Applied/);
  expect(tree()).toEqual(expected);
});

test.each([
  ["--- a\n@@ a:1\nx", "must start with"],
  ["@@ a:1-2\n-1\n+x\n 2", "not a diff"],
  ["@@ a\nx", "this one exists"],
  ["@@ delete a:1\nx", "delete takes no"],
  ["@@ a:1 < long:100-101", "were not all read"],
  ["@@ a:1 < gone:1", "no such file"],
  ["@@ a:1 < secret:1", "hidden"],
  ["@@ a:1 < ../outside:1", "outside"],
])("blocks %j change nothing", async (blocks, cause) => {
  const files = { a: FIVE, long: "x\n".repeat(200), secret: "key\n" };
  const guard = (file: string) => (file.endsWith("secret") ? "hidden" : undefined);
  const { send, tree } = withBlocks(files, { guard });
  expect(await send(blocks)).toMatchObject({ isError: true, text: expect.stringContaining(cause) });
  expect(tree()).toEqual(files);
});

test("text goes into a gap if the line on either side of it was read", async () => {
  const { send, tree } = withBlocks({ a: "x\n".repeat(200) });
  for (const place of ["after a:100", "before a:101", "a:100"])
    expect((await send(`@@ ${place}\ny`)).isError).toBe(true);
  await send("@@ before a:100\ny");
  expect(tree().a.split("\n").indexOf("y")).toBe(99);
});

test("blocks and entries are one transaction, and a refused one is held", async () => {
  const { send, read } = withBlocks({ a: FIVE });
  const { text } = await send("@@ a:1\nx", { replacements: [{ file_path: "a", old_str: "9", new_str: "y" }] });
  expect(read("a")).toBe(FIVE);
  await send("@@ a:5\ny", { resume: /"resume":"(\w+)"/.exec(text)?.[1] });
  expect(read("a")).toBe("x\n2\n3\n4\ny\n");
});

test("the longer entries are accepted though not offered, and blocks are refused where they are not", async () => {
  const { tool, call, read } = withBlocks({ a: FIVE });
  expect(JSON.stringify(inputJsonSchema(tool))).not.toContain("through");
  await callTool(tool, { replacements: [{ file_path: "a", old_str: "2", through: "4", op: "delete" }] });
  expect((await call({ blocks: "@@ a:1\nx" })).isError).toBe(true);
  expect(read("a")).toBe("1\n5\n");
});

test("any lines under any headers land as they were typed", async () => {
  const line = fc.stringMatching(/^[ \ta-z@#<:"\\0-9]{0,8}$/).filter((text) => !text.startsWith("@@ "));
  const bodies = fc.array(fc.option(fc.array(line, { maxLength: 3 })), { minLength: 5, maxLength: 5 });
  const text = (lines: string[]) => lines.map((each) => `${each}\n`).join("");
  await fc.assert(
    fc.asyncProperty(bodies, async (each) => {
      const { send, read } = withBlocks({ a: "A\nB\nC\nD\nE\nF\n" });
      await send(`${each.map((lines, at) => (lines ? `@@ a:${at + 1}\n${text(lines)}` : "")).join("")}@@ a:6\nZ`);
      expect(read("a")).toBe(`${each.map((lines, at) => text(lines ?? ["ABCDE"[at]])).join("")}Z\n`);
    }),
    { seed: 14, numRuns: 40 },
  );
});
