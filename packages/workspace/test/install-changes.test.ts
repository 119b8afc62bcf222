import { existsSync } from "node:fs";
import path from "node:path";
import { ArtifactStore } from "@devflow/core/artifacts";
import { git, scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { snapshot } from "../src/git/tree.js";
import { openShell } from "../src/sandbox/shell.js";
import { installChanges } from "../src/setup/install-changes.js";
import { manifest } from "./fixture.js";

const lock = (packages) => JSON.stringify({ name: "app", lockfileVersion: 3, packages });
const dependencies = { coins: "file:coins" };

test("changed dependencies are installed, and their lockfile must agree", async () => {
  const dir = scratchRepo({
    ".gitignore": "node_modules",
    "web/.npmrc": "offline=true\naudit=false\nupdate-notifier=false",
    "web/package.json": manifest({}),
    "web/package-lock.json": lock({ "": { name: "app" } }),
    "web/coins/package.json": '{"name": "coins", "version": "1.0.0"}',
  });
  const shell = await openShell({ dir, scratchDir: scratchDir(), sandbox: false, config: {}, env: process.env });
  const ran = [];
  const options = { dir, shell, artifacts: new ArtifactStore(scratchDir()), onCommand: (command) => ran.push(command) };
  const install = async (changes) => {
    writeFiles(dir, changes);
    return installChanges(git(dir, "rev-parse", "HEAD^{tree}"), await snapshot(dir), options);
  };

  expect(await install({ "web/package.json": manifest({ test: "true" }) })).toBeUndefined();
  expect(ran).toEqual([]);
  expect(await install({ "web/package.json": manifest({}, { dependencies }) })).toMatchObject({ status: "failed" });
  const updated = lock({
    "": { name: "app", dependencies },
    coins: { version: "1.0.0" },
    "node_modules/coins": { resolved: "coins", link: true },
  });
  expect(await install({ "web/package-lock.json": updated })).toBeUndefined();
  expect(existsSync(path.join(dir, "web/node_modules/coins"))).toBe(true);
  const absent = manifest({}, { dependencies: { "left-pad": "1" } });
  expect(await install({ "web/package.json": absent })).toMatchObject({ status: "unverified" });
});
