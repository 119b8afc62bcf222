import { clipAtWord } from "@devflow/core/words";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutHiddenText, withoutMentions } from "../src/state/markdown.js";
import { titleOf } from "../src/state/title.js";

test("a title ends with a whole word, in any script", () => {
  const word = fc.constantFrom("a", "order", "don't", "src/cart/total.js", "naïve", "привет", "👩‍👩‍👧");
  const check = (words) => {
    const title = titleOf(["Fix", ...words].join(" "));
    expect([...title].length).toBeLessThanOrEqual(72);
    const kept = title
      .replace(/\.\.\.$/, "")
      .split(" ")
      .slice(1);
    expect(kept).toEqual(words.slice(0, kept.length));
  };
  fc.assert(fc.property(fc.array(word, { maxLength: 40, size: "max" }), check), { seed: 1 });
  expect(clipAtWord("修复用户登录时出现的错误", 8)).toBe("修复用户...");
  expect(clipAtWord("データベースのマイグレーションを直す", 14)).toBe("データベースの...");
  expect(clipAtWord("x".repeat(20), 10)).toBe("xxxxxxx...");
});

test("a long line gives its first sentences", () => {
  expect(titleOf(`Round totals, e.g. in carts. ${"Then do more ".repeat(9)}`)).toBe("Round totals, e.g. in carts");
  expect(titleOf(`修复用户登录时出现的错误。${"然后".repeat(40)}`)).toBe("修复用户登录时出现的错误");
});

test("mentions and hidden text are taken out of prose, and code stays", () => {
  expect(withoutMentions("@team, a@b.c, `@types/x`")).toBe("@\u2060team, a@b.c, `@types/x`");
  expect(withoutHiddenText("a<!-- b\r\n-->\u{E0041} `<!-- c -->`")).toBe("a `<!-- c -->`");
});
