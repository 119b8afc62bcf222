import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { scratchDir } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { PACKAGES, REPOSITORY, ROOT, read } from "./tree.js";

const PUBLISHED = ["apps/devflow", ...PACKAGES.map((name) => `packages/${name}`)];

test.each(PUBLISHED)("%s is ready for npm", (directory) => {
  const { repository, scripts } = JSON.parse(read(directory, "package.json"));
  expect(repository).toEqual({ type: "git", url: `git+${REPOSITORY}.git`, directory });
  expect(scripts.build).toMatch(/^node \.\.\/\.\.\/scripts\/empty-dist\.mjs && /);
  expect(read(directory, "README.md").match(/\]\((?!https:|#)[^)]*\)/g)).toBeNull();
});

test("a build's first step removes old output", () => {
  const cwd = scratchDir({ "dist/old/gone.js": "" });
  execFileSync(process.execPath, [path.join(ROOT, "scripts/empty-dist.mjs")], { cwd });
  expect(existsSync(path.join(cwd, "dist"))).toBe(false);
});
