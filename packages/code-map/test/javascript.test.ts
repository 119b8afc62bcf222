import { expect, test } from "vitest";
import { expectMarkedCalls, mapOf, places } from "./helpers.js";

test("imports tell namesakes apart, through aliases, namespaces and barrels", () =>
  expectMarkedCalls(
    {
      "src/tax.ts": "export function rate() { return 1; }\nexport const twice = () => 2 * rate(); // CALL",
      "src/other.ts": "export function rate() {}\nrate();",
      "src/index.ts":
        'export * from "./tax.js";\nexport { rate as taxRate } from "./tax.js";\nexport * as tax from "./tax.js";',
      "src/a.ts":
        'import { rate as r } from "./tax.js";\nimport { rate } from "./other";\nr(); // CALL\nrate();\n// rate()\n"rate()";',
      "src/b.ts": 'import * as all from "./index.js";\nall.rate(); // CALL\nall.tax\n  .rate(); // CALL',
      "src/c.tsx":
        'import { taxRate } from ".";\nconst view = <p>{taxRate()}</p>; // CALL\ntaxRate.call(null); // CALL',
      "src/d.ts": 'async function late() {\n  const { rate } = await import("./tax.js");\n  rate(); // CALL\n}',
      "src/e.ts":
        'import { rate } from "./tax.js";\nfunction shadow(rate: () => void) { rate(); }\n{ const rate = () => 0; rate(); }',
      "src/f.ts": 'import { rate } from "rates";\nrate();',
      "src/g.ts": 'import { rate } from "~unknown/alias";\nrate(); // MAYBE',
      "package.json": '{"dependencies": {"rates": "1"}}',
    },
    "src/tax.ts#rate",
  ));

test("a default export is followed under any name", () =>
  expectMarkedCalls(
    {
      "ui/button/index.tsx": "function Button() { return <b />; }\nexport default memo(Button);",
      "ui/index.ts": 'export { default as Press } from "./button";',
      "ui/link.tsx": "export default function Link() {}",
      "a.tsx":
        'import Knob from "./ui/button";\nimport Link from "./ui/link";\nconst a = <Knob>x</Knob>; // CALL\nLink();',
      "b.tsx": 'import { Press } from "./ui";\nconst b = <Press />; // CALL',
    },
    "Button",
  ));

test("CommonJS exports are followed", async () => {
  await expectMarkedCalls(
    {
      "lib/parse.js": "function parse() {}\nmodule.exports = { parse, read: parse };",
      "a.js": 'const { parse } = require("./lib/parse");\nparse(); // CALL\nJSON.parse("1");',
      "b.cjs": 'const lib = require("./lib/parse");\nlib.read(); // CALL\nrequire("./lib/parse").parse(); // CALL',
    },
    "parse",
  );
  await expectMarkedCalls(
    { "run.js": "module.exports = function run() {};", "a.js": 'const go = require("./run");\ngo(); // CALL' },
    "run",
  );
});

test("workspace packages, subpath imports and tsconfig paths lead to their sources", () =>
  expectMarkedCalls(
    {
      "tsconfig.json": '{ // comment\n"compilerOptions": {"paths": {"@/*": ["./packages/money/src/*"]}}}',
      "packages/money/package.json":
        '\uFEFF{"name": "@shop/money", "exports": {".": {"import": "./dist/main.js"}, "./*": "./dist/*.js"}, "imports": {"#round": "./src/round.ts"}}',
      "packages/money/src/main.ts": 'export { round } from "./round.js";',
      "packages/money/src/round.ts": "export const round = (n: number) => n;",
      "packages/money/src/own.ts": 'import { round } from "#round";\nround(1); // CALL',
      "app/a.ts": 'import { round } from "@shop/money";\nround(1); // CALL\nMath.round(1);',
      "app/b.ts": 'import { round } from "@shop/money/round";\nround(1); // CALL',
      "app/c.ts": 'import { round } from "@/round";\nround(1); // CALL',
    },
    "round",
  ));

const SHAPES = `export interface Shape { area(): number }
export class Square implements Shape {
  area() { return 1; }
  double() { return 2 * this.area(); } // CALL
}
export class Field { area() { return this.area(); } }
export class Tile extends Square {}
export async function load(): Promise<Square | undefined> { return new Square(); }`;

test("declared and inferred types tell methods apart", () =>
  expectMarkedCalls(
    {
      "shapes.ts": SHAPES,
      "use.ts": `import { Field, load, type Shape, Square, Tile } from "./shapes";
class Floor {
  field = new Field();
  constructor(private readonly tile: Tile) {}
  async size(shape: Shape, anything) {
    this.tile.area(); // CALL
    this.field.area();
    shape.area(); // CALL
    const loaded = await load();
    loaded?.area(); // CALL
    anything.area(); // MAYBE
    new Map().area();
  }
}`,
    },
    "Square.area",
  ));

test("a symbol can be named by line, by a subclass or as a constructor", async () => {
  const map = mapOf({ "shapes.ts": SHAPES, "box.ts": "class Box {\n  constructor() {}\n}\nnew Box();" });
  expect(places(await map.definition("shapes.ts:3"))).toEqual(["shapes.ts:3"]);
  expect(places(await map.definition("Tile::area()"))).toEqual(["shapes.ts:3"]);
  expect(places((await map.callers("Box.constructor")).calls)).toEqual(["box.ts:4"]);
});

test("uses that are no calls are kept apart, without imports and comments", async () => {
  const map = mapOf({
    "a.ts": "export const LIMIT = 3;\nexport function check(n: number) { return n > LIMIT; }",
    "b.ts":
      'import { check, LIMIT } from "./a";\n// check\n[1].filter(check);\nconst o = { LIMIT: 1 };\nLIMIT.toFixed();',
  });
  expect(await map.callers("check")).toMatchObject({ calls: [], uses: [{ file: "b.ts", line: 3 }] });
  expect(places((await map.callers("LIMIT")).uses)).toEqual(["a.ts:2", "b.ts:5"]);
});

test("a library's function is found by name", async () => {
  const map = mapOf({ "a.ts": 'import { join as glue } from "node:path";\nfunction f() { glue("a"); }' });
  expect((await map.callers("join")).calls).toEqual([
    { file: "a.ts", line: 2, symbol: "f", from: 2, to: 2, text: 'function f() { glue("a"); }', byName: true },
  ]);
});

test("circular re-exports, aliases and base classes end", async () => {
  const map = mapOf({
    "a.ts": 'export * from "./b";\nexport class A extends B { run() { this.go(); } }\nexport class B extends A {}',
    "b.ts": 'export * from "./a";\nimport { go } from "./a";\nconst x = y, y = x;\nx.go();\ngo();',
    "c.ts": "export function go() {}",
  });
  expect(places((await map.callers("go")).calls)).toEqual(["a.ts:2?", "b.ts:4?", "b.ts:5?"]);
});

test("a line names the symbol that starts on it, apart from its namesake in another callback", () =>
  expectMarkedCalls(
    {
      "a.ts": `run(() => {
  const view = () => ({ toString() {} });
  view(); // CALL
});
run(() => {
  const view = () => 2;
  view();
});`,
    },
    "a.ts:2",
  ));
