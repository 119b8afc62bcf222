import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { importsIn } from "./imports.js";
import { PACKAGES, ROOT } from "./tree.js";

/** What each package may import besides core, as drawn in docs/architecture.md. */
const ARROWS = {
  agent: ["handoff", "ledger"],
  "hook-cli": ["batch-edit", "rtk-router"],
  hosts: ["agent", "batch-edit", "handoff", "hook-cli", "ledger", "mcp-server", "workspace"],
  "mcp-server": ["batch-edit"],
  temporal: ["harness", "ledger", "workflow"],
  workflow: ["handoff"],
  workspace: ["rtk-router"],
  harness: [
    "agent",
    "batch-edit",
    "code-map",
    "handoff",
    "ledger",
    "rtk-router",
    "skill-loader",
    "workflow",
    "workspace",
  ],
};

const importsOf = (folder) => importsIn(path.join(ROOT, folder, "src"));
const leaving = (folder) => importsOf(folder).filter(({ target }) => target?.startsWith(path.join("..", "..")));

test.each(PACKAGES)("%s imports only along its arrows", (name) => {
  const folder = path.join("packages", name);
  const siblings = new Set(
    importsOf(folder).flatMap((entry) => /^@?devflow(?:\/([\w-]+)|$)/.exec(entry.name)?.slice(1) ?? []),
  );
  siblings.delete("core");
  expect([...siblings].sort()).toEqual(ARROWS[name] ?? []);
  expect(leaving(folder)).toEqual([]);
});

test("examples use public exports only", () => {
  const examples = readdirSync(path.join(ROOT, "examples")).map((name) => path.join("examples", name));
  expect(examples.filter((folder) => existsSync(path.join(ROOT, folder, "src"))).flatMap(leaving)).toEqual([]);
});
