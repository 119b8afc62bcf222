import { estimateTokens } from "@devflow/core/tokens";
import { callTool } from "@devflow/core/tool";
import { writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { readTool } from "../src/index.js";
import { mapOf, repeat, textOf } from "./helpers.js";

const CART = "import x from 'x';\n\nexport class Cart {\n  /** Adds up. */\n  total() {\n\treturn 1;  \n  }\n}\n";
const functions = (count: number) =>
  repeat(count, (n) => `export function step${n}(value: number) {\n  return value + ${n};\n}`);

test("one call reads files, ranges and symbols, as bare text that an edit can quote", async () => {
  const tool = readTool(mapOf({ "cart.ts": CART, "empty.ts": "" }));
  expect(await textOf(tool, { targets: ["cart.ts#total", "cart.ts:1-1", "empty.ts"] })).toBe(
    "## cart.ts:4-7 Cart.total\n  /** Adds up. */\n  total() {\n\treturn 1;  \n  }\n\n## :1-1 of 8\nimport x from 'x';\n\n## empty.ts is empty",
  );
});

test.each([
  ["cart.ts:6", 4, 7],
  ["cart.ts:6:2", 4, 7],
  ["cart.ts#L3-L4", 3, 4],
  ["cart.ts:7-", 7, 8],
  ["cart.ts#.total", 4, 7],
  ["./cart.ts:0-99", 1, 8],
  ["cart.ts:Cart.total()", 4, 7],
])("%s means lines %i to %i", async (target, from, to) => {
  expect(await mapOf({ "cart.ts": CART }).read(target)).toMatchObject([{ file: "cart.ts", from, to }]);
});

test.each([
  ["Cart.js", "Did you mean src/cart.ts?"],
  ["src/cart.ts#Total", "It has: Cart.total."],
  ["src/cart.ts#nothing", "It has: Cart."],
  ["src/cart.ts:50-60", "only 8 lines"],
  ["src/cart.ts:5-2", "ends before it starts"],
  ["logo.png", "binary"],
  ["", "A target is"],
])("the error for %j says what to do, and spoils no other target", async (target, advice) => {
  const tool = readTool(mapOf({ "src/cart.ts": CART, "logo.png": "\0" }));
  expect(await callTool(tool, { targets: [target] })).toMatchObject({
    isError: true,
    text: expect.stringContaining(advice),
  });
  expect(await callTool(tool, { targets: [target, "src/cart.ts"] })).toMatchObject({
    isError: false,
    text: expect.stringContaining("total()"),
  });
});

test("a large file or symbol answers with its outline, and a range with just the range", async () => {
  const methods = functions(170).replaceAll("export function ", "");
  const tool = readTool(
    mapOf({ "big.ts": functions(170), "c.ts": `class Big {\n${methods}\n}`, "log.txt": repeat(900, String) }),
  );
  expect(await textOf(tool, { targets: ["big.ts"] })).toMatch(
    /^## big.ts:1-510 is long.*\nstep0 1-3, .*step169 508-510$/,
  );
  expect(await textOf(tool, { targets: ["c.ts#Big"] })).toMatch(/^## c.ts:1-512 Big is long.*\n.step0, .step1, /);
  expect(await textOf(tool, { targets: ["big.ts:302-302"] })).toBe("## big.ts:302-302 of 510\n  return value + 100;");
  expect(await textOf(tool, { targets: ["log.txt"] })).toMatch(/\n39\n\[Continues: log.txt:41-900\]$/);
});

const NAMED = {
  "src/cart.ts": CART,
  "test/cart.test.ts": 'function total() {}\ndescribe("cart", () => {\n  it("adds up (twice)", () => {\n  });\n});',
  "guide.md": "---\na: b\n---\n# Guide\n\n## Set up\n```sh\n# Usage\n```\n### More\ntext\n\nUsage\n-----\nlast\n",
  "till.c": "int open_till(void);\nint open_till(void)\n{\n  if (a) {\n  }\n}\nint other;",
};

test.each([
  ["total", "src/cart.ts", 4, 7],
  ["Cart.total()", "src/cart.ts", 4, 7],
  ["open_till", "till.c", 2, 6],
  ["test/cart.test.ts#adds up (twice)", "test/cart.test.ts", 3, 4],
  ["test/cart.test.ts#cart > adds up (twice)", "test/cart.test.ts", 3, 4],
  ["test/cart.test.ts#twice", "test/cart.test.ts", 3, 4],
  ["guide.md#Set up", "guide.md", 6, 11],
  ["guide.md#set-up", "guide.md", 6, 11],
  ["guide.md### Usage", "guide.md", 13, 15],
])("%s is found by name", async (target, file, from, to) => {
  expect(await mapOf(NAMED).read(target)).toMatchObject([{ file, from, to }]);
});

test("a name with many definitions is answered with their places, and a folder with its files", async () => {
  const tool = readTool(mapOf(Object.fromEntries([..."abcd"].map((name) => [`src/${name}.ts`, CART]))));
  expect(await textOf(tool, { targets: ["total"] })).toMatch(/fits 4 places.*\nsrc\/a.ts:4-7 Cart.total\n/);
  expect(await textOf(tool, { targets: ["src"] })).toMatch(/\na.ts 8 b.ts 8 c.ts 8 d.ts 8$/);
});

test("an unchanged range is a pointer until it changes, is asked for again, or a conversation starts", async () => {
  const map = mapOf({ "a.ts": functions(30) });
  const tool = readTool(map);
  const isPointer = async (target: string) =>
    /^## .*\n\[[\d-]+ unchanged.*\]$/.test(await textOf(tool, { targets: [target] }));
  expect(await isPointer("a.ts:1-60")).toBe(false);
  expect(await isPointer("a.ts:10-40")).toBe(true);
  expect(await isPointer("a.ts:10-40")).toBe(false);
  expect(await isPointer("a.ts:40-70")).toBe(false);
  writeFiles(map.root, { "a.ts": functions(30).replace("value + 1;", "0;\n// more") });
  expect(await isPointer("a.ts:20-50")).toBe(true);
  expect(await isPointer("a.ts:1-30")).toBe(false);
  tool.onConversationStart?.();
  expect(await isPointer("a.ts:20-50")).toBe(false);

  const plain = readTool(map, { pointers: false });
  expect(await textOf(plain, { targets: ["a.ts"] })).toBe(await textOf(plain, { targets: ["a.ts"] }));
});

test("past the budget every target keeps its address, and what was cut is no pointer later", async () => {
  const tool = readTool(mapOf({ "a.ts": functions(100), "b.ts": CART, "c.txt": "é".repeat(9000) }), { maxTokens: 500 });
  const text = await textOf(tool, { targets: ["a.ts", "b.ts", "c.txt"] });
  expect(estimateTokens(text)).toBeLessThanOrEqual(500);
  expect(text).toMatch(/\[Continues: a.ts:\d+-300\].*return 1;.*é \[line cut\]$/s);
  expect(await textOf(tool, { targets: ["a.ts:200-220"] })).toContain("step70");
});

test("a target can list several ranges, while two bare numbers are one range", async () => {
  const read = (target: string) => textOf(readTool(mapOf({ a: "1\n2\n3\n4\n5\n" })), { targets: [target] });
  expect(await read("a:1-2, 5-5")).toBe("## a:1-2 of 5\n1\n2\n\n## :5-5 of 5\n5");
  expect(await read("a:2,4")).toBe("## a:2-4 of 5\n2\n3\n4");
});
