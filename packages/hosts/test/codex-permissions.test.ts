import { symlinkSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { scratchDir } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { whyCodexMayNotRead } from "../src/codex/permissions.js";

const SHOP = "code/shop (old) [2]";

function judge(profileIn) {
  const home = scratchDir({ [`${SHOP}/src/a.ts`]: "" });
  symlinkSync(path.join(home, SHOP), path.join(home, "link"), "junction");
  const dir = path.join(home, SHOP);
  return whyCodexMayNotRead({ sandboxCwd: pathToFileURL(dir).href, permissionProfile: profileIn(home) }, [dir]);
}

function target(name, home) {
  if (name.startsWith(":")) {
    const [kind, subpath] = name.slice(1).split("/");
    return { type: "special", value: { kind, subpath } };
  }
  const full = path.join(home, name);
  return name.includes("*") ? { type: "glob_pattern", pattern: full } : { type: "path", path: full };
}

test.each([
  ["everything readable", { ":root": "read", [SHOP]: "write", [`${SHOP}/.git`]: "read" }, false],
  ["a denial elsewhere", { ":root": "read", ".ssh": "deny", "notes/**/*.md": "deny" }, false],
  ["the project alone", { ":root": "deny", ":tmpdir": "deny", ":project_roots": "write" }, false],
  ["a grant of a folder above", { ".": "deny", code: "write" }, false],
  ["no entry", {}, true],
  ["a denied glob", { ":root": "read", [`${SHOP}/**/.env`]: "deny" }, true],
  ["the older spelling", { ":root": "read", ":project_roots/private": "none" }, true],
  ["a glob from above", { [SHOP]: "write", "**/*.pem": "deny" }, true],
  ["a path through a link", { ":root": "read", "link/src": "deny" }, true],
  ["an unknown place", { [SHOP]: "write", ":future": "deny" }, true],
  ["a denied folder above", { ":root": "read", code: "deny" }, true],
  ["a grant of only a part", { ":minimal": "read", [`${SHOP}/src`]: "write" }, true],
])("%s", (_, rules, hides) => {
  const why = judge((home) => {
    const entries = Object.entries(rules).map(([name, access]) => ({ path: target(name, home), access }));
    return { type: "managed", file_system: { type: "restricted", entries } };
  });
  expect(why).toEqual(hides ? expect.stringContaining("hides files") : undefined);
});

test.each([{ type: "disabled" }, { type: "external" }, { type: "managed", file_system: { type: "unrestricted" } }])(
  "%j hides nothing",
  (profile) => expect(judge(() => profile)).toBeUndefined(),
);

test.each([
  undefined,
  { type: "future" },
  { type: "managed" },
  { type: "managed", file_system: { type: "restricted", entries: [{ path: { type: "future" }, access: "deny" }] } },
])("%j is not taken to hide nothing", (profile) => {
  expect(judge(() => profile)).toContain("no permission profile");
});
