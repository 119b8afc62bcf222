import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { replayModel } from "@devflow/agent";
import { scratchRepo } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { createChat } from "../src/index.js";

const CART = "/** Adds up. */\nexport function total(a) {\n  return a;\n}\n\nexport function old() {\n  return 0;\n}\n";
const read = (...targets) => ({ name: "read", arguments: { targets } });
const edit = (...replacements) => ({ name: "replace_batch", arguments: { replacements } });

/** Makes each call in a round of its own, and tells which of them were refused. */
async function converse(files, calls) {
  const root = scratchRepo(files);
  const refused = [];
  const model = replayModel({ replies: () => [...calls.map((call) => ({ calls: [call] })), { text: "Done." }] });
  const onEvent = (event) => event.type === "tool-result" && refused.push(event.isError);
  const chat = await createChat({ root, model, sandbox: false, onEvent });
  await chat.send("Edit");
  await chat.close();
  const text = (name) => (existsSync(path.join(root, name)) ? readFileSync(path.join(root, name), "utf8") : undefined);
  return { refused, text };
}

test("a role deletes by symbol, renames across files and moves a file in one call", async () => {
  const main = 'import { total } from "./cart.js";\r\nconsole.log(total(1), { total });\r\n';
  const { text } = await converse({ "cart.js": CART, "main.js": main }, [
    edit(
      { file_path: "cart.js", at: "old", op: "delete" },
      { at: "total", op: "rename", new_str: "sum" },
      { file_path: "main.js", op: "move", new_str: "start.js" },
    ),
  ]);
  expect(["cart.js", "main.js", "start.js"].map(text)).toEqual([
    "/** Adds up. */\nexport function sum(a) {\n  return a;\n}\n",
    undefined,
    'import { sum } from "./cart.js";\r\nconsole.log(sum(1), { total: sum });\r\n',
  ]);
});

test("line numbers serve once read, and until an edit moves their lines", async () => {
  const lines = (at, new_str) => edit({ file_path: "cart.js", at, new_str });
  const { refused, text } = await converse({ "cart.js": `\ufeff${CART.replaceAll("\n", "\r\n")}` }, [
    lines("3", "unread"),
    read("cart.js"),
    lines("3", "  const b = a;\n  return b;"),
    lines("7", "moved"),
    lines("1", "/** Sums. */"),
    read("cart.js:7-9"),
    lines("8", "  return 1;"),
  ]);
  expect(refused).toEqual([true, false, false, true, false, false, false]);
  const expected = CART.replace("Adds up", "Sums").replace("return a", "const b = a;\n  return b").replace("0", "1");
  expect(text("cart.js")).toBe(`\ufeff${expected.replaceAll("\n", "\r\n")}`);
});
