import { existsSync } from "node:fs";
import path from "node:path";
import { scratchDir, scratchRepo } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadNotes, saveNote } from "../../../../packages/harness/src/knowledge/notes.js";
import { selectNotes } from "../../../../packages/harness/src/knowledge/select.js";
import { rankByTopic } from "../../../../packages/harness/src/stages/nearby-tests.js";
import { WorkingSet } from "../../../../packages/harness/src/tools/working-set.js";
import { ADD_SUB, handoff, PIPELINE, PROJECT, setUp, textOf, turn } from "./support.js";

const notesIn = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`.devflow/knowledge/${name}`, text]));
const fail = (message) => expect.fail(message);

test("a saved note reads back the same", async () => {
  const word = fc.string({ minLength: 1 });
  const text = fc.array(fc.oneof(word, fc.constant("---"))).map((lines) => `x${lines.join("\n")}x`);
  const root = scratchDir();
  await fc.assert(
    fc.asyncProperty(fc.record({ paths: fc.array(word), symbols: fc.array(word), text }), async (content) => {
      await saveNote(root, { name: "a", ...content });
      expect(await loadNotes([root], fail)).toEqual([{ name: "a", ...content }]);
    }),
    { numRuns: 40 },
  );
});

test("notes as people save them read like clean ones, and a broken one is named and skipped", async () => {
  const root = scratchDir(
    notesIn({
      "Cents.MD": "\ufeff\r\n---\r\nPaths: src/a.js, lib\r\n---\r\n\r\nUse cents.\r\n",
      "bad.md": "---\npaths: [\n---\n",
      "new.md": "---\nversion: 2\n---\nx",
    }),
  );
  const warnings = [];
  expect(await loadNotes([root], (warning) => warnings.push(warning))).toEqual([
    { name: "cents", paths: ["src/a.js", "lib"], symbols: [], text: "Use cents." },
  ]);
  expect(warnings).toEqual([expect.stringContaining("bad.md"), expect.stringContaining("newer DevFlow")]);
  await saveNote(root, { name: "cents", paths: [], text: "" });
  expect(existsSync(path.join(root, ".devflow/knowledge/Cents.MD"))).toBe(false);
});

test("only relevant notes are chosen, within a budget, and one about code that is gone is flagged", async () => {
  const note = (name, paths, symbols = [], text = "Mind it.") => ({ name, paths, symbols, text });
  const many = Array.from({ length: 50 }, (_, index) => note(`filler-${index}`, ["src"], [], "word ".repeat(80)));
  const notes = [note("other", ["docs/**"]), ...many, note("gone", ["src/add.js"], ["plus"])];
  const chosen = await selectNotes(scratchRepo(PROJECT), notes, { files: ["src/add.js"], text: "Fix plus" });
  expect(chosen[0]).toBe("gone (src/add.js, plus): Mind it. [may be outdated: plus no longer exists]");
  expect(chosen.slice(1).map((line) => line.split(" ")[0])).toEqual([0, 1, 2, 3, 4].map((index) => `filler-${index}`));
});

test("a lesson is merged into an earlier note, which the roles were given", async () => {
  const files = notesIn({
    "sign.md": "---\npaths: [src]\n---\nMind the sign.\n",
    "other.md": "---\npaths: [docs]\n---\nUnrelated.\n",
  });
  const merged = { name: "sign", paths: ["src"], text: "Mind the sign and the order." };
  const { run, requestsOf, show } = await setUp(
    {
      ...PIPELINE,
      developer: [turn(ADD_SUB, handoff("done", { lesson: "Order matters" }))],
      knowledge: [
        turn(handoff("done", { notes: [{ ...merged, symbols: ["imagined"] }] })),
        turn(handoff("done", { notes: [merged] })),
      ],
    },
    { files },
  );
  const { branch } = await run("--size", "full", "--yes");
  const briefing = textOf(requestsOf("developer")[0]);
  expect([briefing.includes("Mind the sign."), briefing.includes("Unrelated")]).toEqual([true, false]);
  expect(textOf(requestsOf("knowledge")[1])).toMatch(
    /Order matters[\s\S]*Mind the sign\.[\s\S]*The code has no imagined/,
  );
  expect(show(branch, ".devflow/knowledge/sign.md")).toContain("and the order");
});

test("regions that a rollover carries follow the lines as later edits move them", () => {
  const set = new WorkingSet("/repo");
  set.record([{ path: "/repo/a.js", created: false, edits: [{ line: 100, removedLines: 1, addedLines: 2 }] }]);
  set.record([{ path: "/repo/a.js", created: false, edits: [{ line: 10, removedLines: 1, addedLines: 21 }] }]);
  expect(set.targets()).toEqual(["a.js:2-39", "a.js:112-130"]);
});

test("tests named after a rare word of the topic come first", () => {
  const files = [
    "test/cart.add.test.js",
    "test/cart.remove.test.js",
    "test/cart.couponCode.test.js",
    "test/user.test.js",
  ];
  expect(rankByTopic(files, "Accept coupons in the cart")).toEqual([files[2], files[0], files[1], files[3]]);
});
