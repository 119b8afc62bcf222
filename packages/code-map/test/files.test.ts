import { execFileSync } from "node:child_process";
import { readdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Source } from "../src/files/source.js";
import { affectedTests, createCodeMap, mapRequirement, readTool, searchTool } from "../src/index.js";
import { mapOf, places, textOf } from "./helpers.js";

const DEFINES = "export function pay() {}\n";
const CALLS = 'import { pay } from "./pay";\npay();\n';
const posix = test.skipIf(process.platform === "win32");

test("an answer follows every edit, even one that keeps the file's size and time", async () => {
  const map = mapOf({ "pay.ts": DEFINES, "a.ts": `${CALLS}\n` });
  const file = path.join(map.root, "a.ts");
  utimesSync(file, 1, 1);
  expect(places((await map.callers("pay")).calls)).toEqual(["a.ts:2"]);
  writeFiles(map.root, { "a.ts": `\n${CALLS}`, "b.ts": CALLS });
  utimesSync(file, 1, 1);
  expect(places((await map.callers("pay")).calls)).toEqual(["a.ts:3", "b.ts:2"]);
  rmSync(file);
  expect(places((await map.callers("pay")).calls)).toEqual(["b.ts:2"]);
});

test.each([scratchDir, scratchRepo])("ignored, binary and minified files are left out (%#)", async (make) => {
  const root = make({
    ".gitignore": "gen.ts\nout/\n.env\n",
    ".env": "pay()",
    "pay.ts": DEFINES,
    ".config/a.ts": "pay();",
    "gen.ts": CALLS,
    "out/a.ts": CALLS,
    "node_modules/x/a.js": CALLS,
    "blob.ts": "pay();\0",
    "late.txt": `${"x\n".repeat(100_000)}\0pay`,
    "a.min.js": "pay();",
    "bundle.js": "pay();".repeat(2000),
  });
  const map = createCodeMap({ root });
  expect(places((await map.callers("pay")).calls)).toEqual([".config/a.ts:1?"]);
  for (const glob of [undefined, "*", "**/*.ts"]) {
    expect(places((await map.search("pay", { path: glob })).hits)).toEqual([".config/a.ts:1", "pay.ts:1"]);
  }
  expect((await map.search("pay", { path: "node_modules/x" })).hits).toHaveLength(2);
});

test("files read alike however they were saved", async () => {
  const names = [
    "bom.ts",
    "crlf.ts",
    "latin.ts",
    "UPPER.TS",
    "中 文.ts",
    "-dash.ts",
    "[id]#1.ts",
    "emoji.ts",
    "broken.ts",
  ];
  const map = mapOf({
    "pay.ts": DEFINES,
    ...Object.fromEntries(names.map((name) => [name, CALLS])),
    "bom.ts": `\uFEFF${CALLS}`,
    "crlf.ts": CALLS.replaceAll("\n", "\r\n"),
    "latin.ts": Buffer.from(`${CALLS}// caf\xe9`, "latin1"),
    "emoji.ts": `/* 😀日本 */ ${CALLS}`,
    "broken.ts": `${CALLS}function ( {{ if`,
  });
  const expected = names.toSorted().map((file) => ({ file, line: 2, text: "pay();" }));
  expect((await map.callers("pay")).calls).toMatchObject(expected);
  expect((await map.search("^pay\\(\\);$")).hits).toMatchObject(expected);
  expect(await map.read(...names.map((name) => `${name}:2-2`))).toMatchObject(names.map(() => ({ text: "pay();" })));
});

posix("links and pipes neither hang a query nor lead out of the root", async () => {
  const outside = scratchDir({ "secret.ts": "export function pay() { /* hunter2 */ }" });
  const map = mapOf({
    "pay.ts": DEFINES,
    "a.ts": CALLS,
    "new\nline.ts": CALLS,
    "b.ts": 'import { pay } from "./out/secret";\nfunction f() { pay(); }',
  });
  symlinkSync(".", path.join(map.root, "loop"));
  symlinkSync("self", path.join(map.root, "self"));
  symlinkSync(outside, path.join(map.root, "out"));
  execFileSync("mkfifo", [path.join(map.root, "pipe.ts")]);
  expect(places((await map.callers("pay")).calls)).toEqual(["a.ts:2", "b.ts:2?", "new\nline.ts:2"]);
  expect(JSON.stringify(await map.callees("f"))).not.toContain("hunter2");
  for (const target of ["out/secret.ts", `${outside}/secret.ts`, "../x.ts"])
    await expect(map.read(target)).rejects.toThrow("outside");
  for (const target of ["out", "out/*.ts", "../*"])
    await expect(map.search("pay", { path: target })).rejects.toThrow("outside");
  await expect(map.read("pipe.ts")).rejects.toThrow("not a regular file");
  await expect(map.search("x", { path: "pipe.ts" })).rejects.toThrow("not a regular file");
  await expect(map.read("self")).rejects.toMatchObject({ badInput: true });
});

test.each([
  ["refuses", () => "denied by a rule"],
  ["throws", () => JSON.parse("{")],
])("nothing comes from a file that the guard %s", async (_, refuse) => {
  const files = {
    "pay.ts": 'import { hide } from "./vault/key";\nexport function pay() { hide(); }',
    "vault/key.ts": 'import { pay } from "../pay";\nexport function hide(hunter2) { pay(hunter2); }',
    "vault/hunter2.test.ts": 'import { pay } from "../pay";\npay();',
  };
  const map = mapOf(files, { guard: (real) => (real.includes(`vault${path.sep}`) ? refuse() : undefined) });
  const queries = [
    ...["definition", "callers", "callees", "impact"].flatMap((kind) =>
      ["pay", "hide", "vault/key.ts#hide"].map((q) => ({ kind, q })),
    ),
    ...[undefined, "vault", "vault/key.ts"].map((where) => ({ q: "hunter.", path: where })),
    ...["vault", "vault/key.ts"].flatMap((q) => ["files", "outline"].map((kind) => ({ kind, q }))),
  ];
  const read = await textOf(readTool(map), { targets: ["vault/key.ts", "vault/key.ts#hide", "Hunter2.test.ts"] });
  const answers = [
    await textOf(searchTool(map), { queries }),
    read,
    await affectedTests(map, ["pay.ts"]),
    await mapRequirement(map, "`hide` in hunter2.test.ts"),
  ];
  expect(JSON.stringify(answers)).not.toContain("hunter2");
  expect(read).toContain("Cannot read vault/key.ts");
});

test("the cache folder is shared, and a torn entry or an unwritable folder costs nothing but time", async () => {
  const [root, cacheDir] = [scratchDir({ "pay.ts": DEFINES, "a.ts": CALLS }), scratchDir()];
  const old = path.join(cacheDir, `${"0".repeat(40)}.json`);
  writeFileSync(old, "{}");
  utimesSync(old, 1, 1);
  const callers = (dir: string) => createCodeMap({ root, cacheDir: dir }).callers("pay");
  const first = await callers(cacheDir);
  const entries = readdirSync(cacheDir).filter((name) => name.endsWith(".json"));
  expect(entries).toHaveLength(2);
  expect(await callers(cacheDir)).toEqual(first);
  for (const name of entries) writeFileSync(path.join(cacheDir, name), '{"symbols":[');
  expect(await callers(cacheDir)).toEqual(first);
  expect(await callers(path.join(root, "a.ts", "cache"))).toEqual(first);
});

test("any text gives an outline whose ranges lie in the file", async () => {
  const tokens =
    'class function def fn func impl struct type const import from use mod export default a B . :: ( ) { } [ ] < > = => : ; , * @ " \n \n\t'.split(
      " ",
    );
  const map = mapOf({});
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom("ts", "js", "py", "go", "rs", "java"),
      fc.array(fc.constantFrom(...tokens), { maxLength: 60, size: "max" }),
      async (extension, parts) => {
        writeFiles(map.root, { [`a.${extension}`]: parts.join(" ") });
        const { symbols, lines } = await map.outline(`a.${extension}`);
        for (const { from, line, to } of symbols)
          expect(from >= 1 && from <= line && line <= to && to <= lines).toBe(true);
      },
    ),
    { numRuns: 300 },
  );
});

test("deep nesting and long chains do not overflow the stack", async () => {
  const deep = `${"(\n".repeat(20_000)}pay()${")\n".repeat(20_000)}`;
  const map = mapOf({ "a.ts": `${DEFINES}const x = ${deep};\nx${".f()\n".repeat(3000)};` });
  expect(places((await map.callers("pay")).calls)).toEqual(["a.ts:20002"]);
});

test("one line of a file is the same as that line among all", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "é", " ", "\n", "\r\n") });
  fc.assert(
    fc.property(text, fc.array(fc.integer({ min: 1, max: 8 })), (content, asked) => {
      const source = new Source("a", Buffer.from(content));
      for (const line of asked) expect(source.line(line).replace(/\r?\n$/, "")).toBe(source.lines[line - 1] ?? "");
    }),
    { seed: 1 },
  );
});
