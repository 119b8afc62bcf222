import { callTool } from "@devflow/core/tool";
import { scratchRepo } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { createCodeMap, readTool, SeenLines } from "../src/index.js";

test("the ends of a symbol in an outline are addresses, until an edit moves them", async () => {
  const text = "function a() {\n  return 1;\n}\nfunction b() {\n  return 2;\n}\n";
  const seen = new SeenLines();
  const read = readTool(createCodeMap({ root: scratchRepo({ "a.js": text }) }), { seen, largeLines: 3 });
  expect((await callTool(read, { targets: ["a.js"] })).text).toContain("4-6");
  expect([6, 5].map((line) => seen.isCurrent("a.js", text, line, line))).toEqual([true, false]);
  expect(seen.isCurrent("a.js", `// New\n${text}`, 6, 6)).toBe(false);
});
