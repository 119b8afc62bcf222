import { symlinkSync } from "node:fs";
import path from "node:path";
import { git, scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { affectedTests, createCodeMap } from "../src/index.js";
import { MAX_TRACED_FILES } from "../src/queries/limits.js";
import { mapOf, places } from "./helpers.js";

test.each([
  "API(int) till(const char *name)\n{",
  "static API(char *) WINAPI till(void) {",
  "__attribute__((format(printf, 1, 2))) int till(const char *f, ...) {",
  'extern "C" int till(void) {',
  "till(int a,\n     int b)\n{",
  "int EXPORT(till)(void) {",
  "LUA_API int (till) (void) {",
  "#define till(x) x",
])("a C definition is found in %j, and calls are not taken for one", async (text) => {
  const calls = "\nvoid f() {\n  EACH(x) till(x);\n  if (a) till(1);\n  till(\n  2);\n  CHECK(till(3));\n}";
  expect(places(await mapOf({ "a.c": text + calls }).definition("till"))).toEqual(["a.c:1?"]);
});

test.each([
  { "a.py": "class Place: pass\nclass Shelf(Place):\n    def pull(self): pass\ndef f(p: Place):\n    submit(p.pull)" },
  { "a.ts": "class Place {}\nclass Shelf extends Place {\n  pull() {}\n}\nconst f = (p: Place) => submit(p.pull);" },
  { "a.go": "package a\ntype Shelf struct{}\nfunc (Shelf) pull() {}\nfunc f() {\n submit(find().pull) }" },
  { "a.java": "class Shelf {\n void pull() {}\n}\nclass B { void f() {\n submit(find()::pull); } }" },
])("a method that is passed on from a value of unknown type is listed (%#)", async (files) => {
  const { calls, uses } = await mapOf(files as Record<string, string>).callers("Shelf.pull");
  expect([...calls, ...uses].map(({ line }) => line)).toEqual([5]);
});

test("a tracked file is searched although it is ignored, unless it is a link", async () => {
  const root = scratchRepo({ ".gitignore": "gen/\n", "sum.js": "export function sum() {}" });
  const caller = 'import { sum } from "../sum.js";\nsum();';
  writeFiles(root, { "gen/a.test.js": caller, "gen/untracked.js": caller });
  symlinkSync(path.join(scratchDir({ "out.js": caller }), "out.js"), path.join(root, "gen/link.js"));
  git(root, "add", "-f", "gen/a.test.js", "gen/link.js");
  const map = createCodeMap({ root });
  expect(places((await map.callers("sum")).calls)).toEqual(["gen/a.test.js:2"]);
  expect(places((await map.search("^sum")).hits)).toEqual(["gen/a.test.js:2"]);
  expect(places((await map.search("^sum", { path: "gen" })).hits)).toEqual(["gen/a.test.js:2", "gen/untracked.js:2"]);
  expect(await map.files("*.js")).toEqual(["gen/a.test.js", "sum.js"]);
  expect(await affectedTests(map, ["sum.js"])).toEqual(["gen/a.test.js"]);
});

test("past the files that can be traced, the other calls are still listed, by name", async () => {
  const user = 'import { sum } from "../z/sum.js";\nsum();';
  const users = Array.from({ length: MAX_TRACED_FILES + 20 }, (_, n) => [`a/${n}.js`, user]);
  const map = mapOf({ ...Object.fromEntries(users), "z/sum.js": "export function sum() {}", "t/x.test.js": user });
  const { definitions, calls, uses, untraced } = await map.callers("sum");
  expect([places(definitions), calls.length, uses.length, untraced]).toEqual([["z/sum.js:1"], users.length + 1, 0, 22]);
  expect(calls.filter(({ byName }) => byName)).toHaveLength(22);
  expect(await map.impact("sum")).toMatchObject({ tests: ["t/x.test.js"], complete: false });
  expect(await affectedTests(map, ["z/sum.js"])).toEqual(["t/x.test.js"]);
});
