import { expect, test } from "vitest";
import { namedFiles } from "../plugin/hooks/file-rules.ts";

test.each([
  [
    { blocks: "@@ after a:4 & b:9\nx\n@@ 3-4\n@@ -1 +1 @@\n@@ my notes.md#Q & A" },
    { a: "Edit", b: "Edit", "my notes.md": "Edit" },
  ],
  [
    { blocks: "@@ after a < b:1-2\r\n@@ move c\r\nd\r\n@@ e < a:1" },
    { a: "Edit", b: "Read", c: "Edit", d: "Edit", e: "Edit" },
  ],
  [{ blocks: "@@ C:\\a.ts:12-20\nx" }, { "C:\\a.ts": "Edit" }],
  [{ replacements: [{ file_path: "a", op: "move", new_str: "C#/b" }] }, { a: "Edit", "C#/b": "Edit" }],
  [{ targets: ["a:1-9,20-30", "b#name", "c"] }, { a: "Read", b: "Read", c: "Read" }],
])("the host is asked about every file that %j names", (input, expected) => {
  expect(Object.fromEntries(namedFiles(input))).toEqual(expected);
});
