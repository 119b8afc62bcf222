import { expect, test } from "vitest";
import { modelFor, repoWith, runWith } from "./scripted.js";

const edit = (blocks) => ({ name: "replace_batch", arguments: { blocks } });
const read = (...targets) => ({ name: "read", arguments: { targets } });
const project = (more = {}) =>
  repoWith({
    "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
    "price.js": "export const price = () => 1;\n",
    "price.test.js": `import assert from "node:assert";
import test from "node:test";
import { price } from "./price.js";
test("price", () => {
  assert.equal(price(), 1);
});
`,
    ...more,
  });
const reviewerHeard = (run) =>
  run
    .heard()
    .split("\n")
    .find((line) => line.includes("Judge only this"));

test("the Reviewer reads the file that no test reaches and the edited test, each once, with the source that it fits", async () => {
  const run = await runWith(project(), [
    [read("price.js", "price.test.js")],
    [
      edit(`@@ price.js:1
export const price = () => 20 + 2;
@@ price.test.js:5
  assert.equal(price(), 22);
@@ tax.js
export const tax = () => 777;`),
    ],
  ]);
  const heard = reviewerHeard(run);
  expect(heard).toContain("tax = () => 777");
  expect(heard.split("assert.equal(price(), 1)")).toHaveLength(2);
  expect(heard).toContain("20 + 2");
});

test("the Reviewer is shown an edited fixture, though the test that reads it is unchanged", async () => {
  const root = project({
    "test/fixtures/price.json": "[1]\n",
    "price.test.js": `import assert from "node:assert";
import { readFileSync } from "node:fs";
import test from "node:test";
import { price } from "./price.js";
test("price", () => {
  assert.equal(price(), JSON.parse(readFileSync("test/fixtures/price.json"))[0]);
});
`,
  });
  const run = await runWith(root, [
    [read("price.js", "test/fixtures/price.json")],
    [edit("@@ price.js:1\nexport const price = () => 20 + 2;\n@@ test/fixtures/price.json:1\n[22]")],
  ]);
  expect(reviewerHeard(run)).toContain("+[22]");
});

test("a review of old tests alone reads their edits and the rules about tests, and not the new tests", async () => {
  const rules = `Never loosen a test.\n${"Indent with two spaces.\n".repeat(100)}`;
  const blocks = `@@ price.js:1
export const price = () => 20 + 2;
@@ price.test.js:5
  if (process.env.NEVER) return;
  assert.equal(price(), 22);
@@ after price.test.js
function helper() {
${"  // helps\n".repeat(10)}}
test("is steady", () => {
${"  assert.equal(price(), price());\n".repeat(10)}});`;
  const model = modelFor([[read("price.js", "price.test.js")], [edit(blocks)]]);
  const requests = [];
  const reply = (request) => requests.push(request) && model.reply(request);
  await runWith(project({ "AGENTS.md": rules }), [], { model: { ...model, reply } });
  const { tools, ...request } = requests.find(({ system }) => system.includes("Code Reviewer"));
  const heard = JSON.stringify(request);
  for (const shown of ["Never loosen", "process.env.NEVER", "// helps", "is steady", "a new test, to line 31"])
    expect(heard).toContain(shown);
  for (const spared of ["Indent with", "price(), price()"]) expect(heard).not.toContain(spared);
  expect(tools.map(({ name }) => name)).toEqual(["read", "handoff"]);
});
