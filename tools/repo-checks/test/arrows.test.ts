import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { filesIn, PACKAGES, ROOT, read } from "./tree.js";

/** What each package may import besides core, as drawn in docs/architecture.md. */
const ARROWS = {
  agent: ["handoff", "ledger"],
  "hook-cli": ["batch-edit", "rtk-router"],
  "mcp-server": ["batch-edit"],
  workflow: ["handoff"],
  workspace: ["rtk-router"],
};

function importsOf(folder) {
  return filesIn(path.join(folder, "src"), ".ts").flatMap((file) =>
    [
      ...read(file).matchAll(
        /(?:^|\}) ?(?:import|export|from)\b[^"\n]*?"([^"\n]+)"(?:;| with)|\bimport\("([^"]+)"\)/gm,
      ),
    ].map(([, plain, lazy]) => ({ file, name: plain ?? lazy })),
  );
}

const leaving = (folder) =>
  importsOf(folder).filter(
    ({ file, name }) => name.startsWith(".") && !path.join(path.dirname(file), name).startsWith(folder + path.sep),
  );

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
