import path from "node:path";
import { scratchDir } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CIPHER, has, repoWith, runWith, shell, treeOf } from "./scripted.js";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 3);
const FOLDERS = ["", "src/", "src/lib/", "dist/", "out/", "a b/", "vault/"];
const NAMES = ["a.txt", "b.js", "c.csv", "é [1].md", "run.log", "a.txt.bak", ".env", "lib", "out"];
const FILES = {
  ".gitignore": "out/\n",
  ".gitattributes": "vault/** filter=crypt\n*.js filter=trim\n",
  "src/b.js": "b\n",
  "src/lib/c.csv": "c,1\n",
  "a b/é [1].md": "one\r\ntwo\r\n",
  "vault/a.txt": "secret\n",
  "a.txt": "$Id$\n",
};
const FILTERS = `${CIPHER}; git config filter.trim.clean "sed /draft/d"${has("git-lfs") ? "; git lfs install --local" : ""}`;

const file = fc.oneof(
  fc.constantFrom(...Object.keys(FILES).slice(2)),
  fc.tuple(fc.constantFrom(...FOLDERS), fc.constantFrom(...NAMES)).map((parts) => parts.join("")),
);
const place = fc.oneof(
  file,
  fc.constantFrom(...FOLDERS.slice(1)).map((folder) => folder.slice(0, -1)),
);
const text = fc.constantFrom("", "new\\n", "a\\r\\nb\\r\\n", "kept\\ndraft\\n", "\\0\\1", "$Id: 1 $\\n");
const rule = fc.constantFrom("lib/", "*.js", "!*.log", "!out/", "/src", "*.md", "dist");
const attribute = fc.constantFrom(
  "* text=auto",
  "*.md eol=lf",
  "*.txt eol=crlf",
  "*.txt ident",
  "*.csv filter=lfs",
  "*.md filter=crypt",
);
const room = (name) => `mkdir -p '${path.dirname(name)}'`;
const step = fc.oneof(
  fc.tuple(file, text).map(([name, content]) => `${room(name)}; printf '${content}' > '${name}'`),
  fc.tuple(file, text).map(([name, content]) => `printf '${content}' >> '${name}'`),
  fc
    .tuple(fc.constantFrom("mv", "cp -R"), place, place)
    .map(([verb, from, to]) => `${room(to)}; ${verb} '${from}' '${to}'`),
  fc
    .tuple(fc.constantFrom("755", "600", "664", "700"), file)
    .map(([mode, name]) => `test -f '${name}' && chmod ${mode} '${name}'`),
  fc.tuple(fc.constantFrom(...NAMES), place).map(([target, name]) => `rm -rf '${name}'; ln -s '${target}' '${name}'`),
  fc.tuple(fc.constantFrom("rm -rf", "mkdir -p"), place).map(([verb, name]) => `${verb} '${name}'`),
  rule.map((line) => `echo '${line}' >> .gitignore`),
  attribute.map((line) => `echo '${line}' >> .gitattributes`),
);
const round = fc.array(step, { minLength: 5, maxLength: 12 });

test("a fresh checkout of the branch equals the tree that was checked", { timeout: RUNS * 30_000 }, async () => {
  let completed = 0;
  const property = fc.asyncProperty(round, round, async (...rounds) => {
    const seen = path.join(scratchDir(), "seen");
    const turns = rounds.map((steps) => [shell(`${steps.join("\n")}\necho work >> work.txt`)]);
    // The first check of the work gives the verdict. Later ones are trials, on trees that are broken on purpose.
    const config = { checks: [`if [ -e work.txt ] && [ ! -e ${seen} ]; then cp -pPR . ${seen}; fi`] };
    const run = await runWith(repoWith(FILES, FILTERS), turns, { config });
    if (run.status !== "completed") return void expect(run.heard()).toContain("cannot take its place");
    completed++;
    expect(treeOf(run.checkOut())).toEqual(treeOf(seen));
  });
  await fc.assert(property, { numRuns: RUNS, endOnFailure: true });
  expect(completed).toBeGreaterThan(RUNS / 2);
});
