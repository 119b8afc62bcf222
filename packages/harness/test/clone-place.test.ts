import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { clonesDir, devflowHome } from "@devflow/core/home";
import { scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { sandboxSupport } from "@devflow/workspace";
import { expect, test } from "vitest";
import { findLeftovers } from "../src/disk/leftovers.js";
import { newRunId, runFolders } from "../src/state/folders.js";
import { runWith, sh, shell } from "./scripted.js";

test("a new clone has no dot folder in its path, and an older one is still found", () => {
  const [root, id] = [scratchDir(), newRunId()];
  expect(runFolders(root, id).work).toBe(path.join(homedir(), "devflow-clones", id));
  writeFiles(devflowHome("clones", id), { "repo/shop/.git/HEAD": "" });
  expect(runFolders(root, id).clone).toBe(devflowHome("clones", id, "repo/shop"));
});

test("cleaning finds a run's clone there, and nothing that the user put beside it", async () => {
  const id = newRunId();
  const log = `0 1 A\tclone: from ${scratchDir()}\n`;
  writeFiles(clonesDir(), { [`${id}/repo/shop/.git/logs/HEAD`]: log, "mine/repo/shop/.git/logs/HEAD": log });
  expect((await findLeftovers()).flatMap((leftover) => leftover.id ?? [])).toEqual([id]);
});

test("a clone finds the projects beside the checkout that it names, and only reads them", async () => {
  const code = scratchDir({
    "go.work": "use (\n\t./shop\n\tgroup/tax\n)\n",
    "shop/go.mod": "replace lib => ../lib\n",
    "shop/seen": "",
    "lib/go.mod": "lib\n",
    "group/tax/go.mod": "tax\n",
    "group/other/go.mod": "unrelated\n",
  });
  sh(code, "for each in shop lib; do (cd $each; git init -qb main; git add .; git commit -qm start); done");
  const root = path.join(code, "shop");
  const sandbox = (await sandboxSupport()).available;
  const command = sandbox ? "touch ../lib/x; cat ../lib/go.mod ../group/*/go.mod" : "cat ../lib/go.mod ../group/tax/*";
  const config = { checks: ["true"], setup: [] };
  const { branch } = await runWith(root, [[shell(`${command} > seen`)]], { sandbox, config });
  expect(sh(root, `git show ${branch}:seen`)).toBe("lib\ntax");
  expect(readdirSync(path.join(code, "lib"))).toEqual([".git", "go.mod"]);
});
