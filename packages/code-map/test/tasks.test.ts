import { estimateTokens } from "@devflow/core/tokens";
import { writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import {
  affectedTests,
  callersOfChanged,
  mapRequirement,
  newSyntaxErrors,
  readRegions,
  relocate,
  syntaxErrors,
} from "../src/index.js";
import { mapOf, repeat } from "./helpers.js";

const SHOP = {
  "src/tax.ts":
    "export function taxRate() {\n  return half() / 2;\n}\nfunction half() {\n  return 0.4;\n}\nexport const fix = 1;",
  "src/cart.ts":
    'import { taxRate } from "./tax.js";\nexport class Cart {\n  total() {\n    return taxRate();\n  }\n}\ntaxRate();',
  "src/routes.ts": 'export function routes(app) {\n  app.get("/orders/:id", show);\n  flag("--dry-run");\n}',
  "docs/guide.md": "Guide",
  "test/tax.test.ts": "",
  "test/seed.ts": 'import "../src/tax.js";',
  "test/checkout.test.ts": 'import { Cart } from "../src/cart.js";',
  "test/routes.test.ts": 'import { routes } from "../src/routes.js";\nimport "./tax.js";',
};

test.each([
  ["Fix taxRate, which is wrong.", [{ file: "src/tax.ts", line: 1, symbol: "taxRate" }]],
  ["修复`Cart.total`的问题", [{ file: "src/cart.ts", line: 3, symbol: "Cart.total" }]],
  [
    "Let the Cart hold coupons, and update guide.md.",
    [{ file: "src/cart.ts", line: 2, symbol: "Cart" }, { file: "docs/guide.md" }],
  ],
  [`${"请".repeat(300)}修改src/tax.ts文件`, [{ file: "src/tax.ts" }]],
  ["GET /api/orders/42 gives 500", [{ file: "src/routes.ts", line: 2, symbol: "routes" }]],
  ["Make --dry-run quiet", [{ file: "src/routes.ts", line: 3, symbol: "routes" }]],
  ["at (C:\\work\\shop\\src\\tax.ts:5:3)", [{ file: "src/tax.ts", line: 5, symbol: "half" }]],
  ["Please fix half of the total, e.g. now and/or later", []],
])("the requirement %j is mapped", async (text, expected) => {
  expect(await mapRequirement(mapOf(SHOP), text)).toEqual(expected);
});

test("a symbol that is used all over the project is still mapped", async () => {
  const users = Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`use${n}.ts`, "taxRate();"]));
  expect(await mapRequirement(mapOf({ ...SHOP, ...users }), "Fix taxRate")).toMatchObject([{ file: "src/tax.ts" }]);
});

test("locations follow edits, and what is gone or invented is dropped", async () => {
  const map = mapOf(SHOP);
  const first = await relocate(map, [
    { file: "./src/cart.ts", line: 4, note: "kept" },
    { file: "src/tax.ts", line: 90, symbol: "half" },
    { file: "src/routes.ts", symbol: "/orders/:id" },
    { file: "src/tax.ts", symbol: "invented" },
    { file: "src/invented.ts" },
    { file: "../outside.ts" },
  ]);
  expect(first.map(({ line }) => line)).toEqual([3, 4, 2]);
  writeFiles(map.root, { "src/cart.ts": `\n\n${SHOP["src/cart.ts"]}`, "src/tax.ts": "// half is gone" });
  expect(await relocate(map, first)).toEqual([
    { file: "src/cart.ts", line: 5, symbol: "Cart.total", note: "kept" },
    { file: "src/routes.ts", line: 2, symbol: "/orders/:id" },
  ]);
});

test("planned regions are read within a budget", async () => {
  const map = mapOf({ ...SHOP, "long.txt": repeat(400, (n) => `row number ${n}`) });
  const text = await readRegions(
    map,
    ["long.txt", { file: "src/tax.ts", symbol: "half" }, { file: "src/routes.ts", line: 2, symbol: "/orders/:id" }],
    300,
  );
  expect(estimateTokens(text)).toBeLessThanOrEqual(300);
  expect(text).toMatch(/Continues: long.txt.*return 0.4;.*app.get/s);
});

test("the reviewer gets only unchanged callers of changed public symbols", async () => {
  const map = mapOf(SHOP);
  const changes = [
    { file: "src/tax.ts", ranges: [[2, 5]] as [number, number][] },
    { file: "src/cart.ts", ranges: [[7, 7]] as [number, number][] },
    { file: "src/deleted.ts", ranges: [] },
  ];
  expect(await callersOfChanged(map, changes, 500)).toBe(
    "Calls of src/tax.ts#taxRate:\nsrc/cart.ts:4 [Cart.total 3-5] return taxRate();",
  );
  expect(await callersOfChanged(map, [{ file: "src/tax.ts", ranges: [[5, 5]] }], 500)).toBe("");
});

test.each([
  [2, true],
  [8, false],
])("%i callers that match by name alone are shown: %s", async (count, isShown) => {
  const map = mapOf({
    "a.js": "export class A {\n  extend() {}\n}\n",
    "b.js": `export function f(x) {\n${"  x.extend();\n".repeat(count)}}\n`,
  });
  expect((await callersOfChanged(map, [{ file: "a.js", ranges: [[2, 2]] }], 500)).includes("b.js")).toBe(isShown);
});

test("affected tests are found by name and through imports", async () => {
  expect(await affectedTests(mapOf(SHOP), ["src/tax.ts", "docs/guide.md"])).toEqual([
    "test/tax.test.ts",
    "test/checkout.test.ts",
  ]);
});

test.each([
  {
    "shop/tax.py": "def rate(): pass",
    "tests/test_a.py": "from shop import tax",
    "tests/test_b.py": "import tax_free # tax",
  },
  {
    "p/tax.go": "package p\nfunc Rate() {}",
    "p/a_test.go": "package p\nfunc T() { Rate() }",
    "p/b_test.go": "package p",
  },
  {
    "main/p/Tax.java": "package p;\nclass Tax {}",
    "test/p/ATest.java": "package p;\nclass ATest { Tax t; }",
    "test/p/BTest.java": "// Tax",
  },
  {
    "src/tax.rs": "pub fn rate() {}",
    "tests/a.rs": "use shop::tax::rate;\n#[test]\nfn t() {}",
    "src/lib.rs": "pub mod tax;",
    "Cargo.toml": '[package]\nname = "shop"',
  },
])("affected tests in other languages (%#)", async (files) => {
  const [changed = "", expected] = Object.keys(files);
  expect(await affectedTests(mapOf(files as Record<string, string>), [changed])).toEqual([expected]);
});

test("syntax errors name their line, and only new ones are held against an edit", async () => {
  expect(await syntaxErrors("a.ts", "const a = 1;\nf(a;\n")).toEqual([expect.stringMatching(/^line 2: /)]);
  expect(await syntaxErrors("a.py", "def f():\n    return 1\n")).toEqual([]);
  expect(await syntaxErrors("a.txt", "((")).toEqual([]);
  const before = "f(a;\n";
  expect(await newSyntaxErrors({ path: "a.ts", before, after: `\n\n${before}` })).toEqual([]);
  expect(await newSyntaxErrors({ path: "a.ts", before, after: `${before}if (a) {\n` })).toHaveLength(1);
});

test("a flag is placed only in the product's own code", async () => {
  const uses = (flag: string) => `run("${flag}");\n`;
  const map = mapOf({ "cli.js": uses("--real"), "examples/a.js": uses("--count"), "tests/b.js": uses("--count") });
  expect(await mapRequirement(map, "Both --real and --count fail")).toMatchObject([{ file: "cli.js" }]);
});
