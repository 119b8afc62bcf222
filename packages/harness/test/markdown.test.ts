import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeMarkup, unescapeMarkup } from "../src/state/markdown.js";

test("code stays as it is, and other markup becomes text", () => {
  const code = "Use `a<b>`:\n```js\nif (a < b) log(`\\n`);\n\n# no heading\n```";
  expect(escapeMarkup(`${code}\n# <b> ![x](y)`)).toBe(`${code}\n\\# \\<b> \\![x](y)`);
});

test.each([
  "```\n<img>",
  "x ```\n<img>\n```",
  "```\n ```\n<img>\n```",
  "x\u2028```\n<img>\n```",
  "```\n\r```\n<img>\n```",
])("what only looks like a code block is escaped: %j", (text) => expect(escapeMarkup(text)).toContain("\\<img>"));

test("a tilde fence cannot swallow the start of a code block", () => {
  expect(escapeMarkup("~~~\n```\n~~~\n<img>\n```")).toMatch(/^\\~~~/);
});

test("the terminal shows what was written", () => {
  const parts = ["<b>", "C:\\dir ", " `a\\<` ", "\n", "# ", "![", "~~~", "\n```js\n\\< `\n```\n", "word"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts)), (words) => {
      expect(unescapeMarkup(escapeMarkup(words.join("")))).toBe(words.join(""));
    }),
  );
});
