import { estimateTokens } from "@devflow/core/tokens";
import { callTool, inputJsonSchema } from "@devflow/core/tool";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { readTool, SeenLines, searchTool } from "../src/index.js";
import { renderHits } from "../src/render/hits.js";
import { mapOf, places, repeat, textOf } from "./helpers.js";

const SHOP = {
  "src/tax.ts": "export function rate() {\n  return 0.2;\n}",
  "src/cart.ts":
    'import { rate } from "./tax";\nexport class Cart {\n  total(extra) {\n    extra.rate();\n    return rate() + Math.max(1);\n  }\n}',
  "src/pay.ts": 'import { Cart } from "./cart";\nexport const pay = (cart: Cart) => cart.total();',
  "test/pay.test.ts": 'import { pay } from "../src/pay";\nit("pays", () => pay());',
  "test/other.test.ts": 'it("is unrelated", () => {});',
  "README.md": "The Rate is items[0].",
};
const ask = (query: unknown, files: Record<string, string> = SHOP) =>
  textOf(searchTool(mapOf(files)), { queries: [query] });

test("the schemas stay within their share of every request", () => {
  const [read, search] = [readTool, searchTool].map((make) => {
    const tool = make(mapOf({}), { seen: new SeenLines() });
    return countTokens(
      JSON.stringify({ name: tool.name, description: tool.description, input_schema: inputJsonSchema(tool) }),
    );
  });
  expect(read).toBeLessThanOrEqual(130);
  expect(search).toBeLessThanOrEqual(170);
});

test("callers gives place, symbol and text, and marks a match by name", async () => {
  expect(await ask({ kind: "callers", q: "rate" })).toBe(`Defined:
src/tax.ts:1 [1-3] export function rate() {
Calls:
src/cart.ts:4? [Cart.total] extra.rate();
:5 return rate() + Math.max(1);
? = matched by name alone`);
});

test("calls of namesakes are listed under the one they reach", async () => {
  const text = await ask({ kind: "callers", q: "rate" }, { ...SHOP, "b.ts": "function rate() {}\nrate();" });
  expect(text).toContain("Calls of b.ts#rate:\nb.ts:2 rate();");
  expect(text).toMatch(/Calls of src\/tax.ts#rate:\nsrc\/cart.ts:4\?/);
});

test("callees gives definitions and leaves out built-ins", async () => {
  expect(places((await mapOf(SHOP).callees("Cart.total")).callees)).toEqual(["src/cart.ts:4?", "src/tax.ts:1"]);
});

test("impact follows users out to the tests, and says when it stopped early", async () => {
  const map = mapOf(SHOP);
  expect(await map.impact("rate")).toMatchObject({ tests: ["test/pay.test.ts"], complete: true });
  expect(await map.impact("rate", { depth: 1 })).toMatchObject({ tests: [], complete: false });
  expect(await ask({ kind: "impact", q: "rate" })).toMatch(
    /2 steps away:\nsrc\/pay.ts:2 export const pay .*Tests reached:\ntest\/pay.test.ts/s,
  );
});

test.each([
  ["rate is", "README.md:1 The Rate is items[0]."],
  [{ q: "Rate|0\\.2" }, "README.md:1 The Rate is items[0].\nsrc/tax.ts:2 [rate] return 0.2;"],
  [{ q: "items[0]" }, "README.md:1 The Rate is items[0].\nSearched as plain text."],
  [{ q: "max(", path: "src/*.ts" }, "src/cart.ts:5 [Cart.total] return rate() + Math.max(1);\nSearched as plain text."],
  [{ q: "--help" }, expect.stringContaining("No matches")],
  [{ q: "rate", path: "lib/tax.ts" }, "lib/tax.ts does not exist. Did you mean src/tax.ts?"],
  [{ kind: "files", q: "*.test.ts" }, "test/ other.test.ts pay.test.ts"],
  [{ kind: "files", q: "PAY", path: "src" }, "src/pay.ts"],
  [{ kind: "files", q: "*.ts", path: "src" }, "src/ cart.ts pay.ts tax.ts"],
  [{ kind: "files", q: "src/**/t*", path: "src" }, "src/tax.ts"],
  [{ kind: "outline", q: "src/cart.ts" }, "src/cart.ts (7 lines)\n2-7 export class Cart\n 3-6 total(extra)"],
  [{ kind: "outline", q: "README.md" }, expect.stringContaining("no symbols")],
  [{ q: "MATH" }, expect.stringMatching(/^src.cart.ts:5 .*another letter case/s)],
  [{ kind: "outline", q: "src" }, expect.stringContaining("src/tax.ts (3 lines)")],
  [{ kind: "definition", q: "rate", path: "src/cart.ts" }, "src/tax.ts:1 [1-3] export function rate() {"],
  [{ kind: "definition", q: "rat" }, expect.stringContaining("does not define rat")],
  [{ kind: "callers", q: "a|b" }, expect.stringContaining("is no symbol")],
])("%j", async (query, expected) => {
  expect(await ask(query)).toEqual(expected);
});

test("a match far into a long line is shown", async () => {
  expect(await ask("needle", { "a.md": `${"word ".repeat(900)}needle${" word".repeat(900)}` })).toMatch(
    /^a.md:1 …[^…]*needle[^…]*…$/,
  );
});

test("a failed query does not fail its batch", async () => {
  const result = await callTool(searchTool(mapOf(SHOP)), { queries: [{ q: "" }, { kind: "definition", q: "pay" }] });
  expect(result).toMatchObject({ isError: false, text: expect.stringContaining("## definition pay\nsrc/pay.ts:2") });
});

test("a broad search fits its budget and names every file", async () => {
  const files = Object.fromEntries(
    Array.from({ length: 150 }, (_, n) => [`src/part${n % 5}/file${n}.txt`, repeat(1 + n, () => "sync the version")]),
  );
  const text = await ask("sync|version", files);
  expect(estimateTokens(text)).toBeLessThanOrEqual(2000);
  for (const file of Object.keys(files)) expect(text).toContain(file);
});

test("one file with too many hits shows its first ones and the lines of the rest", async () => {
  const text = await ask("sync", { "a.txt": repeat(300, () => "sync the version with the one on the server") });
  expect(estimateTokens(text)).toBeLessThanOrEqual(2000);
  expect(text).toMatch(/^a.txt:1 sync.*\n:100 sync.*,299,300\n/s);
});

test("impact does not spread through guesses at a common name", async () => {
  const map = mapOf({
    "store.ts": "function load() {}\nexport class Store { get() { load(); } }",
    "a.test.ts": `function t(cache) {\n${repeat(20, () => "cache.get();")}\n}`,
    "b.test.ts": 'import { Store } from "./store";\nnew Store().get();',
  });
  expect(await map.impact("load")).toMatchObject({ tests: ["b.test.ts"], complete: false });
});

test("less detail never hides a file, and overruns the budget only for bare names", () => {
  const hit = fc.record({ file: fc.nat(40).map((n) => `dir${n % 3}/f${n}.ts`), line: fc.nat(), text: fc.lorem() });
  fc.assert(
    fc.property(fc.array(hit, { maxLength: 300, size: "max" }), fc.integer({ min: 60, max: 3000 }), (hits, budget) => {
      const text = renderHits(hits, budget);
      for (const { file } of hits) expect(text).toContain(file.split("/")[1]);
      if (!text.includes("Lines that match")) expect(estimateTokens(text)).toBeLessThanOrEqual(budget);
    }),
  );
});

test("too many files to name are counted by folder", () => {
  const hits = Array.from({ length: 3000 }, (_, n) => ({ file: `src/d${n % 3}/f${n}.ts`, line: 1, text: "x" }));
  expect(renderHits(hits, 500)).toMatch(
    /^src\/d0\/ 1000 files\nsrc\/d1\/ 1000 files\nsrc\/d2\/ 1000 files\n\[3000 files are too many/,
  );
});

test("bodies give the symbols around the hits, and only the hits outside them as lines", async () => {
  expect(await ask({ q: "rate", path: "src", bodies: true })).toBe(`## src/tax.ts:1-3 rate
export function rate() {
  return 0.2;
}
## src/cart.ts:3-6 Cart.total
  total(extra) {
    extra.rate();
    return rate() + Math.max(1);
  }
## Hits
src/cart.ts:1 import { rate } from "./tax";`);
});

test("of a long body only the lines near the hit are shown, and bodies keep to their budget", async () => {
  const long = `function long() {\n${repeat(200, (n) => `  step(${n});`)}\n}`;
  expect(await ask({ q: "step(100)", bodies: true }, { "a.ts": long })).toMatch(/^## a.ts:94-110 in long 1-202\n/);
  const many = repeat(60, (n) => `function f${n}() {\n${repeat(20, () => "  work(1, 2, 3);")}\n  needle();\n}`);
  const text = await textOf(searchTool(mapOf({ "a.ts": many }), { maxTokens: 600 }), {
    queries: [{ q: "needle", bodies: true }],
  });
  expect(estimateTokens(text)).toBeLessThanOrEqual(1220);
  expect(text).toMatch(/^## a.ts:1-23 f0\n.*## Hits\n.*1379/s);
});

test("a shortened answer that is asked for again comes in full, as do later ones in that conversation", async () => {
  const map = mapOf({ "a.txt": repeat(60, (n) => `alpha row ${n}`), "b.txt": repeat(60, (n) => `beta row ${n}`) });
  for (const seen of [new SeenLines(), undefined]) {
    const tool = searchTool(map, { maxTokens: 150, seen });
    const isWhole = async (q: string) => (await textOf(tool, { queries: [q] })).includes(`${q} row 59`);
    expect([await isWhole("alpha"), await isWhole("alpha"), await isWhole("beta")]).toEqual([false, true, !!seen]);
    tool.onConversationStart?.();
    seen?.clear();
    expect(await isWhole("beta")).toBe(false);
  }
});

test("a long folder is written once", async () => {
  const files = { "packages/shop/source/a.txt": "sync", "packages/shop/source/b.txt": "sync", "z.txt": "sync" };
  expect(await ask("sync", files)).toBe("packages/shop/source/a.txt:1 sync\n…/b.txt:1 sync\nz.txt:1 sync");
});
