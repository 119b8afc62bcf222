import { expect, test } from "vitest";
import { renameSites, symbolRange } from "../src/index.js";
import { mapOf } from "./helpers.js";

const CART = `export class Cart {
  /** Adds up. */
  @memo()
  total() {
    return 1;
  } // done
  size() {} count() {}
}
export function pay(a: string): void;
export function pay(a: unknown) {}
const a = 1,
  b = 2;
class Bag {
  total() {}
}
it("pays", () => {
});`;

test.each([
  ["a.ts", CART, "Cart.total", 2, 3, 6],
  ["a.ts", `\uFEFF${CART.replaceAll("\n", "\r\n")}`, "Cart", 1, 1, 8],
  ["a.ts", CART, "pay", 9, 9, 10],
  ["a.ts", CART, "pays", 16, 16, 17],
  ["a.py", "x = 1\n# Why.\n@cache\ndef f():\n    pass\n\ny = 2\n", "f", 2, 3, 5],
  ["a.go", "package a\n\n// Run runs.\nfunc (c *Cmd) Run() {\n}\n", "Cmd.Run", 3, 4, 5],
  ["a.rs", "/// Doc.\n#[derive(Debug)]\nstruct A;\nimpl A {}\n", "A", 1, 2, 3],
  ["a.md", "# A\n## B\ntext\n\n## C\n", "B", 2, 2, 3],
])("the range of a symbol in %s (%#)", async (file, text, name, from, start, to) => {
  expect(await symbolRange(file, text, name)).toEqual({ from, start, to });
});

test.each([
  ["a.ts", CART, "total", "more than one total: Cart.total 2-6, Bag.total 14-14"],
  ["a.ts", CART, "size", "shares its lines"],
  ["a.ts", CART, "b", "shares its lines"],
  ["a.ts", CART, "Other.pay", "does not define"],
  ["a.ts", "function f() {\n  g(;\n}\n", "f", "does not parse"],
  ["a.c", "int f() {}", "f", "not parsed"],
])("a range that is not sure is refused (%#)", async (file, text, name, reason) => {
  await expect(symbolRange(file, text, name)).rejects.toThrow(reason);
});

/** In the files, `¤` stands for the name where it must change, and `rate` where it must stay. */
test.each<Record<string, string>>([
  {
    "tax.ts": "// rate\nexport function ¤(n = 0): number { return n && ¤(¤(0)); }\nexport default ¤;",
    "index.ts": 'export { ¤, ¤ as vat } from "./tax";',
    "a.ts": '\uFEFFimport { ¤ } from "./index";\r\nconst é = { rate: ¤ }, f = (rate: () => 1) => rate();',
    "b.ts": 'import * as tax from "./tax";\nimport { ¤ as r } from "./tax";\n"𝄞" + tax.¤() + r();',
    "c.ts": 'function rate() {}\nrate();\ndescribe("rate", () => {});',
    "d.ts": 'import rate from "./tax";\nrate();',
  },
  {
    "tax.js": "function ¤() {}\nmodule.exports = { ¤ };",
    "a.js": 'const { ¤ } = require("./tax");\n¤();\nrequire("./tax").¤();',
  },
  {
    "tax.py": '__all__ = ["¤"]\ndef ¤():\n    """The rate."""\n',
    "a.py": "import tax\nfrom tax import ¤\ndef f(rate):\n    return g(rate=rate) + tax.¤()\n¤()",
  },
  {
    "tax.go": "package p\nfunc ¤() {}",
    "a.go": "package p\nfunc f() { g(¤); ¤() }\nfunc h(rate int) int { return rate }",
  },
  { "tax.ts": "export class Tax {\n  ¤() { return this.¤; }\n}\nnew Tax().¤();" },
  { "p/rate.py": "def ¤(): pass", "p/__init__.py": "from .rate import ¤ as ¤", "a.py": "from p import ¤\n¤()" },
  { "tax.rs": "pub fn ¤() {}\nfn f() { ¤(); }" },
])("a rename changes every use and nothing else (%#)", async (marked) => {
  const filled = (name: string) =>
    Object.fromEntries(Object.entries(marked).map(([file, text]) => [file, text.replaceAll("¤", name)]));
  const files = filled("rate");
  const { sites } = await renameSites(mapOf(files), `${Object.keys(files)[0]}#rate`, "levy");
  for (const { file, line, column, text } of sites) {
    const lines = files[file]?.split("\n") ?? [];
    const old = lines[line - 1] ?? "";
    const at = column + (old.startsWith("\uFEFF") ? 1 : 0);
    files[file] = lines.with(line - 1, old.slice(0, at) + text + old.slice(at + 4)).join("\n");
  }
  expect(files).toEqual(filled("levy"));
});

test("a shorthand property keeps its key, and prose is only reported", async () => {
  const map = mapOf({ "tax.ts": "function rate() {}\nf({ rate }); // rate", "a.md": "The rate" });
  expect(await renameSites(map, "rate", "levy")).toMatchObject({
    sites: [{ text: "levy" }, { line: 2, column: 4, text: "rate: levy" }],
    mentions: ["tax.ts:2", "a.md:1"],
  });
});

const TAX = "export function rate() {}";
test.each<[Record<string, string>, string]>([
  [{ "tax.ts": TAX, "a.ts": "(x) => x.rate();" }, "a.ts:1"],
  [{ "tax.ts": TAX, "a.ts": 'import * as tax from "./tax";\nconst { rate } = tax;' }, "a.ts:2"],
  [{ "tax.ts": TAX, "a.ts": 'spyOn(tax, "rate");' }, "a.ts:1"],
  [{ "tax.ts": TAX, "a.vue": "rate()" }, "a.vue"],
  [{ "tax.js": TAX, "tax.d.ts": "export function rate(): void;" }, "tax.d.ts:1"],
  [{ "tax.ts": TAX, "a.ts": 'import { rate } from "./tax";\n(levy) => rate();' }, "levy is already in use"],
  [{ "tax.ts": "export class A { rate() {} }", "b.ts": "class B extends A { rate() {} }" }, "b.ts:1"],
  [{ "tax.py": "rate = 1\ndef f():\n    global rate\n    rate = 2" }, "tax.py:3"],
  [{ "tax.go": "package p\nfunc rate() {}", "a.go": "package p\nvar t = T{rate: 1}" }, "a.go:2"],
  [{ "tax.go": "package p\nfunc rate() {}", "a.go": "package p\nfunc levy() {}" }, "levy is already in use"],
  [{ "tax.ts": "class A { rate() {} }\nclass B { rate() {} }" }, "more than once"],
])("a rename that is not sure is refused (%#)", async (files, reason) => {
  await expect(renameSites(mapOf(files), `${Object.keys(files)[0]}#rate`, "levy")).rejects.toThrow(reason);
});
