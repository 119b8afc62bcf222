import path from "node:path";
import { createCodeMap } from "@devflow/code-map";
import { scratchDir } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { codeGraphBackend } from "../src/codegraph.js";

// Stands in for CodeGraph: it knows of a call that the map cannot see, but only after a sync.
const STAND_IN = `const fs = require("node:fs");
if (process.argv[2] === "sync") fs.writeFileSync(".codegraph/synced", "");
else if (process.argv.at(-1) !== "pay" || !fs.existsSync(".codegraph/synced")) console.log("Symbol not found");
else console.log(JSON.stringify({ definitions: [{
  callers: [{ id: "f:1", filePath: "a.js", startLine: 2 }],
  edges: [{ source: "f:1", kind: "imports", line: 1 }, { source: "f:1", kind: "calls", line: 3 }],
}] }));`;
const SOURCE = { "a.js": "function pay() {}\nfunction buy() {\n  table[key]();\n}\nbuy();" };

function callers(files: Record<string, string>, symbol: string) {
  const backend = codeGraphBackend([process.execPath, path.join(scratchDir({ "cli.cjs": STAND_IN }), "cli.cjs")]);
  return createCodeMap({ root: scratchDir(files), backend }).callers(symbol);
}

test("the index is synced and its call lines are used", async () => {
  expect((await callers({ ...SOURCE, ".codegraph/db": "" }, "pay")).calls).toEqual([
    { file: "a.js", line: 3, symbol: "buy", from: 2, to: 4, text: "table[key]();" },
  ]);
});

test("the map answers where there is no index, or the index does not know the symbol", async () => {
  expect((await callers(SOURCE, "pay")).calls).toEqual([]);
  expect((await callers({ ...SOURCE, ".codegraph/db": "" }, "buy")).calls).toMatchObject([{ line: 5 }]);
});
