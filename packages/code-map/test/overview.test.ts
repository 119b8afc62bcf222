import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { preloadNamed, projectMap } from "../src/index.js";
import { mapOf, repeat } from "./helpers.js";

test("a small project is shown whole, without what the guard refuses", async () => {
  const files = {
    "README.md": "a\nb\n",
    "src/cart.ts": "a",
    "src/a/b/my tax.ts": "",
    "logo.png": "\0",
    "src/key.ts": "",
  };
  const map = mapOf(files, { guard: (file) => (file.endsWith("key.ts") ? "denied" : undefined) });
  expect((await projectMap(map)).split("\n").slice(1)).toEqual([
    "README.md 2 logo.png",
    "src/ cart.ts 1",
    ' a/b/ "my tax.ts" 0',
  ]);
});

test("a large project keeps to any budget, counts every file, and names what the requirement points to", async () => {
  const files = Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`src/part${n % 30}/file${n}.ts`, "a\n"]));
  const map = mapOf({ ...files, "src/part7/deep/coupons.ts": "", "src/part9/zone.ts": "const maxDiscount = 1;" });
  const text = await projectMap(map, { requirement: "A coupon may pass maxDiscount", maxTokens: 100 });
  expect(text).toMatch(/coupons\.ts 0.*zone\.ts 1/s);
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 40, max: 900 }), async (maxTokens) => {
      const drawn = await projectMap(map, { maxTokens });
      const counted = [...drawn.matchAll(/\+(\d+)/g)].reduce((sum, [, count]) => sum + Number(count), 0);
      expect(counted + (drawn.match(/\.ts /g)?.length ?? 0)).toBe(602);
      expect(countTokens(drawn)).toBeLessThanOrEqual(maxTokens * 1.25);
    }),
    { numRuns: 8 },
  );
});

test("only the small body of a symbol that is surely meant is preloaded", async () => {
  const map = mapOf({
    "tax.ts": `export function taxRate() {\n  return 1;\n}\nfunction longOne() {\n${repeat(80, () => "f();")}\n}`,
    "a.ts": "function twoOf() {}",
    "b.ts": "function twoOf() {}",
    "CHANGES.md": repeat(20, String),
  });
  expect(
    await preloadNamed(map, "Fix taxRate, longOne and twoOf, and note it in CHANGES.md"),
  ).toBe(`Named in the requirement:
tax.ts:4-85 longOne
a.ts:1-1 twoOf
b.ts:1-1 twoOf
CHANGES.md (20 lines)
## tax.ts:1-3 taxRate
export function taxRate() {
  return 1;
}`);
  expect(await preloadNamed(map, "Make it faster")).toBe("");
});
