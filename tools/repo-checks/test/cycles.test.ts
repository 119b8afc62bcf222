import path from "node:path";
import { scratchDir } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { folderCycles } from "./imports.js";
import { PACKAGES, ROOT } from "./tree.js";

test.each([...PACKAGES.map((name) => `packages/${name}`), "apps/devflow"])(
  "no folders of %s import each other",
  (folder) => expect(folderCycles(path.join(ROOT, folder, "src"))).toEqual([]),
);

test.each([
  'import { a } from "../a/one.js";',
  'import type { A } from "../a/one.js";',
  'export * from "../a/one.js";',
  'export type { A } from "../a/one.js";',
  'await import("../a/one.js");',
  'type A = typeof import("../a/one.js");',
])("a cycle closed by %s is found, though no file is in one", (line) => {
  const dir = scratchDir({ "a/one.ts": "", "a/two.ts": 'import "../b/one.js";', "b/one.ts": line });
  expect(folderCycles(dir)).toEqual([["a/two.ts -> b/one.ts", "b/one.ts -> a/one.ts"]]);
});

test("a cycle is found between inner folders and through a loose file, and a shared file makes none", () => {
  const files = {
    "top/index.ts": 'import "./a/one.js";',
    "top/a/one.ts": 'import "../shared.js"; import "../b/one.js";',
    "top/b/one.ts": 'import "../shared.js"; // import "../a/one.js";',
    "top/shared.ts": "",
  };
  expect(folderCycles(scratchDir(files))).toEqual([]);
  expect(folderCycles(scratchDir({ ...files, "top/b/two.ts": 'import "../a/one.js";' }))).toHaveLength(1);
  expect(folderCycles(scratchDir({ ...files, "top/shared.ts": 'import "./b/one.js";' }))).toHaveLength(1);
});
