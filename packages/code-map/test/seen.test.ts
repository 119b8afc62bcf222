import { writeFiles } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";
import { noteNumberedOutput, preloadNamed, readTool, SeenLines, searchTool } from "../src/index.js";
import { mapOf, repeat, textOf } from "./helpers.js";

const step = (n: number) =>
  `export function step${n}(value: number) {\n  return value + ${n} * Number.EPSILON * Math.PI;\n}`;
const STEPS = repeat(10, step);

function conversation(files: Record<string, string>) {
  const [map, seen] = [mapOf(files), new SeenLines()];
  const [reader, searcher] = [readTool(map, { seen }), searchTool(map, { seen })];
  const read = (...targets: string[]) => textOf(reader, { targets });
  return { map, seen, read, search: (...queries: unknown[]) => textOf(searcher, { queries }) };
}

test("preloads, reads and searches send no line twice, also after an edit moves it", async () => {
  const { map, seen, read, search } = conversation({ "a.ts": STEPS });
  expect(await preloadNamed(map, "Fix `step1`", { seen })).toContain("\n5|  return value + 1 ");
  expect(await read("a.ts:1-9")).toBe(`## a.ts:1-9 of 30\n${step(0)}\n[4-6 unchanged, shown before]\n${step(2)}`);
  expect(await search("\\+ [23] ")).toMatch(/^a.ts:8 \[step2\] \(shown\)\n:11 \[step3\] return/);
  await search({ q: "step5", bodies: true });
  writeFiles(map.root, { "a.ts": `// one\n${STEPS.replace("step4", "other")}// two` });
  expect(await read("a.ts:2-10", "step5")).toBe(
    "## a.ts:2-10 of 31\n[2-10 unchanged, shown before as 1-9]\n\n## :17-19 step5\n[17-19 unchanged, shown before as 16-18]",
  );
});

test("lines are current only under the numbers that they were last shown with", async () => {
  const { map, seen, read, search } = conversation({ "a.ts": STEPS });
  const isCurrent = (text: string, from: number, to: number) => seen.isCurrent("a.ts", text, from, to);
  expect(isCurrent(STEPS, 1, 3)).toBe(false);
  await read("a.ts:1-9");
  await search("step6");
  expect([isCurrent(STEPS, 4, 9), isCurrent(STEPS, 4, 10), isCurrent(STEPS, 7, 19)]).toEqual([true, false, true]);
  expect(isCurrent(`\uFEFF${STEPS.replaceAll("\n", "\r\n")}`, 1, 9)).toBe(true);
  expect(isCurrent(STEPS.replace("+ 4", "- 4"), 7, 19)).toBe(false);

  const shifted = `// a\n// b\n// c\n${STEPS}`;
  expect(isCurrent(shifted, 6, 6)).toBe(false);
  writeFiles(map.root, { "a.ts": shifted });
  await read("a.ts:4-9");
  expect(isCurrent(shifted, 4, 9)).toBe(true);
  seen.clear();
  expect(isCurrent(shifted, 4, 9)).toBe(false);
});

test("whatever the edit, the pointers and the text together give the file as it is", async () => {
  const { map, seen, read } = conversation({});
  const row = fc.constantFrom(..."abc").map((letter) => letter.repeat(90));
  const edit = fc.tuple(fc.nat(7), fc.nat(2), fc.array(row, { maxLength: 2 }));
  const body = (text: string) =>
    text
      .replaceAll(/^\d+\|/gm, "")
      .split("\n")
      .slice(1);
  let pointers = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 9 }), fc.array(edit, { maxLength: 3 }), async (rows, edits) => {
      seen.clear();
      writeFiles(map.root, { "a.txt": rows.join("\n") });
      const first = body(await read("a.txt:1-7"));
      const edited = edits.reduce((lines, [at, removed, added]) => lines.toSpliced(at, removed, ...added), rows);
      writeFiles(map.root, { "a.txt": edited.join("\n") });
      const rebuilt = body(await read("a.txt")).flatMap((line) => {
        const [, from, to] = /(\d+)-(\d+)(?: unchanged, shown before)?\]$/.exec(line) ?? [];
        pointers += from ? 1 : 0;
        return from ? first.slice(Number(from) - 1, Number(to)) : line;
      });
      expect(rebuilt).toEqual(edited);
    }),
  );
  expect(pointers).toBeGreaterThan(50);
});

test("lines that a command printed count as read only under their true numbers", () => {
  const text = "one\n\nthree\nfour\nfive\n";
  const { map, seen } = conversation({ "a-1.txt": text, "b.txt": text });
  noteNumberedOutput(map, seen, "grep -n -A1 one b.txt; git grep -n four", "1:one\n2-\n3:four\na-1.txt:4:four\nfive");
  const current = (file: string) => [1, 2, 3, 4, 5].filter((line) => seen.isCurrent(file, text, line, line));
  expect([current("a-1.txt"), current("b.txt")]).toEqual([[4], [1, 2]]);
});

test("lines that a compiler quotes count as read, in the file that it names", () => {
  const text = "one\n  two\nthree\n";
  const { map, seen } = conversation({ "src/a.py": text, "src/b.py": text });
  noteNumberedOutput(map, seen, "", "error\n --> src/a.py:2:3\n  |\n1 | one\n> 2 |   two\n3 | four");
  const current = (file: string) => [1, 2, 3].filter((line) => seen.isCurrent(file, text, line, line));
  expect([current("src/a.py"), current("src/b.py")]).toEqual([[1, 2], []]);
});

test("a file's last line can be named once a heading has given its length", async () => {
  const { seen, read } = conversation({ "a.ts": STEPS });
  expect(await read("a.ts:1-3")).toContain("of 30");
  expect([29, 30].map((line) => seen.isCurrent("a.ts", STEPS, line, line))).toEqual([false, true]);
});

test("a symbol's last line can be named only if a search gave its range", async () => {
  const { seen, search } = conversation({ "a.ts": STEPS });
  await search("\\+ 2 ", "function step3");
  expect([9, 12].map((line) => seen.isCurrent("a.ts", STEPS, line, line))).toEqual([false, true]);
});

test("advice follows only a conversation's first answer", async () => {
  const tool = searchTool(mapOf({ "a.ts": STEPS }), { advice: "Read little." });
  const isAdvised = async () => (await textOf(tool, { queries: ["step1"] })).endsWith("[Read little.]");
  expect([await isAdvised(), await isAdvised()]).toEqual([true, false]);
  tool.onConversationStart();
  expect(await isAdvised()).toBe(true);
});
