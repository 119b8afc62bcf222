import { homedir } from "node:os";
import path from "node:path";
import { clonesDir, devflowHome } from "@devflow/core/home";
import { scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { findLeftovers } from "../src/disk/leftovers.js";
import { newRunId, runFolders } from "../src/state/folders.js";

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
