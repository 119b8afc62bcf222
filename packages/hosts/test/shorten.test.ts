import { expect, test } from "vitest";
import { isWatched, shortenListing, splitMemory, withoutColour } from "../plugin/hooks/shorten.ts";

test("only the named entries are cut, and every name stays", () => {
  const own = "- mine: First. Second.\nMore.\n- kit:api: One. Two.";
  const listing = `Skills:\n\n- api: Looks it up. Always.\nTRIGGER often\n${own}\n- long: ${"word ".repeat(40)}\n\nLast line.`;
  expect(shortenListing(listing, new Set(["api", "long"]))).toBe(
    `Skills:\n\n- api: Looks it up.\n${own}\n- long: ${"word ".repeat(12).trim()}…\n\nLast line.`,
  );
});

test("a memory section in other words stays whole, and a known one loses no sentence", () => {
  expect(splitMemory("# Memory\n\nKeep notes.")).toBeUndefined();
  const parts = [
    "At /m.",
    " This directory already exists.",
    "\n\n`user`: who. `feedback`: how. `project`: what. `reference`: where.",
    "\n\nAfter writing it, list it.",
    " Recalled memories are background.",
  ];
  const { kept, form } = splitMemory(parts.join(""));
  expect(parts.map((part) => [kept, form].findIndex((text) => text.includes(part.trim())))).toEqual([0, 1, 1, 1, 0]);
});

test("colour codes stay where they are the point", () => {
  const red = "\u001b[31mred\u001b[0m";
  const shown = ["npm test", "cat snapshot.txt", "node cli.js --color"].map((command) => withoutColour(red, command));
  expect(shown).toEqual(["red", red, red]);
});

test("a hook that also sees DevFlow's tool does not hold the host's in view", () => {
  const watched = (matcher) => isWatched("Edit", { hooks: { PostToolUse: [{ matcher }] } });
  expect(["Edit|Write", "Edit|mcp__devflow__replace_batch", "Bash"].map(watched)).toEqual([true, false, false]);
});
