import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import path from "node:path";
import { git, scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { reuseInstalled } from "../src/setup/reuse.js";
import { releaseInstalled } from "../src/setup/spare.js";

const modules = (dir, name = "") => path.join(dir, "node_modules", name);
const sh = (cwd, line) => execaSync("bash", ["-ec", line], { cwd }).stdout;

function project() {
  const source = scratchRepo({ "package.json": "{}", ".gitignore": "node_modules\n" });
  const names = ["same", "edited", "upgraded", "removed", "deleted", "one", "two", "linked"];
  writeFiles(modules(source), Object.fromEntries(names.map((name) => [`${name}/index.js`, name])));
  writeFiles(modules(source), { ".bin/tool": `node ${source}/node_modules/same` });
  symlinkSync("same", modules(source, "alias"));
  return source;
}

async function runIn(source) {
  const dir = path.join(scratchDir(), "clone");
  git(source, "clone", "-q", source, dir);
  await reuseInstalled(source, dir);
  return dir;
}

test("the next run takes over a run's packages, without anything that the run did to them", async () => {
  const source = project();
  const outside = scratchDir({ "index.js": "not ours" });
  const first = await runIn(source);
  const untouched = statSync(modules(first, "same/index.js"));
  sh(
    modules(first),
    `cp -p edited/index.js time; printf EDITED > edited/index.js; touch -r time edited/index.js; rm -r deleted linked
     mv one x; mv two one; mv x two; ln -sfn one alias; ln -s ${outside} linked; mkdir .cache; touch .cache/a same/extra`,
  );
  expect(readFileSync(modules(source, "edited/index.js"), "utf8")).toBe("edited");
  await releaseInstalled(source, first);
  expect(readdirSync(first)).not.toContain("node_modules");
  sh(modules(source), "printf UPGRADED > upgraded/index.js; rm -r removed; mkdir added; touch added/a");

  const second = await runIn(source);
  expect(statSync(modules(second, "same/index.js")).ctimeMs).toBe(untouched.ctimeMs);
  expect(sh(source, `diff -r --no-dereference -x tool node_modules ${modules(second)} || true`)).toBe("");
  expect(readFileSync(modules(second, ".bin/tool"), "utf8")).toBe(`node ${second}/node_modules/same`);
  expect(readFileSync(path.join(outside, "index.js"), "utf8")).toBe("not ours");
});

test("runs at the same time share no file, and a link left in place of the packages is not followed", async () => {
  const source = project();
  await releaseInstalled(source, await runIn(source));
  const runs = await Promise.all([runIn(source), runIn(source)]);
  const inodes = [source, ...runs].map((dir) => statSync(modules(dir, "same/index.js")).ino);
  expect(new Set(inodes).size).toBe(3);
  rmSync(modules(runs[0]), { recursive: true });
  symlinkSync(modules(source), modules(runs[0]));
  mkdirSync(path.join(runs[1], "target"));
  writeFiles(runs[1], { "target/CACHEDIR.TAG": "" });
  for (const dir of runs) await releaseInstalled(source, dir);
  expect(readdirSync(runs[1]).sort()).toEqual([".git", ".gitignore", "package.json"]);
  expect(readFileSync(modules(await runIn(source), "same/index.js"), "utf8")).toBe("same");
  expect(statSync(modules(source, "same/index.js")).ino).toBe(inodes[0]);
});

test("Composer's packages are copied too, and no other vendor folder", async () => {
  const source = scratchRepo({ "api/composer.json": "{}", ".gitignore": "vendor\n" });
  writeFiles(source, { "api/vendor/autoload.php": "", "vendor/notes": "" });
  expect(git(await runIn(source), "ls-files", "--others")).toBe("api/vendor/autoload.php");
});
