import { rmSync } from "node:fs";
import path from "node:path";
import { scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";
import { snapshot, textAt, textsAt } from "../src/git/tree.js";
import { WorkingTree } from "../src/git/working-tree.js";

test("a working tree sees and undoes every edit, also one of the same size in the same second", async () => {
  const dir = scratchRepo({ a: "1", "b/c": "1", ".gitignore": "out" });
  const edit = fc.tuple(fc.constantFrom("a", "b/c", "b/new", "out"), fc.constantFrom("1", "2", null), fc.boolean());
  await WorkingTree.open(dir, async (work) => {
    const first = await work.snapshot();
    for (const [file, text, looks] of fc.sample(edit, { seed: 1, numRuns: 14 })) {
      if (text) writeFiles(dir, { [file]: text });
      else rmSync(path.join(dir, file), { force: true });
      if (looks) expect(await work.snapshot()).toBe(await snapshot(dir));
      await work.restore(first);
      expect(await snapshot(dir)).toBe(first);
    }
  });
});

test("many texts read at once equal those read one by one", async () => {
  const files = { "a b": "one\r\ntwo\r\n", é: "", c: "x\n\n", d: "no end" };
  const dir = scratchRepo(files);
  for (const names of [Object.keys(files), ["c", "gone", "d"]])
    expect(await textsAt(dir, "HEAD", names)).toEqual(
      await Promise.all(names.map((name) => textAt(dir, "HEAD", name))),
    );
});
